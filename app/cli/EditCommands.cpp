// SPDX-License-Identifier: MIT
#include "cli/Command.h"

#include "catalog/Secrecy.h"
#include "common/Files.h"
#include "jobs/Documents.h"
#include "jobs/JobEngine.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

Layer loadForEditing(const Arguments& arguments)
{
    const std::string path = *arguments.value("FILE");
    if (path == "-") {
        throw Error("standard input cannot be edited; name a file");
    }
    if (isWorkspacePath(path)) {
        throw Error({path}, "is a workspace; name one of the option files that it lists");
    }
    return loadLayer(path, arguments.value("--select"));
}

/// Where another writer came first, the edit is made again on what that one left.
Layer withEditSaved(Layer layer, const KeyEdit& edit)
{
    for (int attemptsLeft = 100;; layer = loadLayer(layer.path, layer.document->selection())) {
        try {
            layer.document = layer.document->edited({edit});
            saveLayer(layer);
            return layer;
        } catch (const ChangedOnDisk&) {
            if (--attemptsLeft == 0) {
                throw;
            }
        }
    }
}

Answer saveEdit(Invocation& invocation, Layer layer, const KeyEdit& edit)
{
    layer = withEditSaved(std::move(layer), edit);
    const bool changed = layer.isModified();

    // A Spark job's key may have been given with its prefix, and any job's literal may stand in another file.
    const Job* job = jobOfDocument(*layer.saved);
    const std::string key = job != nullptr ? flatKeyOf(*job, edit.key) : edit.key;
    const Entry* before = layer.saved->find(key);
    const Entry* after = layer.document->find(key);
    Origin place{layer.path, after != nullptr ? after->line : 0};
    if (const JobOption* option = optionOfDocument(after != nullptr ? *layer.document : *layer.saved, key)) {
        place = (after != nullptr && option->literal ? option->literal : option->place()).origin();
    }
    const auto shown = [&](const Entry* entry) {
        return entry != nullptr ? Json(invocation.show(entry->value)) : Json();
    };
    if (invocation.wantsJson()) {
        invocation.json({{"file", place.file},
                         {"key", edit.key},
                         {"before", shown(before)},
                         {"after", shown(after)},
                         {"line", after != nullptr ? Json(place.line) : Json()},
                         {"changed", changed}});
    } else if (after == nullptr) {
        invocation.line(fmt::format("{}: removed {}", place.file, edit.key));
    } else {
        const std::string was = before != nullptr && changed ? invocation.show(before->value) : "";
        invocation.line(fmt::format("{}:{}: {} is {} {}{}", place.file, place.line, edit.key,
                                    changed ? "now" : "already",
                                    after->value.empty() ? "empty" : invocation.show(after->value),
                                    was.empty() ? "" : " (it was " + was + ')'));
    }
    return Answer::Yes;
}

/// The line end that echo and password managers add is not a part of the value.
std::string valueFromStandardInput()
{
    std::string value = readFile("-", maxOptionFileBytes);
    if (value.empty()) {
        throw Error({"standard input"}, "is empty; to set an empty value, give \"\" as VALUE");
    }
    value.resize(value.size() - (value.ends_with("\r\n") ? 2 : value.ends_with('\n') ? 1 : 0));
    return value;
}

Answer runSet(Invocation& invocation)
{
    const Arguments& arguments = invocation.arguments();
    const std::string key = *arguments.value("KEY");
    if (arguments.has("VALUE") == arguments.has("--stdin")) {
        throw Error("give KEY and VALUE as two arguments, or KEY and --stdin");
    }
    if (key.empty()) {
        throw Error("KEY is empty");
    }
    const Layer layer = loadForEditing(arguments);
    const std::string value = arguments.has("--stdin") ? valueFromStandardInput() : *arguments.value("VALUE");
    if (arguments.has("VALUE") && classifyValue(key, value).isSecret()) {
        invocation.warn(key + " is a secret, and other users and the shell's history can see arguments; use --stdin");
    }
    return saveEdit(invocation, layer, KeyEdit::set(key, value));
}

Answer runUnset(Invocation& invocation)
{
    const std::string key = *invocation.arguments().value("KEY");
    const Layer layer = loadForEditing(invocation.arguments());
    const Document& document = *layer.document;

    if (document.find(key) == nullptr && !document.holdsNull(key) && optionOfDocument(document, key) == nullptr) {
        std::vector<std::string> keys;
        std::ranges::transform(document.entries(), std::back_inserter(keys), &Entry::key);
        throw Error({document.name()}, "has no key " + key + suggestion(key, keys));
    }
    return saveEdit(invocation, layer, KeyEdit::unset(key));
}

std::vector<Flag> editFlags()
{
    return {{.names = "FILE",
             .help = "A JSON, YAML, TOML, .env, Java properties or Spark file, or a job's source",
             .required = true},
            {.names = "KEY", .help = "The key, as `tablewright options` prints it", .required = true},
            {"--select", "NAME", "The catalog, document, job, service or dotted path to edit"}};
}

const Registration setCommand([] {
    std::vector<Flag> flags = editFlags();
    flags.push_back({"VALUE", "", "The new text; put -- before one that starts with a dash"});
    flags.push_back({"--stdin", "", "Read the value from standard input, without its last line end"});
    return Command{
        .name = "set",
        .summary = "Change or add one entry of an option file",
        .details = "Changes one entry, or adds it beside the other keys of its base, or the shared ones. Every other "
                   "byte stays as it was: "
                   "comments, order, encoding and line ends. The file keeps its owner, permissions and links, and no "
                   "edit is lost when several run at once.",
        .examples = {"tablewright set prod.yaml base_2.aws_region eu-west-1",
                     "pass show lake/hot | tablewright set prod.yaml base_1.aws_secret_access_key --stdin"},
        .flags = std::move(flags),
        .run = runSet,
    };
});

const Registration unsetCommand([] {
    return Command{
        .name = "unset",
        .summary = "Remove one entry of an option file",
        .details = "Removes one entry, with any earlier duplicates that it hid. Every other byte stays as it was. "
                   "Exits with 2 if the file has no such key.",
        .examples = {"tablewright unset prod.yaml aws_session_token"},
        .flags = editFlags(),
        .run = runUnset,
    };
});

} // namespace
} // namespace tablewright::cli
