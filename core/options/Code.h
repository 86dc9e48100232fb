// SPDX-License-Identifier: MIT
#pragma once

#include "options/Document.h"

#include <map>
#include <set>

namespace tablewright {

/// What stands for the unknown parts of a text that is partly known: "s3://${…}/orders".
constexpr std::string_view unknownPart = "${…}";

/// One way through the conditions under which code sets its keys.
struct CodeBranch {
    std::set<std::string> certain;  ///< The keys that are set whenever it is taken.
    std::set<std::string> possible; ///< Those, and as many others as can be set along with them.

    bool operator==(const CodeBranch&) const = default;
};

/// A key as the client hands it to the engine.
struct PassedKey {
    std::string key;  ///< As the document's entry has it.
    std::string name; ///< As the engine gets it.
    Value value;
    std::string pattern; ///< What is known of a value that is not.
    Origin origin;
};

/// A file beside a document's own, such as a module that its job imports, which edits have changed.
struct PatchedFile {
    std::string asRead;
    std::string bytes;
};

/// By path.
using PatchedFiles = std::map<std::string, PatchedFile>;

/// Makes edits in the code that a document was read from. Each call throws Error.
class CodeEditor {
public:
    virtual ~CodeEditor() = default;

    virtual DocumentPtr edited(const Document& document, const std::vector<KeyEdit>& edits) const = 0;
    virtual DocumentPtr reread(std::string name, std::string bytes) const = 0;
    /// Why the edits, although they can be made, might break something else; empty if they cannot.
    virtual std::string objectionTo(const Document& document, const std::vector<KeyEdit>& edits) const = 0;
};

/// A map that was worked out from source code or a deployment file, and what such a map has beyond its entries.
struct Code {
    std::string title;
    std::string location;
    std::string engine; ///< As --engine takes it; empty where no client is known.
    std::vector<Entry> entries;
    std::vector<Problem> problems;
    std::vector<PassedKey> passed; ///< Without the keys that the client keeps, and with those that it adds.
    std::map<std::string, Origin, std::less<>> origins; ///< Of every key, which need not be in the document's own file.
    std::map<std::string, Origin, std::less<>> literals; ///< Where a key's value is written out, if it is.
    bool openEnded = false;                              ///< More keys may come from something that cannot be read.
    bool raises = false;              ///< A client is known to raise on a value that is not a string.
    std::vector<CodeBranch> branches; ///< Empty where no key is conditional.
    std::vector<std::pair<std::string, std::string>> variables; ///< What the code puts into its own environment.
    std::multimap<std::string, std::pair<std::string, std::string>>
        waivers; ///< By key, or "" for all: rule and reason.
    PatchedFiles patched;
    std::shared_ptr<const CodeEditor> editor;
};

/// The text is source code, which core/jobs reads.
class HoldsCode : public Error {
public:
    explicit HoldsCode(const std::string& file) : Error({file}, "is source code, not an option file") {}
};

} // namespace tablewright
