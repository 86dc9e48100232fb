tw_tests(cli tw_workspace)
add_dependencies(test_cli tablewright)
