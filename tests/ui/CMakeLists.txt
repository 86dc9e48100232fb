tw_tests(ui tw_ui tw_test_mock)
add_dependencies(test_ui programs)
