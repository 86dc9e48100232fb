tw_tests(rules tw_rules)
