// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/SourceFile.h"
#include "options/Code.h"

#include <optional>

namespace tablewright {

class Repository;

/// How text is quoted where an option is written.
enum class Notation {
    Fixed, ///< It cannot be patched.
    Python,
    Script,
    Jvm,
    Shell,
    Yaml,
    Toml,
    Properties,
    Xml,
    Bare ///< Within a YAML scalar, as in Compose's NAME=VALUE.
};

/// One place at which a key is given a value.
struct OptionSite {
    SourcePlace key;
    Span value;
    Span entry; ///< What goes when the key is removed, and is copied for a new one.
    Notation notation = Notation::Fixed;
    bool commas = false;   ///< Commas stand between it and its neighbours.
    bool alsoRead = false; ///< The map also goes to a library that has names of its own, such as pandas.
    bool unread = false;   ///< Spark does not read this spelling here.

    bool operator==(const OptionSite& other) const { return key == other.key; }
};

struct JobOption {
    enum class Kind { Text, Boolean, Number, None, Collection, RunTime };

    std::string key; ///< As the job spells it.
    Kind kind = Kind::Text;
    std::string text;       ///< May be a secret. Of a run-time value, what is known of it, if anything is.
    std::string expression; ///< Of a value that is not a literal.
    bool secret = false;    ///< Made of a variable that is a secret, whatever the key.
    bool conditional = false;
    std::vector<OptionSite> sites; ///< Several where branches or callers differ.
    SourcePlace literal;           ///< The one literal that gives the value, which may stand apart from the key.
    bool literalShared = false;    ///< Other code reads that literal too.
    std::string section;           ///< The client's own grouping, such as Daft's "s3".
    std::vector<JobOption> nested; ///< Of a map within the map.
    std::vector<int> hiddenLines;  ///< Where the same literal map has the key too, and loses.

    bool isKnown() const { return kind == Kind::Text || kind == Kind::Boolean || kind == Kind::Number; }
    SourcePlace place() const { return sites.empty() ? SourcePlace{} : sites.front().key; }
};

/// One place at which code or a deployment file hands options to a Lance or Delta client.
struct Job {
    std::string name;      ///< "etl/load.py:41".
    std::string selection; ///< The name, with "#2" for the second job on a line.
    SourcePlace place;
    std::string client;
    std::string format;         ///< "lance" or "delta".
    std::optional<bool> writes; ///< Unknown where settings stand apart from the code that uses them.
    std::optional<std::string> uri;
    std::string uriPattern; ///< What is known of a URI that is not.
    std::vector<JobOption> options;
    bool openEnded = false;                 ///< More keys may come from something that cannot be read.
    std::vector<CodeBranch> branches;       ///< Empty where no key is conditional.
    std::vector<JobOption> variables;       ///< What the code puts into its own environment.
    SourcePlace emptyMap;                   ///< The braces that a first key would go into.
    std::string engine;                     ///< As --engine takes it, with a version where the repository pins one.
    Origin pin;                             ///< Where that version is pinned.
    std::vector<const SourceFile*> sources; ///< The modules that were followed to work it out.
    std::shared_ptr<Repository> files;      ///< Keeps its places alive.

    const std::string& path() const { return place.file->name(); }
    const JobOption* find(std::string_view key) const;
    /// Adds the option, or replaces the one with its key.
    void put(JobOption option);
};

struct SkippedFile {
    std::string file;
    std::string reason;
};

/// Whether it hands over any options, or else names a table in a store. A Spark job must also be about storage.
bool isWorthListing(const Job& job);
/// What is known of a text that may be either of two: their common start, as far as it names a scheme.
std::string commonPattern(std::string_view a, std::string_view b);
/// Makes the option one that has either value.
void mergeOption(JobOption& option, const JobOption& other);
/// Joins what two runs of one call pass: a key that one lacks is conditional, and a value that differs is unknown.
void mergeRun(Job& job, Job other);

} // namespace tablewright
