tw_folder_sources(sources)
add_library(tw_test_support STATIC ${sources})
target_include_directories(tw_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(tw_test_support PUBLIC tw_common Qt6::Test rapidcheck nlohmann_json::nlohmann_json)
target_compile_definitions(tw_test_support PRIVATE
  TW_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TW_BINARY_DIR="${PROJECT_BINARY_DIR}")
