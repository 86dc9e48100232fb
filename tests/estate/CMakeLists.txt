tw_tests(estate tw_estate tw_test_mock)
add_dependencies(test_estate tablewright)
