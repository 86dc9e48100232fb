tw_tests(screenshots tw_test_mock tw_options Qt6::Gui)
add_dependencies(test_screenshots programs)
