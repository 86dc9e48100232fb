// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"
#include "engines/writing/FileKind.h"
#include "engines/writing/PartitionValue.h"
#include "engines/writing/SeededRandom.h"

#include <memory>

namespace tablewright {

inline constexpr std::string_view alphanumericPrefix = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
inline constexpr std::string_view hiveNullFolder = "__HIVE_DEFAULT_PARTITION__";

/// A Delta table as a writer finds it.
struct DeltaState {
    const Table& table;
    Properties properties = table.properties;

    bool isPartitioned() const { return !table.partitionColumns.empty(); }
    bool isOn(std::string_view key, Dialect dialect) const;
    /// Whether the property asks for column mapping, whatever the protocol says.
    bool asksForMapping(Dialect dialect) const;
    bool protocolAllowsMapping() const;
    /// The stored text of a property, quoted for a sentence.
    std::string quoted(std::string_view key) const;
};

/// Where one writer puts one kind of file.
struct Placement {
    enum class Layout {
        Hive, ///< A folder for each partition column; the root where there is none.
        Prefix,
        Root,
        NoFile ///< It writes no file of this kind.
    };

    Layout layout = Layout::Hive;
    std::string parent;        ///< Above the layout's folders: "_change_data/".
    std::string_view alphabet; ///< Of the prefix.
    std::uint64_t prefixLength = 0;
    bool mapped = false; ///< Columns go by their physical names.
    std::string reason;
    std::vector<std::string> warnings;
    std::optional<std::string> error;

    static Placement failure(std::string why);
    static Placement noFile(std::string why);
    /// Each completes the reason, which starts with `cause`.
    void usePrefix(std::string_view characters, std::uint64_t length, std::string_view cause, const DeltaState& state);
    void useHive(std::string_view cause, const DeltaState& state);
};

/// One partition value in one writer's spelling.
struct SpelledValue {
    std::string folderText; ///< Before it is escaped.
    std::optional<std::string> recorded;
    std::string warning;
    std::string error;
};

/// The rules by which one version of one library names and places a Delta table's files.
class DeltaWriter {
public:
    virtual ~DeltaWriter() = default;

    virtual Placement place(const DeltaState& state, FileKind kind) const = 0;
    virtual SpelledValue spell(const PartitionValue& value, const std::string& timeZone) const = 0;
    /// The first escaping step: one partition folder's name as it is stored.
    virtual std::string folderName(std::string_view column, std::string_view text) const = 0;
    /// The second: a stored path as the log has it.
    virtual std::string loggedPath(std::string_view path) const = 0;
    /// A data or change-data file's name.
    virtual std::string fileName(FileKind kind, bool partitioned, std::size_t task, const Uuid& uuid) const = 0;
};

std::unique_ptr<DeltaWriter> makeDeltaWriter(const Engine& id);
/// DeltaWriter::place(), or a failure where the writer refuses the table's protocol.
Placement placementOf(const Engine& writer, const DeltaState& state, FileKind kind);

/// The source of a writer's prefixes, one for each file.
SeededRandom randomPrefixesOf(const Engine& writer, std::uint64_t seed);

// What several writers have in common.

/// "name=value", both escaped as Hive does.
std::string hiveFolderName(std::string_view column, std::string_view text);
/// The ASCII characters that a URI's path cannot hold, and the percent sign.
bool isEscapedInLog(unsigned char byte);
/// The kernel's spelling of a value; the other writers depart from it in places.
SpelledValue usualSpelling(const PartitionValue& value);
/// For a table whose property asks for column mapping without the protocol's support.
std::string halfMappedWarning();

} // namespace tablewright
