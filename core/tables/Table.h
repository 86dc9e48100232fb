// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/PropertyCatalog.h"
#include "common/StoreId.h"
#include "common/Time.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace tablewright {

enum class Format { Lance, Delta };

/// In flags and JSON: "lance", "delta".
inline std::string_view formatName(Format format)
{
    return format == Format::Lance ? "lance" : "delta";
}

struct Base {
    BaseId id = 0;
    std::optional<std::string> name;
    std::string path;
    bool datasetRoot = false;
    bool planned = false; ///< Not in the manifest yet, so its id is provisional.

    bool operator==(const Base&) const = default;
};

/// A top-level column.
struct Column {
    std::string name;
    std::string type;         ///< In the format's own words: "decimal(10,2)", "timestamp:us:UTC".
    std::string physicalName; ///< Delta's mapped name; empty without one.

    bool operator==(const Column&) const = default;
};

/// From these versions on, a Delta protocol lists its features by name.
inline constexpr int featureReaderVersion = 3;
inline constexpr int featureWriterVersion = 7;

struct Protocol {
    int minReaderVersion = 1;
    int minWriterVersion = 2;
    std::vector<std::string> readerFeatures; ///< Sorted.
    std::vector<std::string> writerFeatures; ///< Sorted.
    /// A list, even an empty one, stands beside a version that has none, or is missing beside one that has.
    bool listsMismatch = false;

    bool operator==(const Protocol&) const = default;
};

/// What a Lance manifest asks of its clients.
struct LanceProtocol {
    std::uint64_t readerFlags = 0;
    std::uint64_t writerFlags = 0;
    std::string fileVersion; ///< Of the data files: "2.1". Empty where the manifest does not say.

    bool operator==(const LanceProtocol&) const = default;
};

/// What a commit says about itself. Writers may leave out any of it.
struct CommitInfo {
    std::uint64_t version = 0;
    std::optional<Millis> timestamp; ///< Delta's in-commit timestamp where there is one.
    std::string operation;           ///< Delta only: "WRITE".
    std::string engine;              ///< As the writer names itself: "delta-rs:py-1.5.0", "lance 0.38.3".
};

struct Tag {
    std::string name;
    std::uint64_t version = 0;
    std::optional<std::string> branch;
};

/// One version of a table's configuration. It never changes once read.
struct Table {
    Format format = Format::Lance;
    std::string location; ///< Where it was read from; see Inputs::location for where it lives.
    std::uint64_t version = 0;
    bool isNew = false; ///< Described by flags, not read: its protocol supports whatever its properties need.
    std::vector<Column> columns;
    Properties properties;
    std::vector<std::string> warnings; ///< Damage and unknown features that the reader went past.

    // Lance
    std::vector<Base> bases; ///< By id.
    std::optional<std::string> branch;
    std::vector<Tag> tags;
    std::vector<std::string> branches;
    bool invertedManifestNames = true; ///< The V2 naming.
    LanceProtocol lanceProtocol;
    CommitInfo commit; ///< Of this version. Delta's are read on demand, by TableSource::recentCommits().

    // Delta
    std::vector<std::string> partitionColumns;
    Protocol protocol;
    /// The table features that some column uses, at any depth: "generatedColumns", "timestampNtz".
    std::set<std::string, std::less<>> columnFeatures;
};

} // namespace tablewright
