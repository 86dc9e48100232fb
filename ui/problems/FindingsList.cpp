// SPDX-License-Identifier: MIT
#include "problems/FindingsList.h"

#include "problems/ProblemActions.h"
#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <algorithm>

namespace tablewright {

class FindingsModel : public QAbstractListModel {
    Q_DECLARE_TR_FUNCTIONS(tablewright::FindingsModel)

public:
    using QAbstractListModel::QAbstractListModel;

    void setFindings(SharedFindings findings)
    {
        beginResetModel();
        m_findings = std::move(findings);
        endResetModel();
    }

    const SharedFindings& findings() const { return m_findings; }
    const Finding* at(const QModelIndex& index) const
    {
        return index.isValid() ? &m_findings->at(index.row()) : nullptr;
    }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return m_findings && !parent.isValid() ? static_cast<int>(m_findings->size()) : 0;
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
            return (finding->waived ? tr("ignored") : severityWord(finding->severity)) + ": " + shown(finding->message);
        }
        return {};
    }

private:
    SharedFindings m_findings;
};

namespace {

constexpr int findingLine = 28;
constexpr int headlinePadding = 5;
constexpr int findingIndent = gap::wide + iconSize + gap::normal;

class FindingDelegate : public QStyledItemDelegate {
    Q_DECLARE_TR_FUNCTIONS(tablewright::FindingDelegate)

public:
    FindingDelegate(const FindingsModel* model, QListView* view, bool unfolds)
        : QStyledItemDelegate(view), m_model(model), m_view(view), m_unfolds(unfolds)
    {
    }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        int height = findingLine;
        if (m_unfolds && index == m_view->currentIndex()) {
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
        const bool isCurrent = index == m_view->currentIndex();
        const bool open = isCurrent && m_unfolds;
        if (isCurrent) {
            painter->fillRect(option.rect, open ? colours().window : colours().tint(Tone::Accent));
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
            paragraphs.emplace_back(tr("Ignored: %1").arg(shown(*finding.waived)), Tone::Muted);
        } else if (finding.fix) {
            paragraphs.emplace_back(tr("Fix: %1").arg(shown(finding.fix->description)), Tone::Accent);
            if (!finding.fix->caution.empty()) {
                paragraphs.emplace_back(shown(finding.fix->caution), Tone::Warning);
            }
        }
        QStringList facts = {capitalised(severityWord(finding.severity)), qt(finding.rule),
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
            drawText(painter, button, tr("ignored"), TextStyle::Small, Tone::Muted, Qt::AlignHCenter);
        } else if (finding.fix) {
            drawBox(painter, button, colours().surface, colours().outline, 4);
            drawText(painter, button, finding.hasSafeFix() ? tr("Fix") : tr("Fix…"), TextStyle::SmallStrong,
                     Tone::Accent, Qt::AlignHCenter);
        }
    }

    /// The same with and without a scroll bar, whose coming would otherwise change the height that called for it.
    int detailWidth() const { return m_view->width() - findingIndent - 2 * gap::wide; }

    const FindingsModel* m_model;
    const QListView* m_view;
    bool m_unfolds;
};

} // namespace

QRect fixButtonRect(const QRect& row)
{
    constexpr QSize size(46, 20);
    return {QPoint(row.right() - gap::wide - size.width(), row.top() + (findingLine - size.height()) / 2), size};
}

FindingsList::FindingsList(ProblemActions* actions, Style style, QWidget* parent)
    : QListView(parent), m_actions(actions), m_model(new FindingsModel(this))
{
    named(this, "findings", tr("Problems"));
    setModel(m_model);
    setItemDelegate(new FindingDelegate(m_model, this, style == Style::Unfolding));
    addActions(actions->itemActions());
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(actions, &ProblemActions::fixed, this, [this] {
        if (const Finding* next = isVisible() ? nextToFix(*m_model->findings()) : nullptr) {
            setCurrent(next);
            emit picked();
        }
    });
    setFrameShape(NoFrame);
    setResizeMode(Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FindingsList::present(SharedFindings presented)
{
    const SharedFindings previous = m_model->findings();
    const Finding* was = current();
    const int scrolled = verticalScrollBar()->value();
    m_model->setFindings(std::move(presented));

    const std::vector<Finding>& findings = *m_model->findings();
    const auto same = std::ranges::find_if(findings, [&](const Finding& f) {
        return was && f.rule == was->rule && f.keys == was->keys && (!f.keys.empty() || f.stores == was->stores);
    });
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
    setCurrentIndex(finding ? m_model->index(static_cast<int>(finding - m_model->findings()->data())) : QModelIndex());
    scrollTo(currentIndex(), PositionAtTop);
    tellActions();
}

void FindingsList::fitHeight(int mostRows)
{
    setFixedHeight(std::min(m_model->rowCount(), mostRows) * findingLine + 2 * frameWidth());
}

void FindingsList::tellActions()
{
    if (isVisible()) {
        m_actions->setCurrent(current());
    }
}

void FindingsList::showEvent(QShowEvent* event)
{
    QListView::showEvent(event);
    // By then its pane has presented the findings of now.
    QMetaObject::invokeMethod(this, &FindingsList::tellActions, Qt::QueuedConnection);
}

void FindingsList::hideEvent(QHideEvent* event)
{
    QListView::hideEvent(event);
    m_actions->setCurrent(nullptr);
}

void FindingsList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    doItemsLayout();
    QListView::currentChanged(current, previous);
    tellActions();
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
        m_actions->fix->trigger();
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
