// SPDX-License-Identifier: MIT
#include "common/Log.h"

#include "common/Text.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace tablewright {
namespace {

spdlog::logger& logger()
{
    static spdlog::logger instance = [] {
        spdlog::logger made("tablewright", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%H:%M:%S.%e %l: %v");
        made.set_level(spdlog::level::off);
        return made;
    }();
    return instance;
}

void logAt(spdlog::level::level_enum level, std::string_view message)
{
    if (logger().should_log(level)) {
        logger().log(level, spdlog::string_view_t(printable(message)));
    }
}

} // namespace

void setVerbosity(int level)
{
    logger().set_level(level >= 2 ? spdlog::level::debug : level == 1 ? spdlog::level::info : spdlog::level::off);
}

void logStep(std::string_view message)
{
    logAt(spdlog::level::info, message);
}

void logDetail(std::string_view message)
{
    logAt(spdlog::level::debug, message);
}

} // namespace tablewright
