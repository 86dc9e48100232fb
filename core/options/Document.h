// SPDX-License-Identifier: MIT
#pragma once

#include "common/Error.h"
#include "common/Secret.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

/// The form of a saved describe-table reply, whose credentials Lance reads in the vended order.
constexpr std::string_view namespaceReplyTitle = "Namespace reply";

constexpr std::size_t maxOptionFileBytes = std::size_t{16} << 20;

/// One key of a document's flat map.
struct Entry {
    std::string key;
    Value value;
    int line = 0;
};

/// Something odd that did not stop a document from loading. The message holds no value.
struct Problem {
    enum class Kind {
        Null,        ///< Left out of the map.
        NotAString,  ///< A boolean or a number that the bindings would refuse.
        Duplicate,   ///< The last one is kept.
        Reference,   ///< ${X} or $(x), kept as text.
        StrayText,   ///< Quotes or a line end that are part of the value.
        Comment,     ///< What looks like one, in a form where it is part of the value.
        ForeignName, ///< A Hadoop name.
        NoOptions,
        PassedOver, ///< It may be meant as an option, and is not in the map.
        Unquoted,   ///< A shell would cut the value short.
    };

    Kind kind = Kind::Null;
    std::string key;
    int line = 0;
    std::string message;
    std::string file; ///< Where it is not the document's own, as in a module that a job imports.
};

/// The text holds several maps, and nothing says which is meant.
class ChoiceNeeded : public Error {
public:
    ChoiceNeeded(const std::string& file, std::string noun, std::vector<std::string> choices);

    /// "profile", "catalog", "document" or "section".
    const std::string& noun() const { return m_noun; }
    const std::vector<std::string>& choices() const { return m_choices; }

private:
    std::string m_noun;
    std::vector<std::string> m_choices;
};

/// Sets, removes or renames one key of a flat map.
struct KeyEdit {
    enum class Kind { Set, Unset, Rename };

    Kind kind = Kind::Set;
    std::string key;
    std::string text; ///< The new value, which may be a secret, or the new key.

    static KeyEdit set(std::string key, std::string value) { return {Kind::Set, std::move(key), std::move(value)}; }
    static KeyEdit unset(std::string key) { return {Kind::Unset, std::move(key), {}}; }
    static KeyEdit rename(std::string key, std::string to) { return {Kind::Rename, std::move(key), std::move(to)}; }
    bool operator==(const KeyEdit&) const = default;
};

struct Code;
class Document;
using DocumentPtr = std::shared_ptr<const Document>;

/// An option file's bytes and the flat map in them. Immutable: an edit makes another document.
class Document {
public:
    /// `name` is what origins and errors call it; the form of its extension is tried first. Throws Error, or
    /// ChoiceNeeded.
    static DocumentPtr parse(std::string name, std::string bytes, std::optional<std::string> selection = {});
    /// Reads a file, or standard input for "-", and parses it.
    static DocumentPtr load(const std::string& path, std::optional<std::string> selection = {});
    /// For a map that core/jobs has worked out. Its loadDocument() reads code as well as option files.
    static DocumentPtr fromCode(std::string name, std::string bytes, std::optional<std::string> selection, Code code);
    /// An editable JSON document with these keys and values.
    static DocumentPtr fromPairs(std::string name, const std::vector<std::pair<std::string, std::string>>& pairs);

    const std::string& name() const;
    const std::string& bytes() const;
    const std::optional<std::string>& selection() const;
    /// For people: "JSON", "Kubernetes Secret".
    std::string_view formTitle() const;
    /// In the order of the text, each key once.
    const std::vector<Entry>& entries() const;
    const Entry* find(std::string_view key) const;
    /// A null is not in the map, but it is in the file.
    bool holdsNull(std::string_view key) const;
    const std::vector<Problem>& problems() const;
    /// A table address that stood beside the options; empty without one.
    const std::string& suggestedLocation() const;

    /// Null for an option file.
    const Code* code() const;
    /// Whether it may have more keys than could be read.
    bool isOpenEnded() const;
    /// Whether both are the same text, in their own file and in any other that their code is written in.
    bool hasSameText(const Document& other) const;

    /// Whether edited() can write this form back.
    bool isEditable() const;
    /// Whether its form can have such a key; a shell script cannot have one with a dot.
    bool canHold(std::string_view key) const;
    /// Applies the edits in order and leaves every other byte as it was. A rename replaces an entry that has the
    /// new key. Removing or renaming a key also removes its nulls and shadowed duplicates, and does nothing where it
    /// is absent. The result is read back, and must hold exactly the intended map. Throws Error.
    DocumentPtr edited(const std::vector<KeyEdit>& edits) const;
    /// The same selection from other bytes of its file. Throws Error.
    DocumentPtr reread(std::string bytes) const;
    /// The same map under another name, in the same bytes unless the name's extension would make them read otherwise.
    DocumentPtr renamed(std::string name) const;
    bool holdsSecret() const;
    bool isNamespaceReply() const { return formTitle() == namespaceReplyTitle; }

private:
    struct Content;
    explicit Document(std::shared_ptr<const Content> content) : m_content(std::move(content)) {}

    std::shared_ptr<const Content> m_content;
};

/// The sets and removals that turn one map into the other.
std::vector<KeyEdit> editsBetween(const Document& from, const Document& to);

} // namespace tablewright
