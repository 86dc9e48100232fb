tw_tests(conformance tw_rules)
