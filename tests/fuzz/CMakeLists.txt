# Each fuzz_NAME.cpp is a libFuzzer program; scripts/fuzz builds and runs them.
if(NOT TW_FUZZ)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS fuzz_*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE tw_workspace Qt6::Core)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
