add_executable(tablewright-gui main.cpp)
target_link_libraries(tablewright-gui PRIVATE tw_ui nlohmann_json::nlohmann_json)
install(TARGETS tablewright-gui)
