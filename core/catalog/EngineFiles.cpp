// SPDX-License-Identifier: MIT
#include "catalog/EngineFiles.h"

#include "common/Files.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <QDir>
#include <QFile>

#include <algorithm>

namespace tablewright {

const std::vector<std::string>& engineFolders()
{
    static const std::vector<std::string> folders = [] {
        std::vector<std::string> names;
        for (const QString& name : QDir(":/engines").entryList(QDir::Dirs, QDir::NoSort)) {
            names.push_back(name.toStdString());
        }
        std::ranges::sort(names);
        return names;
    }();
    return folders;
}

nlohmann::json readEngineFile(std::string_view folder, std::string_view file)
{
    const std::string path = fmt::format(":/engines/{}/{}", folder, file);
    return QFile::exists(QString::fromStdString(path)) ? nlohmann::json::parse(readFile(path, 1U << 20U))
                                                       : nlohmann::json::object();
}

std::optional<Version> readVersion(const nlohmann::json& entry, const char* member)
{
    const auto found = entry.find(member);
    return found == entry.end() ? std::nullopt : Version::parse(found->get<std::string>());
}

VersionSpan readVersionSpan(const nlohmann::json& entry)
{
    return {readVersion(entry, "since"), readVersion(entry, "until")};
}

} // namespace tablewright
