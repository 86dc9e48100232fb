tw_tests(storage tw_test_mock tw_resources)
