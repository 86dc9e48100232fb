tw_tests(ui tw_ui)
if(TARGET tablewright-io)
  add_dependencies(test_ui tablewright-io)
endif()
