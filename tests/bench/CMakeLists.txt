if(NOT TW_BENCHMARKS)
  return()
endif()
find_package(benchmark REQUIRED)

tw_folder_sources(sources)
add_executable(benchmarks ${sources})
target_link_libraries(benchmarks PRIVATE tw_ui benchmark::benchmark_main)
