// SPDX-License-Identifier: MIT
#include "paths/Preview.h"

#include "common/Text.h"
#include "paths/DeltaPreview.h"
#include "paths/LancePreview.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::array<std::string_view, 3> fileKindNames{"data", "change-data", "deletion-vector"};

/// "4.0" is 4.0.0, and a suffix such as "-SNAPSHOT" is dropped.
std::optional<WriterId::Version> parseWriterVersion(std::string_view text)
{
    text.remove_prefix(text.starts_with('v') ? 1 : 0);
    const std::vector<std::string_view> parts = split(text.substr(0, text.find('-')), '.');
    WriterId::Version version{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::optional<int> number = parseInteger<int>(parts[i]);
        if (!number || i == version.size()) {
            return std::nullopt;
        }
        version[i] = *number;
    }
    return version;
}

std::string spellWriterVersion(const WriterId::Version& version)
{
    return fmt::format("{}.{}.{}", version[0], version[1], version[2]);
}

} // namespace

std::string_view fileKindName(FileKind kind)
{
    return fileKindNames.at(static_cast<std::size_t>(kind));
}

FileKind parseFileKind(std::string_view name)
{
    const auto* found = std::ranges::find(fileKindNames, name);
    if (found == fileKindNames.end()) {
        throw Error(
            fmt::format("\"{}\" is no kind of file; use data, change-data or deletion-vector", printable(name)));
    }
    return static_cast<FileKind>(found - fileKindNames.begin());
}

WriterId WriterId::parse(std::string_view text, Format format)
{
    const std::size_t at = text.find('@');
    WriterId writer{std::string(text.substr(0, at)), std::nullopt};
    const std::vector<WriterId> known = newest(format);
    if (std::ranges::find(known, writer) == known.end()) {
        throw Error(fmt::format("\"{}\" is no writer of this table; use {}", printable(writer.name),
                                format == Format::Lance ? "lance" : "spark, kernel or delta-rs"));
    }
    if (at != std::string_view::npos) {
        writer.version = parseWriterVersion(text.substr(at + 1));
        if (!writer.version) {
            throw Error(fmt::format("\"{}\" has no version after the @; write one as in {}", printable(text),
                                    writer.distinctVersions().back().text()));
        }
    }
    return writer;
}

std::vector<WriterId> WriterId::newest(Format format)
{
    if (format == Format::Lance) {
        return {{"lance"}};
    }
    return {{"spark"}, {"kernel"}, {"delta-rs"}};
}

std::vector<WriterId> WriterId::distinctVersions() const
{
    const auto at = [&](Version older) { return WriterId{name, older}; };
    if (name == "spark") {
        return {{name}, at({4, 0, 1}), at({3, 3, 3}), at({3, 3, 2}), at({3, 2, 1})};
    }
    if (name == "kernel") {
        return {{name}, at({0, 22, 1}), at({0, 21, 0})};
    }
    return {{name}, name == "lance" ? at({0, 38, 3}) : at({1, 5, 0})};
}

std::string WriterId::text() const
{
    return version ? name + '@' + spellWriterVersion(*version) : name;
}

std::string WriterId::title() const
{
    return std::string(writerTitle(name)) + (version ? ' ' + spellWriterVersion(*version) : "");
}

std::vector<WritePreview> previewWrite(const Inputs& inputs, const WriterId& writer, const WriteRequest& request)
{
    if (request.count == 0 || request.count > mostPreviewedFiles) {
        throw Error("a preview holds from 1 to " + counted(mostPreviewedFiles, "file"));
    }
    return inputs.table->format == Format::Lance ? previewLanceWrite(inputs, writer, request)
                                                 : previewDeltaWrite(inputs, writer, request);
}

Inputs withoutPropertyEdits(Inputs inputs)
{
    inputs.propertyEdits.clear();
    return inputs;
}

} // namespace tablewright
