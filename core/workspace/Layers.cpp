// SPDX-License-Identifier: MIT
#include "workspace/Layers.h"

#include "common/Encoding.h"
#include "common/Files.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "workspace/Paths.h"

#include <fmt/core.h>

#include <algorithm>

#include <unistd.h>

namespace tablewright {
namespace {

constexpr std::string_view flagLayerName = "--set";
constexpr std::string_view processEnvironmentName = "--use-env";

using Pairs = std::vector<std::pair<std::string, std::string>>;

bool namesFile(std::string_view flag)
{
    return flag == "--file" || flag == "--base-file" || flag == "--vended" || flag == "--env-file" || flag == "--to";
}

std::optional<std::string> selectionAfter(const Arguments& arguments, std::size_t index)
{
    std::optional<std::string> selection;
    while (++index < arguments.given.size() && !namesFile(arguments.given[index].first)) {
        if (arguments.given[index].first == "--select") {
            if (selection) {
                throw Error("a file takes one --select; name the file again to take a second map from it");
            }
            selection = arguments.given[index].second;
        }
    }
    return selection;
}

void refuseAmbiguousFiles(const Arguments& arguments)
{
    bool sawFile = false;
    int piped = 0;
    for (const auto& [flag, value] : arguments.given) {
        sawFile = sawFile || namesFile(flag);
        if (flag == "--select" && !sawFile) {
            throw Error("--select goes after the file that it selects from");
        }
        if (namesFile(flag) && (value == "-" || value.ends_with("=-")) && ++piped > 1) {
            throw Error("standard input can be read only once");
        }
    }
}

Layer layerOfPairs(std::string_view name, const Pairs& pairs)
{
    const DocumentPtr document = Document::fromPairs(std::string(name), pairs);
    return {document, document};
}

std::optional<Layer> layerOfFlags(const Arguments& arguments, std::vector<std::string>& notices)
{
    Pairs pairs;
    std::vector<std::string> typed;
    for (const auto& [flag, text] : arguments.given) {
        if (flag == "--set") {
            typed.push_back(pairs.emplace_back(splitAssignment(text, flag, "KEY=VALUE")).first);
        } else if (flag == "--set-env") {
            const auto [key, variable] = splitAssignment(text, flag, "KEY=VARIABLE");
            const char* value = std::getenv(variable.c_str());
            if (value == nullptr) {
                // The name is not repeated: after a stray "$" it would be the secret itself.
                throw Error(fmt::format("--set-env {}: there is no such environment variable; give its name, not "
                                        "its value",
                                        key));
            }
            pairs.emplace_back(key, value);
        }
    }
    if (pairs.empty()) {
        return std::nullopt;
    }
    Layer layer = layerOfPairs(flagLayerName, pairs);
    for (const std::string& key : typed) {
        if (layer.document->find(key)->value.isSecret()) {
            notices.push_back(fmt::format("{} is a secret, and other users and the shell's history can see "
                                          "arguments; use --set-env or a file instead of --set",
                                          key));
        }
    }
    return layer;
}

std::vector<FileRequest> filesOfFlag(const Arguments& arguments, std::string_view flag, const std::string& folder)
{
    std::vector<FileRequest> files;
    for (std::size_t index = 0; index < arguments.given.size(); ++index) {
        if (arguments.given[index].first != flag) {
            continue;
        }
        std::string path = arguments.given[index].second;
        std::optional<BaseId> base;
        if (flag == "--base-file") {
            auto [id, file] = splitAssignment(path, flag, "ID=FILE");
            base = baseIdOf(id, flag);
            path = std::move(file);
        }
        files.push_back({pathFrom(folder, path), selectionAfter(arguments, index), base, flag == "--vended"});
    }
    return files;
}

} // namespace

Layer loadLayer(const std::string& path, std::optional<std::string> selection)
{
    return loadLayerFor(path, {std::move(selection)});
}

Layer loadLayerFor(const std::string& path, const DocumentRequest& request)
{
    const DocumentPtr document = loadDocument(path, request);
    return {document, document, isRegularFile(path) && path != "-" ? path : ""};
}

std::vector<Layer> loadFiles(const std::vector<FileRequest>& files, DocumentRequest request)
{
    std::vector<Layer> layers;
    for (const FileRequest& file : files) {
        request.selection = file.selection;
        Layer& layer = layers.emplace_back(loadLayerFor(file.path, request));
        layer.base = file.base;
        layer.vended = file.vended;
    }
    return layers;
}

std::vector<Layer> loadLayers(const Arguments& arguments, std::string_view flag, const std::string& folder)
{
    return loadFiles(filesOfFlag(arguments, flag, folder));
}

BaseId baseIdOf(std::string_view text, std::string_view flag)
{
    const auto id = parseInteger<BaseId>(text);
    if (!id) {
        throw Error(fmt::format("{} takes a base's id, such as 1, before the =", flag));
    }
    return *id;
}

void readOptionFlags(const Arguments& arguments, const std::string& folder, OpenRequest& request)
{
    refuseAmbiguousFiles(arguments);
    for (const char* flag : {"--file", "--base-file", "--vended"}) {
        std::ranges::move(filesOfFlag(arguments, flag, folder), std::back_inserter(request.files));
    }
    if (auto layer = layerOfFlags(arguments, request.notices)) {
        request.layers.push_back(std::move(*layer));
    }
    request.environmentFiles = filesOfFlag(arguments, "--env-file", folder);
    request.usesProcessEnvironment = arguments.has("--use-env");
}

std::optional<Layer> loadEnvironment(const OpenRequest& request)
{
    const std::vector<Layer> files = loadFiles(request.environmentFiles, {.asEnvironment = true});
    const bool ownEnvironment = request.usesProcessEnvironment;
    if (!ownEnvironment && files.size() < 2) {
        return files.empty() ? std::nullopt : std::optional(files.front());
    }
    Pairs pairs;
    for (char** variable = environ; ownEnvironment && *variable != nullptr; ++variable) {
        const std::string_view text = *variable;
        const std::size_t equals = text.find('=');
        const std::string_view name = text.substr(0, equals);
        const bool wrapsOptions = name == "storage_options" || name == "storageOptions";
        if (equals != std::string_view::npos && validUtf8Length(text) == text.size() && !wrapsOptions) {
            pairs.emplace_back(name, text.substr(equals + 1));
        }
    }
    for (const Layer& file : files) {
        for (const Entry& entry : file.document->entries()) {
            pairs.emplace_back(entry.key, entry.value.reveal());
        }
    }
    return layerOfPairs(ownEnvironment ? processEnvironmentName : "--env-file", pairs);
}

bool isFlagLayer(const Layer& layer)
{
    return layer.path.empty() && layer.document->name() == flagLayerName;
}

bool isProcessEnvironment(const Layer& layer)
{
    return layer.path.empty() && layer.document->name() == processEnvironmentName;
}

} // namespace tablewright
