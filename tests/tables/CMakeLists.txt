tw_tests(tables tw_tables tw_test_mock)
