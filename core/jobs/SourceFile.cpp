// SPDX-License-Identifier: MIT
#include "jobs/SourceFile.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "options/Quoting.h"
#include "options/Reading.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

Language languageOfKernel(const Node& notebook)
{
    constexpr std::pair<std::string_view, std::string_view> places[] = {
        {"application/vnd.databricks.v1+notebook", "language"}, {"language_info", "name"}, {"kernelspec", "language"}};
    const Node* metadata = notebook.member("metadata");
    for (const auto& [section, key] : places) {
        const Node* holder = metadata != nullptr ? metadata->member(section) : nullptr;
        if (const std::string name = toLower(holder != nullptr ? holder->textOf(key) : ""); !name.empty()) {
            return contains(name, "py")                ? Language::Python
                   : name == "scala" || name == "java" ? Language::Jvm
                                                       : Language::Other;
        }
    }
    return Language::Python;
}

/// A magic on the first line may name another language: "%%sql" in Jupyter, "%sql" alone in Databricks.
Language languageOfCell(std::string_view text, Language kernel)
{
    text = trimmed(text);
    const std::string_view line = trimmed(text.substr(0, text.find('\n')));
    const std::string_view magic = line.starts_with("%%") ? line.substr(0, line.find(' ')) : line;
    const auto isOneOf = [magic](std::initializer_list<std::string_view> magics) {
        return std::ranges::count(magics, magic) > 0;
    };
    if (isOneOf({"%%pyspark", "%%local", "%python"})) {
        return Language::Python;
    }
    if (isOneOf({"%%scala", "%%spark", "%scala"})) {
        return Language::Jvm;
    }
    const bool foreign = magic.starts_with("%%") ? !isOneOf({"%%time", "%%timeit", "%%capture", "%%prun", "%%memit"})
                                                 : isOneOf({"%sql", "%r", "%md", "%sh", "%fs"});
    return foreign ? Language::Other : kernel;
}

} // namespace

Language languageOf(std::string_view path)
{
    using enum Language;
    constexpr std::pair<std::string_view, Language> extensions[] = {
        {".py", Python},      {".ipynb", Python},   {".ts", TypeScript},   {".mts", TypeScript},
        {".cts", TypeScript}, {".tsx", JavaScript}, {".js", JavaScript},   {".mjs", JavaScript},
        {".cjs", JavaScript}, {".jsx", JavaScript}, {".scala", Jvm},       {".sc", Jvm},
        {".java", Jvm},       {".sh", Shell},       {".bash", Shell},      {".yaml", Yaml},
        {".yml", Yaml},       {".xml", Xml},        {".conf", Properties}, {".properties", Properties},
    };
    const std::string name = toLower(fileName(path));
    for (const auto& [extension, language] : extensions) {
        if (name.ends_with(extension)) {
            return language;
        }
    }
    return Other;
}

SourceFile::SourceFile(std::string name, std::string bytes, Language language)
    : m_bytes(std::move(bytes)), m_language(language), m_stored(std::move(name), m_bytes)
{
    if (toLower(m_stored.name()).ends_with(".ipynb")) {
        readNotebook();
    }
}

void SourceFile::readNotebook()
{
    Tree tree(m_stored);
    const Node& notebook = parseJsonTree(m_stored, tree);
    const Node* cells = notebook.member("cells");
    if (cells == nullptr) {
        throw Error({name()}, "is not a notebook in format 4: it has no cells");
    }
    const Language kernel = languageOfKernel(notebook);
    std::string code;
    for (int number = 0; const Node* cell : cells->children) {
        ++number;
        const Node* source = cell->member("source");
        if (cell->textOf("cell_type") != "code" || source == nullptr) {
            continue;
        }
        const std::size_t begin = code.size();
        const bool isList = source->kind == Node::Kind::List;
        for (const Node* line : isList ? source->children : std::vector{source}) {
            if (line->kind == Node::Kind::String) {
                m_pieces.push_back({code.size(), {line->valueSpan.begin + 1, line->valueSpan.end - 1}, isList});
                code += line->text;
            }
        }
        code += '\n';
        m_cells.push_back({number, {begin, code.size()}, languageOfCell(std::string_view(code).substr(begin), kernel)});
    }
    // Every byte must keep its offset, so nothing may be left for SourceText to fold, strip or refuse.
    std::ranges::replace_if(
        code, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, ' ');
    m_code = std::make_unique<const SourceText>(name(), code);
    if (m_code->text() != code) {
        throw Error({name()}, "has a first cell that is not code");
    }
}

const SourceFile::Piece& SourceFile::pieceAt(std::size_t offset) const
{
    return *std::prev(std::upper_bound(m_pieces.begin() + 1, m_pieces.end(), offset,
                                       [](std::size_t at, const Piece& piece) { return at < piece.inCode; }));
}

std::size_t SourceFile::storedOffset(std::size_t offset) const
{
    if (m_pieces.empty()) {
        return offset;
    }
    const Piece& piece = pieceAt(offset);
    std::size_t at = piece.stored.begin;
    for (std::size_t done = piece.inCode; done < offset && at < piece.stored.end;) {
        const bool escape = m_stored.at(at) == '\\';
        std::string decoded;
        at += escape ? 2 : 1;
        if (escape && m_stored.at(at - 1) == 'u') {
            appendEscapedCodePoint(decoded, m_stored.text(), at, 4);
        }
        done += std::max<std::size_t>(decoded.size(), 1);
    }
    return at;
}

Origin SourceFile::originAt(std::size_t offset) const
{
    offset = std::min(storedOffset(offset), m_stored.text().size());
    const std::string_view before = m_stored.slice({m_stored.lineStart(offset), offset});
    const auto characters = std::ranges::count_if(before, [](char c) { return (c & 0xC0) != 0x80; });
    return {name(), m_stored.lineAt(offset), static_cast<int>(characters) + 1};
}

SourceFile::Cell SourceFile::cellAt(std::size_t offset) const
{
    const auto found = std::ranges::upper_bound(m_cells, offset, {}, [](const Cell& cell) { return cell.span.begin; });
    return found == m_cells.begin() ? Cell{0, {0, text().size()}, m_language} : *std::prev(found);
}

std::string SourceFile::labelAt(std::size_t offset) const
{
    const Cell cell = cellAt(offset);
    const int line = source().lineAt(offset) - source().lineAt(cell.span.begin) + 1;
    return cell.number > 0 ? fmt::format("{}:{}:{}", name(), cell.number, line) : fmt::format("{}:{}", name(), line);
}

std::string SourceFile::spliced(std::vector<Splice> splices) const
{
    for (Splice& splice : splices) {
        if (m_pieces.empty()) {
            break;
        }
        // Jupyter stores each line as a string of its own.
        const Piece& piece = pieceAt(splice.span.begin);
        const std::string_view lead = m_stored.slice({m_stored.lineStart(piece.stored.begin), piece.stored.begin});
        const std::string nextLine = !piece.inList           ? "\\n"
                                     : trimmed(lead) == "\"" ? "\\n\",\n" + std::string(lead)
                                                             : "\\n\", \"";
        std::vector<std::string> lines;
        for (const std::string_view line : split(splice.text, '\n')) {
            const std::string quoted = doubleQuoted(line);
            lines.push_back(quoted.substr(1, quoted.size() - 2));
        }
        // The line end after a cell is not stored, so removing up to it must not reach into the next cell.
        const std::size_t end = std::min(splice.span.end, cellAt(splice.span.begin).span.end - 1);
        splice = {{storedOffset(splice.span.begin), storedOffset(end)}, join(lines, nextLine)};
    }
    return m_stored.spliced(std::move(splices));
}

} // namespace tablewright
