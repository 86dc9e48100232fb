// SPDX-License-Identifier: MIT
#include "common/Files.h"
#include "rules/Check.h"
#include "rules/Doubt.h"
#include "rules/Remedies.h"
#include "rules/Rule.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace tablewright {
namespace {

/// Fixes that touch no key in common, and so can be applied together.
class Batch {
public:
    bool add(const Change& change)
    {
        std::vector<std::string> keys;
        for (const KeyEdit& edit : change.keys) {
            keys.push_back(edit.key);
            if (edit.kind == KeyEdit::Kind::Rename) {
                keys.push_back(edit.text);
            }
        }
        for (const auto& [key, value] : change.properties) {
            keys.push_back(key);
        }
        if (std::ranges::any_of(keys, [this](const std::string& key) { return m_touched.contains(key); })) {
            return false;
        }
        m_touched.insert(keys.begin(), keys.end());
        m_change.keys.insert(m_change.keys.end(), change.keys.begin(), change.keys.end());
        m_change.properties.insert(change.properties.begin(), change.properties.end());
        return true;
    }

    const Change& change() const { return m_change; }

private:
    std::unordered_set<std::string> m_touched;
    Change m_change;
};

bool staysInFiles(const Inputs& inputs, const Change& change)
{
    const auto isWritable = [](const Layer& layer) {
        return !layer.path.empty() && !isBuiltIn(layer.path) && layer.document->isEditable();
    };
    const auto canBeWritten = [&](const KeyEdit& edit) {
        bool hasHome = false;
        for (const Layer& layer : inputs.layers) {
            const std::string prefix = scopedKey(layer.base, "");
            if (!layer.enabled || !edit.key.starts_with(prefix)) {
                continue;
            }
            if (!isWritable(layer) && layer.document->find(edit.key.substr(prefix.size()))) {
                return false;
            }
            hasHome = hasHome || isWritable(layer);
        }
        return hasHome;
    };
    return change.properties.empty() && std::ranges::all_of(change.keys, canBeWritten);
}

/// A rule's errors for one store.
using Failure = std::pair<std::string, StoreId>;

/// Applies fixes round by round, and keeps track of the errors that appear on the way.
class Repairer {
public:
    Repairer(const Inputs& inputs, Millis now, Reach reach) : m_inputs(inputs), m_now(now), m_reach(reach) {}

    /// An error on the way is no fault if a later fix mends it, as when an endpoint is translated before its switch
    /// for plain HTTP. One that is left is, so the repair starts again without the fixes that led to it.
    Repair run()
    {
        for (Repair repaired;;) {
            repaired = {.inputs = m_inputs, .withheld = std::move(repaired.withheld)};
            m_applied.clear();
            m_newErrors.clear();
            m_lastRound.clear();
            while (applyNextRound(repaired)) {
            }
            if (m_newErrors.empty()) {
                return repaired;
            }
            for (const auto& [failure, error] : m_newErrors) {
                for (const std::string& fix : error.causes) {
                    repaired.withheld.emplace(fix, error.title);
                }
            }
        }
    }

private:
    struct NewError {
        std::string title;
        std::vector<std::string> causes; ///< The descriptions of the fixes that led to it.
    };

    /// Applies the fixes of the first rule that has any; those of later rules may not be needed afterwards. No fix is
    /// applied twice, so that repairing always ends.
    bool applyNextRound(Repair& repaired)
    {
        const Resolution resolution(repaired.inputs);
        const std::vector<Finding> findings = check(resolution, m_now);
        noteErrors(resolution, findings);
        m_lastRound.clear();
        for (const Rule& rule : allRules()) {
            Batch batch;
            for (const Finding& finding : findings) {
                if (finding.rule == rule.id && finding.hasSafeFix() && !m_applied.contains(finding.fix->description) &&
                    !repaired.withheld.contains(finding.fix->description) &&
                    (m_reach == Reach::Everything || staysInFiles(repaired.inputs, finding.fix->change)) &&
                    batch.add(finding.fix->change)) {
                    m_applied.insert(finding.fix->description);
                    m_lastRound.push_back(*finding.fix);
                    repaired.steps.push_back(finding.fix->description);
                }
            }
            if (!batch.change().empty()) {
                repaired.inputs = applyChange(repaired.inputs, batch.change());
                return true;
            }
        }
        return false;
    }

    void noteErrors(const Resolution& resolution, const std::vector<Finding>& findings)
    {
        const bool isStart = m_applied.empty();
        for (const ResolvedStore& store : resolution.stores()) {
            // A random pick hides the errors of each outcome, and settling it is no harm.
            if (isStart && !store.connection.undetermined.empty()) {
                m_undetermined.insert(store.id);
            }
        }
        std::map<Failure, NewError> errors;
        for (const Finding& finding : findings) {
            if (finding.severity != Severity::Error || finding.waived) {
                continue;
            }
            for (const StoreId store : finding.stores) {
                const Failure failure{finding.rule, store};
                if (isStart) {
                    m_original.insert(failure);
                } else if (auto known = m_newErrors.extract(failure)) {
                    errors.insert(std::move(known));
                } else if (!m_original.contains(failure) && !m_undetermined.contains(store) &&
                           !errors.contains(failure)) {
                    errors[failure] = {finding.title, causesOf(finding)};
                }
            }
        }
        m_newErrors = std::move(errors);
    }

    /// Of the last round's fixes, those that touched the error's keys, or else all.
    std::vector<std::string> causesOf(const Finding& error) const
    {
        const auto touchesIt = [&error](const KeyEdit& edit) {
            return error.names(edit.key) || (edit.kind == KeyEdit::Kind::Rename && error.names(edit.text));
        };
        std::vector<std::string> touching;
        std::vector<std::string> all;
        for (const Fix& fix : m_lastRound) {
            (std::ranges::any_of(fix.change.keys, touchesIt) ? touching : all).push_back(fix.description);
        }
        return touching.empty() ? all : touching;
    }

    const Inputs& m_inputs;
    Millis m_now;
    Reach m_reach;
    std::set<Failure> m_original;
    std::set<StoreId> m_undetermined;
    std::unordered_set<std::string> m_applied;
    std::vector<Fix> m_lastRound;
    std::map<Failure, NewError> m_newErrors;
};

bool haveSameSettings(const ResolvedStore& before, const ResolvedStore& after)
{
    return before.settings.size() == after.settings.size() &&
           std::ranges::all_of(before.settings, [&after](const Setting& was) {
               const Setting* is = after.setting(was.name);
               return is && is->state == was.state && (!was.chosen || agree(*was.spec, {was.chosen, is->chosen}));
           });
}

/// Each setting that some key spells in another way than the canonical one, with a store that reads it.
std::vector<std::pair<StoreId, const KeySpec*>> settingsWithAliases(const Resolution& resolution)
{
    std::vector<std::pair<StoreId, const KeySpec*>> found;
    std::set<const KeySpec*> seen;
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            const bool hasAlias = std::ranges::any_of(setting.candidates, [&setting](const Assignment* key) {
                return isInFlatMap(*key) && key->name != setting.name;
            });
            // Lance adapts its listing to S3 Express only for the short spelling.
            if (hasAlias && store.modelled && setting.name != "aws_s3_express" && seen.insert(setting.spec).second) {
                found.emplace_back(store.id, setting.spec);
            }
        }
    }
    return found;
}

void spellCanonically(Repair& repaired, Reach reach)
{
    auto before = std::make_unique<Resolution>(repaired.inputs);
    if (before->reader().has("hadoop")) {
        return; // Hadoop's longer keys are not aliases: they name one bucket or account.
    }
    for (const auto& [store, spec] : settingsWithAliases(*before)) {
        const std::optional<Fix> fix = fixOfEdits(editsToRespell(*before, *before->store(store), *spec));
        // A name that two providers share could only be doubled, not replaced.
        if (!fix || !objectionTo(repaired.inputs, fix->change).empty() ||
            std::ranges::count(fix->change.keys, KeyEdit::Kind::Set, &KeyEdit::kind) > 0 ||
            (reach == Reach::FilesOnly && !staysInFiles(repaired.inputs, fix->change))) {
            continue;
        }
        auto after = std::make_unique<Resolution>(applyChange(repaired.inputs, fix->change));
        if (std::ranges::equal(before->stores(), after->stores(), haveSameSettings)) {
            repaired.inputs = after->inputs();
            repaired.steps.push_back(fix->description);
            before = std::move(after);
        }
    }
}

} // namespace

Repair repair(const Inputs& inputs, Millis now, Spelling spelling, Reach reach)
{
    Repair repaired = Repairer(inputs, now, reach).run();
    if (spelling == Spelling::Canonical) {
        spellCanonically(repaired, reach);
    }
    return repaired;
}

} // namespace tablewright
