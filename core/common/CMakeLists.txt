find_path(TW_UTF8_INCLUDE utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
tw_subject(common LINKS Qt6::Core spdlog::spdlog)
target_include_directories(tw_common SYSTEM PRIVATE "${TW_UTF8_INCLUDE}")
