# tw_grammars: tree-sitter, and the grammars that scripts/fetch-grammars puts into .grammars.

set(TW_GRAMMARS "${PROJECT_SOURCE_DIR}/.grammars" CACHE PATH "The folder that holds tree-sitter's grammars")
if(NOT EXISTS "${TW_GRAMMARS}/python/src/parser.c")
  message(FATAL_ERROR "tree-sitter's grammars are not in ${TW_GRAMMARS}; run scripts/setup, or scripts/fetch-grammars alone")
endif()
# A static library spares every command the time to load one more.
find_library(TW_TREE_SITTER_LIBRARY NAMES libtree-sitter.a tree-sitter REQUIRED)
find_path(TW_TREE_SITTER_INCLUDE tree_sitter/api.h REQUIRED)

add_library(tw_grammars STATIC)
foreach(grammar python bash typescript/typescript typescript/tsx)
  set(sources "${TW_GRAMMARS}/${grammar}/src/parser.c" "${TW_GRAMMARS}/${grammar}/src/scanner.c")
  target_sources(tw_grammars PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES INCLUDE_DIRECTORIES "${TW_GRAMMARS}/${grammar}/src")
endforeach()
# Generated code that is not ours: always optimised, and without our warnings, sanitizers and linters.
set_target_properties(tw_grammars PROPERTIES COMPILE_OPTIONS "-O2;-w" UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(tw_grammars SYSTEM INTERFACE "${TW_TREE_SITTER_INCLUDE}")
target_link_libraries(tw_grammars INTERFACE "${TW_TREE_SITTER_LIBRARY}")

foreach(grammar python bash typescript)
  install(FILES "${TW_GRAMMARS}/${grammar}/LICENSE" DESTINATION "${CMAKE_INSTALL_DOCDIR}" RENAME LICENSE-tree-sitter-${grammar}.txt)
endforeach()
