find_package(Qt6 REQUIRED COMPONENTS Network)

tw_tests(live tw_tables tw_test_mock Qt6::Network)
add_dependencies(test_live tablewright)
