// SPDX-License-Identifier: MIT
#include "paths/LancePreview.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "engines/writing/SeededRandom.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace tablewright {
namespace {

/// Lance drops a URI's query, such as ?ddbTableName=, before it builds the store.
std::string withoutQuery(const std::string& uri)
{
    return contains(uri, "://") ? uri.substr(0, uri.find('?')) : uri;
}

std::string primaryRoot(const Inputs& inputs)
{
    const std::string branchFolder = inputs.table->branch ? "tree/" + *inputs.table->branch : "";
    const std::string location = withoutQuery(inputs.location);
    const bool inBranch = branchFolder.empty() || contains(location + '/', '/' + branchFolder + '/');
    return inBranch ? location : joinPath(location, branchFolder);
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

bool namesTargets(const WriteRequest& request)
{
    return !request.targets.empty() || request.allBases != WriteRequest::AllBases::No;
}

/// The bases that take turns, with null for the primary store.
std::vector<const Base*> targetsOf(const std::vector<Base>& bases, const std::string& location,
                                   const WriteRequest& request)
{
    std::vector<const Base*> targets;
    targets.reserve(request.targets.size() + bases.size() + 1);
    for (const std::string& target : request.targets) {
        targets.push_back(findTarget(bases, location, target));
    }
    if (!namesTargets(request) || request.allBases == WriteRequest::AllBases::WithPrimary) {
        targets.push_back(nullptr);
    }
    if (request.allBases != WriteRequest::AllBases::No) {
        // Lance then goes by id and takes 0 for the primary store, so a clone's source gets no file.
        std::ranges::transform(bases, std::back_inserter(targets),
                               [](const Base& base) { return base.id == 0 ? nullptr : &base; });
    }
    return targets;
}

std::optional<std::string> refusalOfTargets(const Engine& writer, const std::vector<const Base*>& targets,
                                            const WriteRequest& request)
{
    if (request.allBases != WriteRequest::AllBases::No && !writer.has("targets-all-bases")) {
        return writer.writerTitle() + " has no target_all_bases.";
    }
    if (request.allBases != WriteRequest::AllBases::No && !request.targets.empty()) {
        return "Lance takes either a list of targets or all bases, not both.";
    }
    if (targets.empty()) {
        return "The dataset has no bases, and the primary store is left out.";
    }
    if (!request.targets.empty() && std::ranges::count(targets, nullptr) > 0 && !writer.has("primary-as-target")) {
        return writer.writerTitle() + " does not accept the primary store as a target.";
    }
    return std::nullopt;
}

std::string describeTarget(const Base* base, const WriteRequest& request)
{
    if (!base) {
        return !namesTargets(request) ? "Without a target, data goes to the primary store's data/ folder."
                                      : "The primary store keeps data in its data/ folder.";
    }
    return fmt::format("Base {} is {}.", base->id,
                       base->datasetRoot ? "a dataset root, so data goes to its data/ folder"
                                         : "a plain folder, so data goes straight into it");
}

/// What the files of one target have in common; `uri` is the store's root.
WritePreview previewTarget(const Inputs& inputs, const Engine& writer, const Base* base, const WriteRequest& request)
{
    WritePreview preview{.writer = writer,
                         .store = base ? StoreId{base->id} : StoreId{},
                         .directory = !base || base->datasetRoot ? "data/" : "",
                         .uri = redact(base ? withoutQuery(base->path) : primaryRoot(inputs)),
                         .reason = describeTarget(base, request)};
    if (base && base->planned) {
        preview.warnings.push_back(
            fmt::format("Base {} is only planned; register it before a write targets it.", base->id));
    }
    const std::string escaped = percentEncode(preview.uri, isEscapedByOldLance);
    if (base && !Uri::parse(preview.uri).isLocal() && escaped != preview.uri) {
        preview.warnings.emplace_back(
            "The base's path has a space or a non-ASCII character. Lance 0.38.3 percent-encodes "
            "it and newer releases do not, so neither finds the other's files.");
        preview.uri = writer.has("escapes-base-paths") ? escaped : preview.uri;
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
    const std::vector<const Base*> targets = targetsOf(bases, inputs.location, request);
    if (const std::optional<std::string> refusal = refusalOfTargets(writer, targets, request)) {
        return {{.writer = writer, .reason = *refusal, .error = refusal}};
    }
    std::vector<WritePreview> turns;
    turns.reserve(targets.size());
    for (const Base* target : targets) {
        turns.push_back(previewTarget(inputs, writer, target, request));
    }

    SeededRandom names(request.seed, "lance names");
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
            return redact(withoutQuery(found->path));
        }
    }
    return redact(primaryRoot(inputs));
}

std::vector<CompanionFile> companionFiles(const Inputs& inputs, const WritePreview& dataFile, std::uint64_t seed)
{
    const Table& table = *inputs.table;
    const std::uint64_t read = table.isNew ? 0 : table.version;
    SeededRandom random(seed, "lance companions");
    std::vector<CompanionFile> files{
        {"manifest",
         "Manifest",
         {},
         "_versions/" + manifestFileName(table, read + 1),
         "Every commit goes to the primary store."},
        {"transaction",
         "Transaction",
         {},
         fmt::format("_transactions/{}-{}.txn", read, random.uuid().text()),
         "Written beside each manifest."},
        {"deletion",
         "Deletions",
         {},
         fmt::format("_deletions/0-{}-{}.arrow", read, random.next()),
         "Also for rows that a base holds."},
        {"index", "Indices", {}, "_indices/" + random.uuid().text() + '/', "Also for rows that a base holds."},
        {"compaction",
         "Compaction",
         {},
         "data/" + lanceDataFileName(random.uuid()),
         "By default it moves every base's rows here, as do updates; added columns land here too."}};
    if (dataFile.hasPath()) {
        const bool takesTargets = dataFile.writer.has("targets-all-bases");
        files.push_back({"merge-insert", "Merge-insert", takesTargets ? dataFile.store : StoreId{},
                         (takesTargets ? dataFile.directory : "data/") + lanceDataFileName(random.uuid()),
                         takesTargets
                             ? "It starts with its own first target. Without one it writes to the primary store."
                             : "This release takes no targets for it, whichever base holds the rows."});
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
