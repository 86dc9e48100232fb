# Each fuzz_NAME.cpp is a libFuzzer program; scripts/fuzz builds and runs them.
# In other builds they are targets only so that they are linted.

file(GLOB sources CONFIGURE_DEPENDS fuzz_*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(${name} PRIVATE tw_workspace Qt6::Core)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()

# Its parser needs nothing else of the window.
target_sources(fuzz_scenario PRIVATE "${PROJECT_SOURCE_DIR}/ui/scenario/Scenario.cpp")
target_include_directories(fuzz_scenario PRIVATE "${PROJECT_SOURCE_DIR}/ui")
