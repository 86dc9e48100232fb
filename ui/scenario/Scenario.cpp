// SPDX-License-Identifier: MIT
#include "scenario/Scenario.h"

#include "common/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <sstream>

namespace tablewright {
namespace {

using ScenarioJson = nlohmann::json;

/// The fields that a verb takes. The first can be given bare: {"view": "paths"}. "!" marks a required one.
const std::map<std::string, std::vector<std::string>>& verbs()
{
    static const std::map<std::string, std::vector<std::string>> all = {
        {"open", {}},
        {"drop", {}},
        {"paste", {"!text"}},
        {"view", {"!name"}},
        {"select", {"key", "store", "finding", "property"}},
        {"edit", {"!text"}},
        {"filter", {"!text"}},
        {"fix", {"!rule", "key"}},
        {"undo", {"!steps"}},
        {"redo", {"!steps"}},
        {"click", {"!name"}},
        {"type", {"!text", "!name"}},
        {"choose", {"!item", "!name"}},
        {"key", {"!keys"}},
        {"clipboard", {"!text"}},
        {"hold", {"!on"}},
        {"clock", {"!now"}},
        {"expect",
         {"text", "store", "key", "value", "state", "name", "visible", "enabled", "finding", "count", "errors",
          "warnings", "clipboard"}},
        {"shot", {"!name", "pane"}},
    };
    return all;
}

class ScenarioReader {
public:
    ScenarioReader(const std::string& path, std::string_view text) : m_text(text), m_place{path} {}

    Scenario read()
    {
        const ScenarioJson root = parse();
        require(root.is_object(), "a scenario is a JSON object");
        require(root.contains("format"), "\"format\": 1 is missing");
        Scenario scenario{m_place.file};
        readSetting(scenario, "format", root["format"]);
        for (const auto& [name, value] : root.items()) {
            readSetting(scenario, name, value);
        }
        m_place.line = 0;
        require(root.contains("steps"), "\"steps\" is missing");
        return scenario;
    }

private:
    void require(bool holds, const std::string& complaint) const
    {
        if (!holds) {
            throw Error(m_place, complaint);
        }
    }

    int lineAt(std::size_t offset)
    {
        for (; m_counted < std::min(offset, m_text.size()); ++m_counted) {
            m_line += m_text[m_counted] == '\n' ? 1 : 0;
        }
        return m_line;
    }

    /// Also notes the line of each setting and of each step.
    ScenarioJson parse()
    {
        constexpr int deepest = 16;
        std::istringstream stream{std::string(m_text)};
        std::string setting;
        const auto note = [&](int depth, ScenarioJson::parse_event_t event, const ScenarioJson& parsed) {
            using Event = ScenarioJson::parse_event_t;
            m_place.line = lineAt(static_cast<std::size_t>(std::max<std::streamoff>(stream.tellg(), 0)));
            require(depth <= deepest, "nested too deeply");
            if (depth == 1 && event == Event::key) {
                setting = parsed;
                require(m_settingLines.emplace(setting, m_place.line).second, '"' + setting + "\" stands twice");
            } else if (depth == 2 && setting == "steps" && event != Event::object_end && event != Event::array_end) {
                m_stepLines.push_back(m_place.line);
            }
            return true;
        };
        try {
            ScenarioJson root = ScenarioJson::parse(stream, note, true, true);
            m_place.line = 0;
            return root;
        } catch (const ScenarioJson::parse_error& error) {
            // The library's message quotes the text, which may be a pasted secret.
            throw Error({m_place.file, lineAt(error.byte - 1)}, "not valid JSON");
        } catch (const ScenarioJson::exception&) {
            throw Error(m_place, "a number is out of range");
        }
    }

    std::int64_t number(const ScenarioJson& value, const std::string& what, std::int64_t least, std::int64_t most) const
    {
        require(value.is_number_integer() && value.get<std::int64_t>() >= least && value.get<std::int64_t>() <= most,
                what + " must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
        return value;
    }

    int pixels(const ScenarioJson& value, const std::string& what, int least) const
    {
        return static_cast<int>(number(value, what, least, 8192));
    }

    std::vector<std::string> texts(const ScenarioJson& value, const std::string& what) const
    {
        ScenarioJson list = value.is_array() ? value : ScenarioJson::array({value});
        require(std::all_of(list.begin(), list.end(), std::mem_fn(&ScenarioJson::is_string)),
                what + " must be text or a list of texts");
        return list;
    }

    Tolerance tolerance(const ScenarioJson& value) const
    {
        require(value.is_object() && value.size() == value.count("channel") + value.count("pixels"),
                "a tolerance has \"channel\", \"pixels\" or both");
        return {static_cast<int>(number(value.value("channel", ScenarioJson(0)), "\"channel\"", 0, 255)),
                static_cast<int>(number(value.value("pixels", ScenarioJson(0)), "\"pixels\"", 0, INT32_MAX))};
    }

    void readSetting(Scenario& scenario, const std::string& name, const ScenarioJson& value)
    {
        m_place.line = m_settingLines[name];
        if (name == "format") {
            require(value == scenarioFormat, "this release reads scenarios of format 1 only");
        } else if (name == "open") {
            scenario.open = texts(value, "\"open\"");
        } else if (name == "size") {
            require(value.is_array() && value.size() == 2, "\"size\" must be [width, height]");
            scenario.width = pixels(value[0], "the width", 320);
            scenario.height = pixels(value[1], "the height", 240);
        } else if (name == "scale") {
            scenario.scale = static_cast<int>(number(value, "\"scale\"", 1, 3));
        } else if (name == "theme") {
            require(value == "light" || value == "dark" || value == "both",
                    R"("theme" must be "light", "dark" or "both")");
            scenario.themes = value == "both" ? std::vector<std::string>{"light", "dark"} : texts(value, name);
        } else if (name == "now") {
            scenario.now = number(value, "\"now\"", 0, INT64_MAX / 2);
        } else if (name == "seed") {
            scenario.seed = number(value, "\"seed\"", 0, INT64_MAX);
        } else if (name == "tolerance") {
            scenario.tolerance = tolerance(value);
        } else if (name == "compare") {
            require(value == "pixels" || value == "text", R"("compare" must be "pixels" or "text")");
            scenario.onlyText = value == "text";
        } else if (name == "steps") {
            require(value.is_array(), "\"steps\" must be a list");
            for (const ScenarioJson& step : value) {
                m_place.line = m_stepLines.at(scenario.steps.size());
                scenario.steps.push_back(readStep(step, scenario.steps.size() + 1));
            }
        } else {
            require(name == "$schema" || name == "about", "unknown setting \"" + name + '"');
        }
    }

    Step readStep(const ScenarioJson& json, std::size_t count)
    {
        const std::string where = "step " + std::to_string(count) + ": ";
        require(json.is_object() && json.size() == 1,
                where + R"(a step is an object with one key, such as {"view": "paths"})");
        Step step{.verb = json.begin().key(), .origin = m_place};
        const ScenarioJson& argument = json.front();
        if (!verbs().contains(step.verb)) {
            std::vector<std::string> known;
            std::ranges::transform(verbs(), std::back_inserter(known), [](const auto& verb) { return verb.first; });
            require(false,
                    where + "unknown step \"" + step.verb + "\"; the steps are " + listInWords(known, known.size()));
        }
        const std::vector<std::string>& fields = verbs().at(step.verb);
        if (fields.empty()) {
            step.words = texts(argument, where + step.verb);
            return step;
        }
        const ScenarioJson given =
            argument.is_object() ? argument : ScenarioJson{{replaceAll(fields.front(), "!", ""), argument}};
        for (const auto& [name, value] : given.items()) {
            readField(step, name, value, where);
        }
        for (const std::string& field : fields) {
            require(field[0] != '!' || step.has(field.substr(1)),
                    where + step.verb + " needs \"" + field.substr(1) + '"');
        }
        if (step.verb == "shot") {
            const std::string name = step.get("name");
            require(!name.empty() && name[0] != '.' && name.find_first_of("/\\") == std::string::npos &&
                        printable(name) == name && !name.ends_with(".diff"),
                    where + "a shot's name must be a plain file name");
            require(m_shots.insert(name).second, where + "there is already a shot named " + name);
        }
        return step;
    }

    void readField(Step& step, const std::string& name, const ScenarioJson& value, const std::string& where) const
    {
        if (step.verb == "shot" && name == "tolerance") {
            step.tolerance = tolerance(value);
        } else if (step.verb == "shot" && name == "mask") {
            require(value.is_array(), where + "\"mask\" must be a list");
            for (const ScenarioJson& mask : value) {
                require(mask.is_string() || (mask.is_array() && mask.size() == 4),
                        where + "a mask is an object name or [x, y, width, height]");
                if (mask.is_string()) {
                    step.words.push_back(mask);
                } else {
                    step.masks.push_back({pixels(mask[0], "x", 0), pixels(mask[1], "y", 0), pixels(mask[2], "width", 1),
                                          pixels(mask[3], "height", 1)});
                }
            }
        } else {
            const std::vector<std::string>& fields = verbs().at(step.verb);
            require(std::ranges::count(fields, name) + std::ranges::count(fields, '!' + name) > 0 &&
                        !name.starts_with('!'),
                    where + step.verb + " takes no \"" + name + '"');
            require(value.is_primitive() && !value.is_null(),
                    where + '"' + name + "\" must be text, a number or a boolean");
            step.fields[name] = value.is_string() ? value.get<std::string>() : value.dump();
        }
    }

    std::string_view m_text;
    Origin m_place;
    std::size_t m_counted = 0;
    int m_line = 1;
    std::map<std::string, int> m_settingLines;
    std::vector<int> m_stepLines;
    std::set<std::string> m_shots;
};

} // namespace

Scenario parseScenario(const std::string& path, std::string_view text)
{
    return ScenarioReader(path, text).read();
}

} // namespace tablewright
