// SPDX-License-Identifier: MIT
#pragma once

#include "options/Document.h"
#include "options/Tree.h"

namespace tablewright {

/// How a form writes what an edit adds.
struct Syntax {
    std::string (*key)(std::string_view name);
    /// `like` is the whole member that it replaces or will stand beside, and may be empty.
    std::string (*value)(std::string_view text, std::string_view like);
    std::string_view separator;
    std::string_view comment;   ///< What starts a comment after a value; empty if nothing can.
    std::string_view emptyMap;  ///< What a map without braces needs once it has no members.
    bool breaksBraces = false;  ///< Members put into empty braces get a line each.
    bool onlyVariables = false; ///< A shell runs the file, and stops at a name that no variable can have.
};

using Selection = std::optional<std::string>;

/// What a form's reader makes of a text.
struct Reading {
    Reading(const SourceText& source, std::string_view formTitle, const Syntax* formSyntax)
        : title(formTitle), syntax(formSyntax), tree(source)
    {
    }

    std::string_view title;
    const Syntax* syntax; ///< Null where the form is not written back.
    Tree tree;
    const Node* options = nullptr; ///< The map that holds the options.
    std::vector<Problem> problems;
    std::string location;
    bool quotesAreData = false; ///< So that quotes round a value are probably a mistake.
    bool confidential = false;  ///< Its values are secrets unless their keys say otherwise.
};

/// The index of the selected name, or of the only one. Throws ChoiceNeeded, or Error where the selection is unknown.
std::size_t choose(const SourceText& source, const Selection& selection, const std::string& noun,
                   const std::vector<std::string>& names);
/// Throws an Error if there is a selection, since the text offers none.
void refuseSelection(const SourceText& source, const Selection& selection);

inline bool isOptionsMember(std::string_view key)
{
    return key == "storage_options" || key == "storageOptions";
}

/// Finds the options among the documents of a nested form: a storage_options member, a Kubernetes object's data,
/// AWS credentials or the whole map.
void locateOptions(const SourceText& source, const Selection& selection, const std::vector<const Node*>& documents,
                   Reading& reading);

// Each throws Error, or ChoiceNeeded.
using Reader = Reading (*)(const SourceText& source, const Selection& selection);
Reading readJson(const SourceText& source, const Selection& selection);
Reading readYaml(const SourceText& source, const Selection& selection);
Reading readToml(const SourceText& source, const Selection& selection);
Reading readPython(const SourceText& source, const Selection& selection);
Reading readDotenv(const SourceText& source, const Selection& selection);
Reading readShellScript(const SourceText& source, const Selection& selection);
Reading readJavaProperties(const SourceText& source, const Selection& selection);
Reading readSparkDefaults(const SourceText& source, const Selection& selection);
Reading readAwsProfiles(const SourceText& source, const Selection& selection);
Reading readConnectionString(const SourceText& source, const Selection& selection);
/// With the reader that its name and its content call for.
Reading readAnyForm(const SourceText& source, const Selection& selection);

/// A text without options in the form that the name's extension promises; nothing unless that form is written back.
std::optional<std::string> blankTextFor(std::string_view name);

/// JSON with comments and trailing commas, whatever it holds. Throws Error.
const Node& parseJsonTree(const SourceText& source, Tree& tree);
/// The documents that are not empty, or else one empty map. Throws Error.
std::vector<const Node*> parseYamlTree(const SourceText& source, Tree& tree);
const Node& parseTomlTree(const SourceText& source, Tree& tree);
bool isConnectionString(std::string_view line);

} // namespace tablewright
