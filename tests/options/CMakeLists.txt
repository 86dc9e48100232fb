tw_tests(options tw_jobs)
