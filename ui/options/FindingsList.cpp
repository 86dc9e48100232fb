// SPDX-License-Identifier: MIT
#include "options/FindingsList.h"

#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace tablewright {

class FindingsModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void setGrid(std::shared_ptr<const Grid> grid)
    {
        beginResetModel();
        m_grid = std::move(grid);
        endResetModel();
    }
    const std::shared_ptr<const Grid>& grid() const { return m_grid; }
    const Finding* at(const QModelIndex& index) const
    {
        return index.isValid() ? &m_grid->findings().at(index.row()) : nullptr;
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return m_grid && !parent.isValid() ? static_cast<int>(m_grid->findings().size()) : 0;
    }
    QVariant data(const QModelIndex& index, int role) const override
    {
        const Finding* finding = at(index);
        if (finding && role == Qt::DisplayRole) {
            return shown(finding->title);
        }
        if (finding && role == Qt::ToolTipRole) {
            return plainTip(shown(finding->title));
        }
        if (finding && role == Qt::AccessibleDescriptionRole) {
            return (finding->waived ? "waived" : qt(severityName(finding->severity))) + ": " + shown(finding->message);
        }
        return {};
    }

private:
    std::shared_ptr<const Grid> m_grid;
};

namespace {

constexpr int findingLine = 28;
constexpr int headlinePadding = 5;
constexpr int findingIndent = gap::wide + iconSize + gap::normal;

class FindingDelegate : public QStyledItemDelegate {
public:
    FindingDelegate(const FindingsModel* model, QListView* view)
        : QStyledItemDelegate(view), m_model(model), m_view(view)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        int height = findingLine;
        if (index == m_view->currentIndex()) {
            height = openHeadlineHeight(*m_model->at(index));
            for (const auto& [text, tone] : details(*m_model->at(index))) {
                height += paragraphHeight(text, TextStyle::Small, detailWidth()) + gap::tight;
            }
            height += gap::tight;
        }
        return {0, height};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Finding& finding = *m_model->at(index);
        const bool open = index == m_view->currentIndex();
        if (open) {
            painter->fillRect(option.rect, colours().window);
            painter->fillRect(option.rect.adjusted(0, 0, (m_view->hasFocus() ? 4 : 2) - option.rect.width(), 0),
                              colours().ink(Tone::Accent));
        }
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), colours().line);
        paintHeadline(*painter, option.rect, finding, open);

        QRect area(findingIndent, option.rect.top() + (open ? openHeadlineHeight(finding) : findingLine), detailWidth(),
                   0);
        for (const auto& [text, tone] : open ? details(finding) : Paragraphs()) {
            drawParagraph(*painter, area, text, TextStyle::Small, tone);
            area.translate(0, paragraphHeight(text, TextStyle::Small, area.width()) + gap::tight);
        }
    }

private:
    using Paragraphs = std::vector<std::pair<QString, Tone>>;

    static Paragraphs details(const Finding& finding)
    {
        Paragraphs paragraphs = {{shown(finding.message), Tone::Plain}};
        if (finding.waived) {
            paragraphs.emplace_back("Waived: " + shown(*finding.waived), Tone::Muted);
        } else if (finding.fix) {
            paragraphs.emplace_back("Fix: " + shown(finding.fix->description), Tone::Accent);
        }
        QStringList facts = {capitalised(qt(severityName(finding.severity))), qt(finding.rule),
                             originLabel(finding.origin)};
        facts.removeAll(QString());
        paragraphs.emplace_back(facts.join("  ·  "), Tone::Muted);
        return paragraphs;
    }

    /// An unfolded finding's title wraps, where the others are elided.
    int openHeadlineHeight(const Finding& finding) const
    {
        return paragraphHeight(shown(finding.title), TextStyle::Strong, headlineWidth()) + 2 * headlinePadding;
    }

    int headlineWidth() const { return detailWidth() - fixButtonRect({}).width() - gap::normal; }

    void paintHeadline(QPainter& painter, const QRect& row, const Finding& finding, bool open) const
    {
        const QRect button = fixButtonRect(row);
        QRect line(gap::wide, row.top(), button.left() - gap::wide - gap::normal, findingLine - 1);
        drawLeadingIcon(painter, line, iconOf(finding.severity),
                        finding.waived ? Tone::Muted : toneOf(finding.severity));
        const Tone tone = finding.waived ? Tone::Muted : Tone::Plain;
        if (open) {
            drawParagraph(painter, {line.left(), row.top() + headlinePadding, headlineWidth(), 0}, shown(finding.title),
                          TextStyle::Strong, tone);
        } else {
            drawText(painter, line, shown(finding.title), TextStyle::Body, tone);
        }
        if (finding.waived) {
            drawText(painter, button, "waived", TextStyle::Small, Tone::Muted, Qt::AlignHCenter);
        } else if (finding.fix) {
            drawBox(painter, button, colours().surface, colours().outline, 4);
            drawText(painter, button, "Fix", TextStyle::SmallStrong, Tone::Accent, Qt::AlignHCenter);
        }
    }

    /// The same with and without a scroll bar, whose coming would otherwise change the height that called for it.
    int detailWidth() const { return m_view->width() - findingIndent - 2 * gap::wide; }

    const FindingsModel* m_model;
    const QListView* m_view;
};

} // namespace

QRect fixButtonRect(const QRect& row)
{
    constexpr QSize size(44, 20);
    return {QPoint(row.right() - gap::wide - size.width(), row.top() + (findingLine - size.height()) / 2), size};
}

FindingsList::FindingsList(QWidget* parent) : QListView(parent), m_model(new FindingsModel(this))
{
    named(this, "findings", "Findings");
    setModel(m_model);
    setItemDelegate(new FindingDelegate(m_model, this));
    setFrameShape(NoFrame);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FindingsList::present(std::shared_ptr<const Grid> grid)
{
    const std::shared_ptr<const Grid> previous = m_model->grid();
    const Finding* was = current();
    const int scrolled = verticalScrollBar()->value();
    m_model->setGrid(std::move(grid));

    const std::vector<Finding>& findings = m_model->grid()->findings();
    const auto same = std::ranges::find_if(
        findings, [&](const Finding& f) { return was && f.rule == was->rule && f.keys == was->keys; });
    setCurrent(same == findings.end() ? nullptr : &*same);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

const Finding* FindingsList::current() const
{
    return m_model->at(currentIndex());
}

void FindingsList::setCurrent(const Finding* finding)
{
    const QScopedValueRollback quiet(m_quiet, true);
    setCurrentIndex(finding ? m_model->index(static_cast<int>(finding - m_model->grid()->findings().data()))
                            : QModelIndex());
    scrollTo(currentIndex(), PositionAtTop);
}

void FindingsList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    doItemsLayout();
    QListView::currentChanged(current, previous);
    if (!m_quiet && current.isValid()) {
        emit picked();
    }
}

bool FindingsList::isOnFixButton(const QPoint& point) const
{
    const QModelIndex index = indexAt(point);
    const Finding* finding = m_model->at(index);
    return finding && finding->fix && !finding->waived && fixButtonRect(visualRect(index)).contains(point);
}

void FindingsList::mousePressEvent(QMouseEvent* event)
{
    // Decided before the rows move, as they do when another finding unfolds.
    const bool fixes = event->button() == Qt::LeftButton && isOnFixButton(event->pos());
    setCurrentIndex(indexAt(event->pos()));
    if (fixes) {
        emit fixClicked();
    }
}

void FindingsList::mouseDoubleClickEvent(QMouseEvent* event)
{
    // The second half of a double click must not fix the finding that moved up under the pointer.
    if (currentIndex().isValid() && !isOnFixButton(event->pos())) {
        emit activated(currentIndex());
    }
}

} // namespace tablewright
