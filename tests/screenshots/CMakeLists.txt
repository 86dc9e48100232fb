tw_tests(screenshots tw_common Qt6::Gui)
add_dependencies(test_screenshots programs)
