tw_tests(resolve tw_resolve)
