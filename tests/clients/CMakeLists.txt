tw_tests(clients tw_export nlohmann_json::nlohmann_json)
add_dependencies(test_clients tablewright)
