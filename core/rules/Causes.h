// SPDX-License-Identifier: MIT
#pragma once

#include "rules/Rule.h"

#include <functional>
#include <map>

// What the rules about options are written with. Private to this subject.
namespace tablewright {

/// Something that is wrong, and every store that it reaches.
struct Cause {
    Assignments keys;
    std::vector<const ResolvedStore*> stores;
    int variant = 0; ///< For a rule that finds several kinds of thing.

    const Assignment& key(std::size_t index = 0) const { return *keys.at(index); }
    const ResolvedStore& store() const { return *stores.front(); }
    /// Each store's phrase, or "40 stores".
    std::string who() const;
    /// who(), to begin a sentence.
    std::string subject() const;
    /// The same for a sentence that goes on with "it" or "its": "Each of base 1 and base 2".
    std::string eachSubject() const;
};

struct Wording {
    Severity severity = Severity::Note;
    std::string title;
    std::string message;
    std::vector<std::string> missingKeys;
};

/// Collects what a rule sees store by store, and reports each cause once.
class Causes {
public:
    using Describe = std::function<Wording(const Cause&)>;
    using Mend = std::function<std::optional<Fix>(const Cause&)>;

    explicit Causes(const RuleContext& context) : m_resolution(context.resolution) {}

    /// The same keys and variant are the same cause. Null keys are left out; `store` may be null too.
    void add(const ResolvedStore* store, Assignments keys, int variant = 0);
    /// Everything added with one `root` and variant is one cause, which has all their keys.
    void addUnder(const Assignment* root, const ResolvedStore* store, const Assignments& keys, int variant = 0);

    /// One mistake that is repeated for many bases becomes one finding, worded for the first and fixing all.
    void report(std::vector<Finding>& findings, const Describe& describe, const Mend& mend = {}) const;

private:
    Cause& causeFor(Assignments identity, const ResolvedStore* store, int variant);
    std::string likenessOf(const Cause& cause) const;

    const Resolution& m_resolution;
    std::vector<Cause> m_causes;
    std::map<std::pair<Assignments, int>, std::size_t> m_indices;
};

/// In a sentence: "base_1.region", "the variable AWS_REGION", "the binding's region".
std::string named(const Assignment& assignment);
/// "a, b and c", by named().
std::string named(const Assignments& assignments);
/// The value in quotes, or "its value" where it is secret or long.
std::string quotedValue(const Assignment& assignment);
std::string capitalised(std::string text);
/// "an S3 store", "a local store".
std::string kindOfStore(Provider provider);
/// Whether the library is object_store, whose rules we know: S3, Azure and GCS, read by Lance or delta-rs.
bool followsObjectStore(const Resolution& resolution, const ResolvedStore& store);

} // namespace tablewright
