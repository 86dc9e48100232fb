tw_folder_sources(sources)
add_library(tw_test_mock STATIC ${sources})
target_link_libraries(tw_test_mock PUBLIC tw_test_support tw_storage Threads::Threads)

# Whatever talks to a mock does so through the worker.
if(TARGET tablewright-io)
  add_dependencies(tw_test_mock tablewright-io)
endif()
