// SPDX-License-Identifier: MIT
#pragma once

#include "common/Error.h"
#include "common/Time.h"

#include <map>
#include <optional>
#include <vector>

namespace tablewright {

constexpr int scenarioFormat = 1;
constexpr std::uint64_t largestScenario = 16 << 20;

struct PixelArea {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// How far a shot may differ from its baseline.
struct Tolerance {
    int channel = 0; ///< A pixel whose red, green and blue each differ by at most this counts as equal.
    int pixels = 0;  ///< So many may differ all the same.
};

/// One step, checked against its verb's form. docs/screenshots.md lists the verbs.
struct Step {
    std::string verb;
    std::map<std::string, std::string> fields; ///< A bare argument stands under the verb's first field.
    std::vector<std::string> words; ///< The words of "open"; the files of "drop"; the masked widgets of "shot".
    std::vector<PixelArea> masks;
    std::optional<Tolerance> tolerance;
    Origin origin;

    bool has(const std::string& field) const { return fields.contains(field); }
    /// Empty where it is absent.
    std::string get(const std::string& field) const { return has(field) ? fields.at(field) : std::string(); }
};

struct Scenario {
    std::string path;
    std::vector<std::string> open;
    int width = 1280;
    int height = 800;
    int scale = 1;
    std::vector<std::string> themes = {"light"}; ///< With two, each shot is taken in both and named after them.
    Millis now = 1'767'225'600'000;
    std::uint64_t seed = 1;
    Tolerance tolerance;
    bool onlyText = false; ///< Shots are compared by their text alone, which is the same on any machine.
    std::vector<Step> steps;

    /// What a shot's name ends with in this theme.
    std::string suffixFor(const std::string& theme) const { return themes.size() > 1 ? '-' + theme : ""; }
};

/// Throws an Error that names the file, the line and the cause.
Scenario parseScenario(const std::string& path, std::string_view text);

} // namespace tablewright
