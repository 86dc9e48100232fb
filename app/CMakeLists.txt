add_subdirectory(io)
add_subdirectory(cli)
add_subdirectory(gui)

add_custom_target(programs)
add_dependencies(programs tablewright tablewright-gui tw_manuals)
if(TARGET tablewright-io)
  add_dependencies(programs tablewright-io)
endif()
