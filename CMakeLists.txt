cmake_minimum_required(VERSION 3.25)
project(tablewright VERSION 0.1.0 DESCRIPTION "Storage options and write paths of Lance and Delta Lake tables"
        LANGUAGES C CXX)

option(TW_WERROR "Treat compiler warnings as errors" OFF)
option(TW_TESTS "Build the tests" ON)
option(TW_BENCHMARKS "Build the benchmarks" OFF)
option(TW_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TW_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(TW_REQUIRE_WORKER "Fail instead of building without Parquet or a cloud" OFF)
set(TW_DEPS "${PROJECT_SOURCE_DIR}/.deps" CACHE PATH "The conda environment that holds Arrow and the cloud SDKs")

include(GNUInstallDirs)
include(cmake/Targets.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

include(cmake/Packaging.cmake)

if(TW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
