tw_tests(paths tw_paths tw_export nlohmann_json::nlohmann_json)
