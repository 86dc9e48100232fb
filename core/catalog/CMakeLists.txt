tw_subject(catalog USES common LINKS tw_resources nlohmann_json::nlohmann_json Qt6::Core)
