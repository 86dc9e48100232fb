# Scenarios send their key and mouse events through QtTest.
find_package(Qt6 REQUIRED COMPONENTS Svg Test)

tw_folder_sources(sources)
add_library(tw_ui STATIC ${sources})
set_target_properties(tw_ui PROPERTIES AUTOMOC ON)
target_include_directories(tw_ui PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(tw_ui PRIVATE TW_VERSION="${PROJECT_VERSION}")
target_compile_options(tw_ui PRIVATE ${tw_fewer_checks})
target_link_libraries(tw_ui PUBLIC tw_estate Qt6::Widgets PRIVATE tw_fonts tw_jobs Qt6::Svg Qt6::Test nlohmann_json::nlohmann_json)

# The Help menu shows the manual.
file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md")
qt_add_resources(tw_ui manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual})
file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(tw_ui icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources"
                 FILES ${icons} "${PROJECT_SOURCE_DIR}/resources/desktop/tablewright.svg")
