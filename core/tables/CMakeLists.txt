find_package(simdjson REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

tw_subject(tables USES storage catalog LINKS simdjson::simdjson)
target_include_directories(tw_tables SYSTEM PRIVATE "${PROTOZERO_INCLUDE_DIR}")
