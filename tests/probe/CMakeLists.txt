tw_tests(probe tw_workspace tw_test_mock)
add_dependencies(test_probe tablewright)
