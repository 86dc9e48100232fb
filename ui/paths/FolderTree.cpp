// SPDX-License-Identifier: MIT
#include "paths/FolderTree.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "widgets/Strings.h"

#include <map>

namespace tablewright {

FolderTree::FolderTree(QWidget* parent) : CellTable({{}}, parent)
{
    setRootIsDecorated(true);
    setIndentation(18);
}

void FolderTree::present(const std::vector<File>& files)
{
    clear();
    std::map<std::pair<QTreeWidgetItem*, std::string>, QTreeWidgetItem*> folders;
    const auto folder = [&](QTreeWidgetItem* parent, const std::string& name, Icon icon) {
        QTreeWidgetItem*& item = folders[{parent, name}];
        if (!item) {
            item = addRow({{shown(name), Tone::Plain, TextStyle::Code, icon, Tone::Muted}}, parent);
        }
        return item;
    };
    for (const File& file : files) {
        QTreeWidgetItem* parent =
            folder(nullptr, file.root, Uri::parse(file.root).isLocal() ? Icon::Disk : Icon::Cloud);
        const std::vector<std::string_view> segments = split(file.path, '/');
        for (std::size_t i = 0; i + 1 < segments.size(); ++i) {
            parent = folder(parent, std::string(segments[i]) + '/', Icon::Folder);
        }
        if (!segments.back().empty()) {
            addRow({{shown(segments.back()), Tone::Muted, TextStyle::Code, Icon::File}}, parent);
        }
    }
    expandAll();
}

} // namespace tablewright
