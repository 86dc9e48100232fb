tw_tests(options tw_options)
