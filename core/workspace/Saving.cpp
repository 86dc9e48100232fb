// SPDX-License-Identifier: MIT
#include "workspace/Workspace.h"

#include "common/Paths.h"
#include "common/Writing.h"
#include "options/Code.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

/// One text with the edits of two layers that were read from it.
DocumentPtr withEditsOf(const Layer& layer, const DocumentPtr& other)
{
    if (layer.document->bytes() == other->bytes()) {
        return other;
    }
    DocumentPtr both = layer.saved->reread(other->bytes())->edited(editsBetween(*layer.saved, *layer.document));
    for (const KeyEdit& edit : editsBetween(*other, *other->reread(both->bytes()))) {
        const Entry* before = layer.saved->find(edit.key);
        const Entry* theirs = other->find(edit.key);
        if (before == nullptr ? theirs != nullptr : theirs == nullptr || theirs->value != before->value) {
            throw Error({layer.path},
                        fmt::format("is loaded twice, with different edits to {}; nothing was written", edit.key));
        }
    }
    return both;
}

/// A job's edits may lie in the modules that it imports, and not in its own file at all.
void addWritesOf(const Layer& layer, std::vector<FileWrite>& writes)
{
    if (layer.document->bytes() != layer.saved->bytes()) {
        writes.push_back({.path = layer.path, .bytes = layer.document->bytes(), .basedOn = layer.saved->bytes()});
    }
    if (layer.document->code() == nullptr || layer.saved->code() == nullptr) {
        return;
    }
    // After an undo, a file that was saved with a patch must get its first text back.
    const PatchedFiles& saved = layer.saved->code()->patched;
    const PatchedFiles& now = layer.document->code()->patched;
    for (const PatchedFiles* files : {&now, &saved}) {
        for (const auto& [path, file] : *files) {
            const std::string& from = saved.contains(path) ? saved.at(path).bytes : file.asRead;
            const std::string& to = now.contains(path) ? now.at(path).bytes : file.asRead;
            if (from != to && (files == &now || !now.contains(path))) {
                writes.push_back({.path = path, .bytes = to, .basedOn = from});
            }
        }
    }
}

} // namespace

std::vector<std::string> inputFilesOf(const Workspace& workspace)
{
    const Inputs& inputs = workspace.inputs;
    std::vector<std::string> files = workspace.otherFiles;
    files.insert(files.end(), {workspace.path, inputs.environment ? inputs.environment->path : "",
                               inputs.bindings ? inputs.bindings->path : "",
                               workspace.address.inNamespace ? workspace.address.inNamespace->headerFile : ""});
    for (const Layer& layer : inputs.layers) {
        files.push_back(layer.path);
        if (const Code* code = layer.document->code()) {
            std::ranges::transform(code->origins, std::back_inserter(files),
                                   [](const auto& key) { return key.second.file; });
        }
    }
    return files;
}

std::vector<Layer> saveLayers(std::vector<Layer> layers)
{
    std::vector<Layer> files; // One for each file that changes, with the edits of all its layers.
    const auto fileOf = [&files](const Layer& layer) {
        return std::ranges::find_if(files, [&layer](const Layer& file) {
            return layer.saved && file.saved->bytes() == layer.saved->bytes() && isSameFile(file.path, layer.path);
        });
    };
    for (const Layer& layer : layers) {
        if (layer.path.empty() || !layer.saved) {
            throw Error({layer.document->name()}, "has no file to be saved to");
        }
        if (!layer.isModified()) {
            continue;
        }
        if (const auto file = fileOf(layer); file != files.end()) {
            file->document = withEditsOf(layer, file->document);
        } else {
            files.push_back(layer);
        }
    }
    std::vector<FileWrite> writes;
    writes.reserve(files.size());
    for (const Layer& file : files) {
        addWritesOf(file, writes);
    }
    for (Layer& layer : layers) {
        if (const auto file = fileOf(layer); file != files.end() && file->document != layer.document) {
            layer.document = layer.document->reread(file->document->bytes());
        }
        layer.saved = layer.document;
    }
    writeFiles(writes);
    return layers;
}

Layer saveLayer(const Layer& layer)
{
    return saveLayers({layer}).front();
}

Layer saveLayerAs(const Layer& layer, const std::string& path, const std::vector<std::string>& inputFiles)
{
    Layer saved = layer;
    saved.saved = saved.document = layer.document->renamed(path);
    saved.path = path;
    // Other sections and comments of the text can hold secrets that the map does not.
    const bool mayHoldSecret = saved.document->holdsSecret() || saved.document->selection();
    std::vector<std::string> others = inputFiles;
    std::erase(others, layer.path);
    writeFiles({{path, saved.document->bytes(), mayHoldSecret ? Access::OwnerOnly : Access::Keep}}, others);
    return saved;
}

void saveExport(const Workspace& workspace, const Export& exported, const std::string& path,
                const std::string& variablesPath)
{
    std::vector<FileWrite> writes{{path, exported.text, exported.holdsSecret ? Access::OwnerOnly : Access::Keep}};
    if (!variablesPath.empty()) {
        writes.push_back({variablesPath, exported.variablesFile, Access::OwnerOnly});
    }
    writeFiles(writes, inputFilesOf(workspace));
}

} // namespace tablewright
