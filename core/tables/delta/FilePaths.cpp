// SPDX-License-Identifier: MIT
#include "tables/delta/FilePaths.h"

#include "common/Encoding.h"
#include "common/Text.h"

#include <fmt/core.h>

namespace tablewright::delta {
namespace {

constexpr std::string_view z85Digits =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
constexpr std::size_t encodedUuidLength = 20;

std::string decodeUuid(std::string_view text)
{
    std::string uuid;
    for (; !text.empty(); text.remove_prefix(5)) {
        std::uint32_t word = 0;
        for (const char digit : text.substr(0, 5)) {
            word = word * 85 + static_cast<std::uint32_t>(z85Digits.find(digit));
        }
        uuid += fmt::format("{:08x}", word);
    }
    for (const std::size_t dash : {8, 13, 18, 23}) {
        uuid.insert(dash, 1, '-');
    }
    return uuid;
}

void visitLoggedPath(std::string_view logged, bool isData, const NeededFileVisitor& visit)
{
    const std::string decoded = contains(logged, "%") ? percentDecode(logged) : std::string();
    const std::string_view path = decoded.empty() ? logged : decoded;
    const std::size_t name = path.rfind('/') + 1;
    visit({path.substr(0, name), path.substr(name), isAbsoluteInLog(logged), isData});
}

} // namespace

bool isAbsoluteInLog(std::string_view path)
{
    // A column's name may hold a colon, but a scheme is followed by a slash.
    const std::string_view first = path.substr(0, path.find('/'));
    return path.starts_with('/') || (first.ends_with(':') && !contains(first, "="));
}

void visitNeededFiles(const FileAction& add, const NeededFileVisitor& visit)
{
    visitLoggedPath(add.path, true, visit);
    if (add.vectorId.empty()) {
        return;
    }
    const std::string_view stored = add.vectorPath();
    if (add.vectorId.starts_with('p')) {
        visitLoggedPath(stored, false, visit);
    } else if (add.vectorId.starts_with('u') && stored.size() >= encodedUuidLength) {
        const std::size_t prefix = stored.size() - encodedUuidLength;
        visit(
            {stored.substr(0, prefix), "deletion_vector_" + decodeUuid(stored.substr(prefix)) + ".bin", false, false});
    }
}

} // namespace tablewright::delta
