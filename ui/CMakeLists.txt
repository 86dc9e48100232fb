# Scenarios send their key and mouse events through QtTest.
find_package(Qt6 REQUIRED COMPONENTS Test)

tw_folder_sources(sources)
add_library(tw_ui STATIC ${sources})
set_target_properties(tw_ui PROPERTIES AUTOMOC ON)
target_include_directories(tw_ui PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(tw_ui PRIVATE TW_VERSION="${PROJECT_VERSION}")
target_link_libraries(tw_ui PUBLIC tw_workspace Qt6::Widgets PRIVATE tw_fonts Qt6::Test nlohmann_json::nlohmann_json)
