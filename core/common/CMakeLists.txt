tw_subject(common LINKS Qt6::Core spdlog::spdlog)
