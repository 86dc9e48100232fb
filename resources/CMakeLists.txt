# Each folder is embedded under its own name: resources/catalog/x.json is :/catalog/x.json.
function(tw_resource_library target)
  list(TRANSFORM ARGN APPEND "/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})
  # Qt compiles the resources into objects of their own, and a library needs a source.
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp")
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${target} PRIVATE Qt6::Core)
  qt_add_resources(${target} ${target} PREFIX / OPTIONS --no-compress FILES ${files})
endfunction()

tw_resource_library(tw_resources catalog demo engines report)
include(estate/Estate.cmake)
tw_demo_estate("${CMAKE_CURRENT_BINARY_DIR}/demo/estate/tables" tables)
qt_add_resources(tw_resources tw_estate_tables PREFIX / BASE "${CMAKE_CURRENT_BINARY_DIR}" OPTIONS --no-compress
                 FILES ${tables})
tw_resource_library(tw_fonts fonts)
