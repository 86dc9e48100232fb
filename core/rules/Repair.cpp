// SPDX-License-Identifier: MIT
#include "common/Files.h"
#include "rules/Check.h"
#include "rules/Remedies.h"
#include "rules/Rule.h"

#include <algorithm>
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

/// Applies the fixes of the first rule that has any; those of later rules may not be needed afterwards. No fix is
/// applied twice, so that repairing always ends.
bool applyNextFixes(Repair& repaired, Millis now, Reach reach, std::unordered_set<std::string>& applied)
{
    const std::vector<Finding> findings = check(Resolution(repaired.inputs), now);
    for (const Rule& rule : allRules()) {
        Batch batch;
        for (const Finding& finding : findings) {
            if (finding.rule == rule.id && finding.fix && !finding.waived &&
                !applied.contains(finding.fix->description) &&
                (reach == Reach::Everything || staysInFiles(repaired.inputs, finding.fix->change)) &&
                batch.add(finding.fix->change)) {
                applied.insert(finding.fix->description);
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
        if (!fix || std::ranges::count(fix->change.keys, KeyEdit::Kind::Set, &KeyEdit::kind) > 0 ||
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
    Repair repaired{.inputs = inputs};
    std::unordered_set<std::string> applied;
    while (applyNextFixes(repaired, now, reach, applied)) {
    }
    if (spelling == Spelling::Canonical) {
        spellCanonically(repaired, reach);
    }
    return repaired;
}

} // namespace tablewright
