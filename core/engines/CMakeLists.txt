tw_subject(engines USES options tables LINKS nlohmann_json::nlohmann_json Qt6::Core)
