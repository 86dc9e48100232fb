# Compiler settings, and the functions that turn a folder into a target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# moc need not wait for the libraries that a target links, so linting builds none of them.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
# Qt 6.4's moc cannot parse libstdc++'s <concepts>, and has no need to.
set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)

add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers $<$<BOOL:${TW_WERROR}>:-Werror>)
add_link_options(LINKER:--as-needed)
if(TW_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
  # For code that reads no raw bytes. These two checks are a third of the time to compile, and a null pointer that is
  # followed still ends the program.
  set(tw_fewer_checks -fno-sanitize=null,alignment)
endif()
if(TW_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(tw_folder_sources out)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp" "${CMAKE_CURRENT_SOURCE_DIR}/*.h")
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# tw_subject(NAME [USES subject...] [LINKS library...]) makes this folder of core/ the library tw_NAME.
# It may include the headers of the subjects that it USES, directly or through them, and of no other.
function(tw_subject name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
  tw_folder_sources(sources)
  add_library(tw_${name} STATIC ${sources})
  set_target_properties(tw_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(tw_${name} PUBLIC "${PROJECT_SOURCE_DIR}/core")
  target_link_libraries(tw_${name} PUBLIC fmt::fmt PRIVATE ${arg_LINKS})

  set(visible ${name})
  foreach(used IN LISTS arg_USES)
    target_link_libraries(tw_${name} PUBLIC tw_${used})
    get_target_property(through tw_${used} TW_VISIBLE)
    list(APPEND visible ${through})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(tw_${name} PROPERTIES TW_VISIBLE "${visible}")

  foreach(source IN LISTS sources)
    file(STRINGS "${source}" includes REGEX "^#include \"[a-z]+/")
    foreach(include IN LISTS includes)
      string(REGEX MATCH "\"([a-z]+)/" _ "${include}")
      if(NOT CMAKE_MATCH_1 IN_LIST visible)
        message(FATAL_ERROR "${source} includes from ${CMAKE_MATCH_1}/, which ${name} does not use")
      endif()
    endforeach()
  endforeach()
endfunction()

# tw_tests(NAME library...) makes this folder of tests/ the program test_NAME, and each tst_TOPIC.cpp in it the
# CTest test NAME.TOPIC.
function(tw_tests name)
  tw_folder_sources(sources)
  add_executable(test_${name} ${sources})
  set_target_properties(test_${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  target_link_libraries(test_${name} PRIVATE tw_test_support ${ARGN})
  # Optimising the tests themselves would only make them slower to build.
  target_compile_options(test_${name} PRIVATE $<$<CONFIG:Release>:-O0> ${tw_fewer_checks})
  foreach(source IN LISTS sources)
    if(source MATCHES "/tst_([a-z0-9_]+)\\.cpp$")
      add_test(NAME ${name}.${CMAKE_MATCH_1} COMMAND test_${name} ${CMAKE_MATCH_1})
      set_tests_properties(${name}.${CMAKE_MATCH_1} PROPERTIES TIMEOUT 600 ENVIRONMENT AWS_EC2_METADATA_DISABLED=true)
    endif()
  endforeach()
endfunction()
