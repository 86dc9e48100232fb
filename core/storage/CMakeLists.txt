tw_subject(storage USES common wire LINKS Qt6::Core)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBEXECDIR BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}"
           OUTPUT_VARIABLE libexec)
target_compile_definitions(tw_storage PRIVATE TW_LIBEXEC_FROM_BIN="${libexec}/tablewright")
