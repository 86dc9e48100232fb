// SPDX-License-Identifier: MIT
#pragma once

#include "mock/MockStorage.h"
#include "support/Test.h"

#include <nlohmann/json.hpp>

// Running the command line against a server.
namespace tablewright::test {

/// `changes` over `options`.
inline Options with(Options options, Options changes)
{
    changes.merge(options);
    return changes;
}

/// Runs tablewright with the options in a file, and with --json.
inline Finished runWith(const Options& options, std::vector<std::string> words, const Launch& launch = {})
{
    const Scratch scratch;
    words.insert(words.end(), {"-f", scratch.write("options.json", toJson(options)), "--json"});
    return runTablewright(words, launch);
}

/// One field of a command's output, or its refusal.
inline std::string fieldOf(const Finished& run, const char* name)
{
    return run.status == 2 ? run.err : nlohmann::json::parse(run.out).at(name).dump();
}

/// "ok, denied wrong-secret": each probed store's status and cause, or the command's refusal.
inline std::string outcomes(const Finished& run)
{
    if (run.status == 2) {
        return run.err;
    }
    std::string text;
    for (const nlohmann::json report = nlohmann::json::parse(run.out); const auto& store : report.at("stores")) {
        text += (text.empty() ? "" : ", ") + store.at("status").get<std::string>();
        text += store.at("cause").is_null() ? "" : ' ' + store.at("cause").get<std::string>();
    }
    return text;
}

} // namespace tablewright::test
