tw_tests(jobs tw_scan tw_workspace nlohmann_json::nlohmann_json rapidcheck)
add_dependencies(test_jobs tablewright)
