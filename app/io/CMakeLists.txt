# The worker. Each part is built where its libraries are found, in the conda environment TW_DEPS or else on the system.
# The environment stays off CMAKE_PREFIX_PATH, so that no other target can pick up its libraries.

if(EXISTS "${TW_DEPS}/conda-meta")
  set(from_conda ON)
  set(include_search PATHS "${TW_DEPS}/include" NO_DEFAULT_PATH)
  set(library_search PATHS "${TW_DEPS}/lib" NO_DEFAULT_PATH)
endif()

# tw_worker_part(PART what-it-gives SOURCE header library...) sets `found_PART`, and adds to the lists below.
macro(tw_worker_part part gives source header)
  option(TW_WITH_${part} "Build the worker with ${gives}, if its libraries are found" ON)
  unset(folder)
  find_path(folder ${header} ${include_search} NO_CACHE)
  set(needed "${folder}")
  foreach(name ${ARGN})
    unset(library)
    find_library(library ${name} ${library_search} NO_CACHE)
    list(APPEND needed "${library}")
  endforeach()
  if(TW_WITH_${part} AND NOT needed MATCHES "-NOTFOUND" AND ("${part}" MATCHES "PARQUET|HTTP" OR found_HTTP))
    set(found_${part} ON)
    list(POP_FRONT needed)
    list(APPEND sources ${source})
    list(APPEND folders "${folder}")
    list(APPEND libraries ${needed})
    list(APPEND definitions TW_WITH_${part}=true)
  else()
    list(APPEND lost "${gives}")
    list(APPEND definitions TW_WITH_${part}=false)
  endif()
endmacro()

tw_worker_part(PARQUET "Delta checkpoints" Parquet.cpp parquet/file_reader.h parquet arrow)
tw_worker_part(HTTP "namespaces" Network.cpp curl/curl.h curl)
tw_worker_part(S3 "S3" S3.cpp aws/s3/S3Client.h aws-cpp-sdk-s3 aws-cpp-sdk-core aws-crt-cpp)
tw_worker_part(AZURE "Azure" Azure.cpp azure/storage/blobs.hpp
               azure-storage-blobs azure-storage-common azure-identity azure-core)
tw_worker_part(GCS "GCS" Gcs.cpp google/cloud/storage/client.h google_cloud_cpp_storage google_cloud_cpp_common)

if(lost)
  list(JOIN lost ", " lost)
  if(TW_REQUIRE_WORKER)
    message(FATAL_ERROR "The worker is required, but would be built without ${lost} (TW_DEPS is ${TW_DEPS})")
  endif()
  message(NOTICE "Building without ${lost}; to get them, install micromamba, mamba or conda and run scripts/run again")
endif()
if(NOT sources)
  return()
endif()

add_executable(tablewright-io main.cpp Service.cpp ${sources})
target_include_directories(tablewright-io SYSTEM PRIVATE ${folders})
target_compile_definitions(tablewright-io PRIVATE ${definitions})
target_link_libraries(tablewright-io PRIVATE tw_wire Threads::Threads ${libraries})
# One unit an SDK, so that they compile side by side and a change to one leaves the others alone.
set_target_properties(tablewright-io PROPERTIES UNITY_BUILD OFF)

set(home "${CMAKE_INSTALL_LIBEXECDIR}/tablewright")
if(NOT from_conda)
  install(TARGETS tablewright-io DESTINATION "${home}")
  return()
endif()

# The environment's libraries need its newer libstdc++. An RPATH, unlike a RUNPATH, also holds for what they load.
target_link_libraries(tablewright-io PRIVATE "${TW_DEPS}/lib/libstdc++.so.6")
target_link_options(tablewright-io PRIVATE LINKER:--disable-new-dtags)
set_target_properties(tablewright-io PROPERTIES INSTALL_RPATH "$ORIGIN/lib")
install(TARGETS tablewright-io RUNTIME_DEPENDENCY_SET worker_libraries DESTINATION "${home}")
install(RUNTIME_DEPENDENCY_SET worker_libraries DESTINATION "${home}/lib" DIRECTORIES "${TW_DEPS}/lib"
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv)\\.so")
install(FILES "${TW_DEPS}/ssl/cacert.pem" DESTINATION "${home}" OPTIONAL)
install(CODE "set(environment [[${TW_DEPS}]])\nset(destination [[${CMAKE_INSTALL_DOCDIR}/worker-licenses]])")
install(SCRIPT InstallLicenses.cmake)
