// SPDX-License-Identifier: MIT
#include "paths/LancePreview.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "engines/writing/Dice.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace tablewright {
namespace {

std::string primaryRoot(const Inputs& inputs)
{
    const std::string branchFolder = inputs.table->branch ? "tree/" + *inputs.table->branch : "";
    const bool inBranch = branchFolder.empty() || contains(inputs.location + '/', '/' + branchFolder + '/');
    return inBranch ? inputs.location : joinPath(inputs.location, branchFolder);
}

std::string lanceDataFileName(const Uuid& uuid)
{
    return fmt::format("{:08b}{:08b}{:08b}{}.lance", uuid.bytes[0], uuid.bytes[1], uuid.bytes[2],
                       replaceAll(uuid.text(), "-", "").substr(6));
}

/// Null for the primary store. Names and paths are compared exactly, as Lance does.
const Base* findTarget(const std::vector<Base>& bases, const std::string& location, const std::string& target)
{
    if (target == "primary") {
        return nullptr;
    }
    auto found = std::ranges::find(bases, parseInteger<BaseId>(target), &Base::id);
    if (found == bases.end()) {
        found =
            std::ranges::find_if(bases, [&](const Base& base) { return base.name == target || base.path == target; });
    }
    if (found != bases.end()) {
        return &*found;
    }
    if (target == "0" || target == location) {
        return nullptr;
    }
    std::vector<std::string> names{"primary"};
    for (const Base& base : bases) {
        names.push_back(base.name.value_or(std::to_string(base.id)));
    }
    throw Error(fmt::format("the target \"{}\" is no base's id, exact name or exact path; there are {}",
                            printable(redact(target)), printable(listInWords(names, 8))));
}

bool isEscapedByOldLance(unsigned char byte)
{
    return byte == ' ' || byte >= 0x80;
}

std::string describeTarget(const Base* base, const WriteRequest& request)
{
    if (!base) {
        return request.targets.empty() ? "Without a target, data goes to the primary store's data/ folder."
                                       : "The primary store keeps data in its data/ folder.";
    }
    return fmt::format("Base {} is {}.", base->id,
                       base->datasetRoot ? "a dataset root, so data goes to its data/ folder"
                                         : "a plain folder, so data goes straight into it");
}

/// What the files of one target have in common; `uri` is the store's root.
WritePreview previewTarget(const Inputs& inputs, const Engine& writer, const Base* base, const WriteRequest& request)
{
    const bool old = !writer.has("primary-as-target");
    WritePreview preview{.writer = writer,
                         .store = base ? StoreId{base->id} : StoreId{},
                         .directory = !base || base->datasetRoot ? "data/" : "",
                         .uri = redact(base ? base->path : primaryRoot(inputs)),
                         .reason = describeTarget(base, request)};
    if (!base && old && !request.targets.empty()) {
        preview.error = writer.writerTitle() + " does not accept the primary store as a target.";
    }
    if (base && base->planned) {
        preview.warnings.push_back(
            fmt::format("Base {} is only planned; register it before a write targets it.", base->id));
    }
    const std::string escaped = percentEncode(preview.uri, isEscapedByOldLance);
    if (base && !Uri::parse(preview.uri).isLocal() && escaped != preview.uri) {
        preview.warnings.emplace_back(
            "The base's path has a space or a non-ASCII character. Lance 0.38.3 percent-encodes "
            "it and newer releases do not, so neither finds the other's files.");
        preview.uri = old ? escaped : preview.uri;
    }
    return preview;
}

std::string manifestFileName(const Table& table, std::uint64_t version)
{
    return table.invertedManifestNames
               ? fmt::format("{:020}.manifest", std::numeric_limits<std::uint64_t>::max() - version)
               : fmt::format("{}.manifest", version);
}

/// The path of `inner` below `outer`, where both lie in one store.
std::optional<std::string> pathBelow(const Uri& outer, const Uri& inner)
{
    const bool sameStore = (outer.isLocal() ? inner.isLocal() : outer.scheme == inner.scheme) &&
                           outer.userInfo == inner.userInfo && outer.host == inner.host;
    const std::string folder = outer.path.ends_with('/') ? outer.path : outer.path + '/';
    if (!sameStore || inner.path.size() <= folder.size() || !inner.path.starts_with(folder)) {
        return std::nullopt;
    }
    return inner.path.substr(folder.size());
}

} // namespace

std::vector<WritePreview> previewLanceWrite(const Inputs& inputs, const Engine& writer, const WriteRequest& request)
{
    if (request.kind != FileKind::Data || !request.values.empty()) {
        throw Error("a Lance dataset has no partition values, change data or deletion vectors");
    }
    const std::vector<Base> bases = inputs.bases();
    std::vector<WritePreview> turns;
    for (const std::string& target : request.targets.empty() ? std::vector<std::string>{"primary"} : request.targets) {
        turns.push_back(previewTarget(inputs, writer, findTarget(bases, inputs.location, target), request));
    }
    if (const auto refused =
            std::ranges::find_if(turns, [](const WritePreview& turn) { return turn.error.has_value(); });
        refused != turns.end()) {
        return {{.writer = writer, .reason = *refused->error, .error = refused->error}};
    }

    Dice names(request.seed, "lance names");
    std::vector<WritePreview> previews;
    for (std::size_t i = 0; i < request.count; ++i) {
        WritePreview& preview = previews.emplace_back(turns[i % turns.size()]);
        preview.addPath = preview.file = lanceDataFileName(names.uuid());
        preview.uri = joinPath(preview.uri, preview.directory + preview.file);
    }
    return previews;
}

std::string storeRoot(const Inputs& inputs, StoreId store)
{
    for (const std::vector<Base>* bases : {&inputs.table->bases, &inputs.plannedBases}) {
        if (const auto found = std::ranges::find(*bases, store.base, &Base::id); found != bases->end()) {
            return redact(found->path);
        }
    }
    return redact(primaryRoot(inputs));
}

std::vector<CompanionFile> companionFiles(const Inputs& inputs, const WritePreview& dataFile, std::uint64_t seed)
{
    const Table& table = *inputs.table;
    const std::uint64_t read = table.isNew ? 0 : table.version;
    Dice dice(seed, "lance companions");
    std::vector<CompanionFile> files{
        {"manifest",
         "Manifest",
         {},
         "_versions/" + manifestFileName(table, read + 1),
         "Every commit goes to the primary store."},
        {"transaction",
         "Transaction",
         {},
         fmt::format("_transactions/{}-{}.txn", read, dice.uuid().text()),
         "Written beside each manifest."},
        {"deletion",
         "Deletions",
         {},
         fmt::format("_deletions/0-{}-{}.arrow", read, dice.next()),
         "Also for rows that a base holds."},
        {"index", "Indices", {}, "_indices/" + dice.uuid().text() + '/', "Also for rows that a base holds."},
        {"compaction",
         "Compaction",
         {},
         "data/" + lanceDataFileName(dice.uuid()),
         "By default it moves every base's rows here, as do updates; added columns land here too."}};
    if (dataFile.hasPath()) {
        const std::string stem = dataFile.file.substr(0, dataFile.file.rfind('.'));
        files.push_back({"blob", "Blob sidecar", dataFile.store,
                         fmt::format("{}{}/{:0<32}.blob", dataFile.directory, stem, 1), "It follows its data file."});
    }
    return files;
}

BlobHome locateBlob(const Inputs& inputs, std::string_view uri)
{
    const Uri blob = Uri::parse(uri);
    BlobHome home;
    std::string root;
    for (const Base& base : inputs.bases()) {
        const std::optional<std::string> below = pathBelow(Uri::parse(base.path), blob);
        if (below && base.datasetRoot) {
            root = fmt::format(" Base {} holds it, but a dataset root does not count.", base.id);
        } else if (below && (!home.store || below->size() < home.relativePath.size())) {
            home = {StoreId{base.id}, *below};
        }
    }
    home.relativePath = redact(home.relativePath);
    home.reason = home.store
                      ? fmt::format("Base {} has the longest matching path, so the blob is stored relative to it and "
                                    "read with its options.",
                                    home.store->text())
                      : "No plain base holds this URI, so the write fails unless "
                        "allow_external_blob_outside_bases is set." +
                            root;
    return home;
}

} // namespace tablewright
