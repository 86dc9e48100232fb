tw_subject(probe USES rules LINKS nlohmann_json::nlohmann_json)
