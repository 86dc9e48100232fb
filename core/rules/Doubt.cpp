// SPDX-License-Identifier: MIT
#include "rules/Doubt.h"

#include "common/Text.h"
#include "rules/Completions.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

bool isOneOfRules(const Finding& finding, std::initializer_list<std::string_view> rules)
{
    return std::ranges::find(rules, finding.rule) != rules.end();
}

bool isSameCause(const Finding& a, const Finding& b)
{
    return a.rule == b.rule && a.keys == b.keys;
}

std::vector<const Code*> codesOf(const Inputs& inputs)
{
    std::vector<const Code*> codes;
    for (const Layer& layer : inputs.layers) {
        if (layer.enabled && layer.document->code() != nullptr) {
            codes.push_back(layer.document->code());
        }
    }
    return codes;
}

class DoubtfulCheck {
public:
    DoubtfulCheck(const Inputs& inputs, const RuleRunner& runRules)
        : m_inputs(inputs), m_runRules(runRules), m_codes(codesOf(inputs))
    {
        const Code* variables = inputs.environment ? inputs.environment->document->code() : nullptr;
        m_openEnded = std::ranges::any_of(m_codes, &Code::openEnded);
        m_environmentUnknown = inputs.environment && inputs.environment->enabled
                                   ? variables != nullptr && variables->openEnded
                                   : inputs.unknown.surroundings;
        for (const Code* code : m_codes) {
            m_keys.insert(m_keys.end(), code->passed.begin(), code->passed.end());
        }
        m_scoped =
            std::ranges::any_of(m_keys, [](const PassedKey& key) { return splitScope(key.name).base.has_value(); });
    }

    std::vector<Finding> run() const
    {
        std::vector<std::string> homes{""};
        if (contains(m_inputs.location, unknownPart)) {
            homes = m_inputs.unknown.provider
                        ? homesOfKeys(m_inputs.engine.reader(m_inputs.table->format), m_keys)
                        : std::vector{m_inputs.location.substr(0, m_inputs.location.find("://") + 3)};
        }
        std::vector<Finding> findings;
        for (const std::string& home : homes) {
            const bool branches =
                std::ranges::any_of(m_codes, [](const Code* code) { return !code->branches.empty(); });
            if (!branches) {
                addFindings({.home = home}, nullptr, findings);
            }
            for (const Code* code : m_codes) {
                for (const CodeBranch& branch : code->branches) {
                    addFindings({.home = home, .code = code, .keys = &branch.certain}, &branch.possible, findings);
                }
            }
        }
        // A scoped key is misspelt whatever its base turns out to be.
        if (m_scoped && m_inputs.unknown.surroundings && m_inputs.table->format == Format::Lance) {
            for (Finding& finding : holdingInBoth({.home = homes.front(), .withBases = true})) {
                if (isOneOfRules(finding, {"unknown-key", "foreign-key"}) && splitScope(finding.keys.front()).base) {
                    finding.stores.clear();
                    findings.push_back(std::move(finding));
                }
            }
        }
        return findings;
    }

private:
    bool isAtUnlikelyHome(const Completion& completion) const
    {
        if (!m_inputs.unknown.provider) {
            return false;
        }
        std::vector<PassedKey> keys = m_keys;
        std::erase_if(keys, [&](const PassedKey& key) {
            return completion.keys != nullptr && !completion.keys->contains(key.key);
        });
        return isOutnumbered(completion.home, m_inputs.engine.reader(m_inputs.table->format), keys);
    }

    /// Two keys conflict only if both are certain, and one is missing only if it is not even possible.
    void addFindings(Completion completion, const std::set<std::string>* possible, std::vector<Finding>& findings) const
    {
        if (isAtUnlikelyHome(completion)) {
            return;
        }
        std::vector<Finding> found = holdingInBoth(completion);
        if (!found.empty() && possible != nullptr && *possible != *completion.keys) {
            completion.keys = possible;
            const std::vector<Finding> withAll = holdingInBoth(completion);
            std::erase_if(found, [&](const Finding& finding) {
                return std::ranges::none_of(withAll, [&](const Finding& other) { return isSameCause(finding, other); });
            });
        }
        for (Finding& finding : found) {
            if (std::ranges::none_of(findings, [&](const Finding& other) { return isSameCause(finding, other); })) {
                findings.push_back(std::move(finding));
            }
        }
    }

    /// A finding whose words change with what is unknown depends on it.
    std::vector<Finding> holdingInBoth(Completion completion) const
    {
        const Resolution first(completed(m_inputs, completion));
        std::vector<Finding> findings;
        for (Finding& finding : m_runRules(first)) {
            if (survivesWhatIsUnread(first, finding, !completion.home.empty())) {
                findings.push_back(std::move(finding));
            }
        }
        if (findings.empty()) {
            return findings;
        }
        completion.variant = Completion::Variant::Second;
        const Resolution second(completed(m_inputs, completion));
        std::vector<Finding> others = m_runRules(second);
        std::erase_if(others,
                      [&](Finding& other) { return !survivesWhatIsUnread(second, other, !completion.home.empty()); });
        std::vector<Finding> common;
        for (Finding& finding : findings) {
            const auto twin = std::ranges::find_if(others, [&](const Finding& other) {
                return isSameCause(finding, other) && finding.message == other.message;
            });
            if (twin != others.end()) {
                const bool sameFix = finding.fix && twin->fix && finding.fix->change.keys == twin->fix->change.keys;
                common.emplace_back(std::move(finding));
                common.back().fix = sameFix ? common.back().fix : std::nullopt;
            }
        }
        return common;
    }

    /// No completion can stand for every key, variable and base that might be there, so these are ruled out by name.
    bool survivesWhatIsUnread(const Resolution& resolution, Finding& finding, bool locationUnknown) const
    {
        if ((locationUnknown && isOneOfRules(finding, {"hadoop-scheme", "hadoop-account-host"})) ||
            (m_inputs.unknown.surroundings && isOneOfRules(finding, {"unregistered-id", "engine-locked-out"}))) {
            return false;
        }
        const auto isWritten = [&](const std::string& key) {
            return resolution.find(key) != nullptr || resolution.variable(key) != nullptr ||
                   std::ranges::any_of(resolution.inputs().layers, [&](const Layer& layer) {
                       return std::ranges::count(layer.document->problems(), key, &Problem::key) > 0;
                   });
        };
        const auto isConditional = [this](const std::string& key) {
            return std::ranges::any_of(m_codes, [&](const Code* code) {
                return std::ranges::any_of(code->branches, [&](const CodeBranch& branch) {
                    return code->origins.contains(key) && !branch.certain.contains(key);
                });
            });
        };
        if (finding.rule == "other-provider") {
            return !(m_scoped && m_inputs.unknown.surroundings) && std::ranges::none_of(finding.keys, isConditional);
        }
        if (finding.aboutProperty || std::ranges::all_of(finding.keys, isWritten)) {
            return true;
        }
        if (finding.rule == "http-not-allowed" && m_environmentUnknown && !m_openEnded) {
            const Provider provider = resolution.stores().front().provider;
            const KeySpec* flag = findKey(resolution.reader(), provider, "allow_http");
            finding.severity = Severity::Warning;
            finding.message +=
                fmt::format(" It works as it is only if the job runs with {}=true.",
                            toUpper(flag != nullptr ? providerSpelling(*flag, provider) : "aws_allow_http"));
            return true;
        }
        return !m_openEnded && !m_environmentUnknown;
    }

    const Inputs& m_inputs;
    const RuleRunner& m_runRules;
    std::vector<const Code*> m_codes;
    std::vector<PassedKey> m_keys;
    bool m_openEnded = false;
    bool m_environmentUnknown = false;
    bool m_scoped = false;
};

/// Without a pin, what only some versions mind is a note. A random pick stays an error until a version is named.
void weighVersions(const Inputs& inputs, const RuleRunner& runRules, std::vector<Finding>& findings)
{
    const auto isWeighed = [](const Finding& finding) {
        return finding.severity > Severity::Note && !isOneOfRules(finding, {"alias-collision", "env-alias-race"});
    };
    for (const Engine& version : inputs.engine.reader(inputs.table->format).offeredVersions(Engine::Role::Options)) {
        if (!version.version() || std::ranges::none_of(findings, isWeighed)) {
            continue;
        }
        Inputs older = inputs;
        older.engine = version;
        const std::vector<Finding> others = DoubtfulCheck(older, runRules).run();
        for (Finding& finding : findings) {
            const auto concurs = [&finding](const Finding& other) {
                return other.severity > Severity::Note &&
                       (isSameCause(finding, other) || (!finding.keys.empty() && other.names(finding.keys.front())));
            };
            if (isWeighed(finding) && std::ranges::none_of(others, concurs)) {
                finding.severity = Severity::Note;
                finding.fix.reset();
                finding.message +=
                    fmt::format(" This does not hold for {}, and no version is pinned.", version.title());
            }
        }
    }
}

/// What only the code knows: the column, whether its client raises, and the comments that waive.
void placeInCode(const Code& code, Finding& finding)
{
    for (const std::string& key : finding.keys) {
        const auto origin = code.origins.find(key);
        if (origin == code.origins.end()) {
            continue;
        }
        if (finding.origin.column == 0 && origin->second.file == finding.origin.file &&
            origin->second.line == finding.origin.line) {
            finding.origin = origin->second;
        }
        if (code.raises && finding.rule == "not-a-string") {
            finding.severity = Severity::Error;
        }
    }
    for (const auto& [key, waiver] : code.waivers) {
        if (finding.is(waiver.first.empty() ? finding.rule : waiver.first, key)) {
            finding.waived = waiver.second;
        }
    }
}

} // namespace

bool holdsDoubt(const Inputs& inputs)
{
    return inputs.unknown.surroundings || !codesOf(inputs).empty() ||
           (inputs.environment && inputs.environment->document->code() != nullptr);
}

std::vector<Finding> checkInDoubt(const Inputs& inputs, const RuleRunner& runRules)
{
    std::vector<Finding> findings = DoubtfulCheck(inputs, runRules).run();
    if (inputs.unknown.surroundings && !inputs.engine.version()) {
        weighVersions(inputs, runRules, findings);
    }
    for (Finding& finding : findings) {
        for (const Code* code : codesOf(inputs)) {
            placeInCode(*code, finding);
        }
        if (const std::string objection = finding.fix ? objectionTo(inputs, finding.fix->change) : "";
            !objection.empty()) {
            finding.message += fmt::format(" {} by hand if that is right: {}.", finding.fix->description, objection);
            finding.fix.reset();
        }
    }
    return findings;
}

std::string objectionTo(const Inputs& inputs, const Change& change)
{
    for (const Layer& layer : inputs.layers) {
        const Code* code = layer.document->code();
        if (code == nullptr || !code->editor || !layer.enabled) {
            continue;
        }
        // A new key goes to the code only if there is no option file for it.
        const std::string prefix = scopedKey(layer.base, "");
        std::vector<KeyEdit> edits;
        for (KeyEdit edit : change.keys) {
            const bool isOwn = edit.key.starts_with(prefix) &&
                               code->origins.contains(std::string_view(edit.key).substr(prefix.size()));
            if (edit.kind == KeyEdit::Kind::Set && contains(edit.text, unknownPart)) {
                return "the value is known only at run time";
            }
            if (isOwn || (edit.key.starts_with(prefix) && inputs.layers.size() == 1)) {
                edit.key.erase(0, prefix.size());
                edit.text.erase(0, edit.kind == KeyEdit::Kind::Rename && edit.text.starts_with(prefix) ? prefix.size()
                                                                                                       : 0);
                edits.push_back(std::move(edit));
            }
        }
        if (std::string objection = edits.empty() ? "" : code->editor->objectionTo(*layer.document, edits);
            !objection.empty()) {
            return objection;
        }
    }
    return {};
}

} // namespace tablewright
