tw_subject(storage USES common LINKS Qt6::Core nlohmann_json::nlohmann_json)
