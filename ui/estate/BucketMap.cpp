// SPDX-License-Identifier: MIT
#include "estate/BucketMap.h"

#include "common/Text.h"
#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QHelpEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

#include <algorithm>
#include <numeric>

namespace tablewright {

/// Paints the first row as the folders that the tables lie in, and each other as one bucket's marks.
class BucketMap::Strip : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void present(const Overview& overview)
    {
        std::vector<std::size_t> order(overview.tableCount());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {},
                          [&](std::size_t row) -> const std::string& { return overview.rows()[row].name(); });
        m_tables.clear();
        m_folders.clear();
        m_buckets.clear();
        for (const std::size_t row : order) {
            const std::string_view name = m_tables.emplace_back(overview.rows()[row].table)->name;
            const std::size_t end = name.find_first_of("/$");
            const std::string_view folder = name.substr(0, end == std::string_view::npos ? 0 : end);
            if (m_folders.empty() || m_folders.back().name != folder) {
                m_folders.push_back({folder, m_tables.size() - 1});
            }
            ++m_folders.back().tables;
        }
        for (const auto* bucket : overview.rankedBuckets()) {
            m_buckets.push_back(bucket->first);
        }
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, colours().tint(Tone::Accent));
        }
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colours().line);
        for (const Folder& folder : m_folders) {
            QRect span =
                placeOf(option.rect, folder.first).united(placeOf(option.rect, folder.first + folder.tables - 1));
            if (span.width() < narrowestFolder) {
                continue;
            }
            painter->fillRect(QRect(span.left(), span.top(), 1, span.height()), colours().line);
            if (index.row() == 0) {
                span.setRight(&folder == &m_folders.back() ? option.rect.right() : span.right());
                drawText(*painter, span.adjusted(3, 0, 0, 0), shown(folder.name), TextStyle::Small, Tone::Muted);
            }
        }
        if (index.row() > 0) {
            paintMarks(*painter, option.rect, m_buckets.at(index.row() - 1));
        }
    }

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {0, tablewright::rowHeight};
    }

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override
    {
        const auto under = std::ranges::partition_point(m_tables, [&](const auto& table) {
            return placeOf(option.rect, &table - m_tables.data()).right() < event->x();
        });
        QString text = under == m_tables.end() ? QString() : shown((*under)->name);
        if (!text.isEmpty() && index.row() > 0) {
            const std::optional<std::uint64_t> files = filesOf(**under, m_buckets.at(index.row() - 1));
            text = files ? text + ": " + BucketMap::tr("%n data file(s)", nullptr, asCount(*files)) : QString();
        }
        QToolTip::showText(event->globalPos(), text.isEmpty() ? text : plainTip(text), view);
        return true;
    }

private:
    static constexpr int narrowestFolder = 18;
    static constexpr int widestPlace = 18;
    static constexpr int narrowestBox = 6;

    struct Folder {
        std::string_view name;
        std::size_t first = 0;
        std::size_t tables = 0;
    };

    static std::optional<std::uint64_t> filesOf(const EstateTable& table, const std::string& bucket)
    {
        const auto found = table.footprint.buckets.find(bucket);
        return found == table.footprint.buckets.end() ? std::nullopt : std::optional(found->second);
    }

    /// At least a pixel wide, so that with thousands of tables several share one.
    QRect placeOf(const QRect& cell, std::size_t table) const
    {
        const double pitch = std::min<double>(widestPlace, (cell.width() - gap::section - gap::normal) /
                                                               static_cast<double>(m_tables.size()));
        const auto edge = [&](std::size_t place) {
            return cell.left() + gap::wide + static_cast<int>(pitch * static_cast<double>(place));
        };
        return {edge(table), cell.top(), std::max(1, edge(table + 1) - edge(table)), cell.height() - 1};
    }

    void paintMarks(QPainter& painter, const QRect& cell, const std::string& bucket) const
    {
        const QColor ink = colours().ink(Tone::Accent);
        int paintedTo = -1;
        for (std::size_t table = 0; table < m_tables.size(); ++table) {
            const QRect place = placeOf(cell, table).adjusted(0, 6, 0, -6);
            const std::optional<std::uint64_t> files =
                place.left() > paintedTo ? filesOf(*m_tables[table], bucket) : std::nullopt;
            if (!files) {
                continue;
            }
            if (place.width() >= narrowestBox) {
                drawBox(painter, place.adjusted(2, 0, -1, 0), *files > 0 ? ink : QColor(), ink, 2);
            } else {
                painter.fillRect(place, *files > 0 ? ink : colours().outline);
            }
            paintedTo = *files > 0 ? place.right() : paintedTo;
        }
    }

    EstateTables m_tables;
    std::vector<Folder> m_folders;
    std::vector<std::string> m_buckets;
};

BucketMap::BucketMap(EstateFilter* filter)
    : FocusList(filter, {{tr("Where the data is"), 176}, {tr("Tables"), 54, Qt::AlignRight}, {}}),
      m_strip(new Strip(this))
{
    named(this, "buckets", tr("Where the data is"));
    setItemDelegateForColumn(2, m_strip);
}

void BucketMap::fill(const Overview& overview)
{
    m_strip->present(overview);
    if (overview.buckets().empty()) {
        return;
    }
    addRow({{tr("Folder"), Tone::Muted, TextStyle::Small}, {}, {}})->setFlags(Qt::NoItemFlags);
    for (const auto* entry : overview.rankedBuckets()) {
        const auto& [bucket, use] = *entry;
        addFocus({Focus::Kind::Bucket, bucket}, {{.text = shown(bucketTitle(bucket)),
                                                  .icon = bucket.empty() ? Icon::Disk : Icon::Cloud,
                                                  .iconTone = Tone::Muted},
                                                 {qt(groupDigits(use.rows.size()))},
                                                 {tr("%n data file(s)", nullptr, asCount(use.dataFiles))}});
    }
}

} // namespace tablewright
