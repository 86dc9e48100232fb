tw_tests(common tw_common)
