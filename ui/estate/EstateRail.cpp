// SPDX-License-Identifier: MIT
#include "estate/EstateRail.h"

#include "common/Text.h"
#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

/// A mark for the worst problem, the name, and how many problems there are.
class RailRowDelegate : public QStyledItemDelegate {
public:
    RailRowDelegate(const EstateFilter* filter, QObject* parent) : QStyledItemDelegate(parent), m_filter(filter) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const OverviewRow& row = m_filter->rowAt(index);
        if (option.state.testFlag(QStyle::State_Selected)) {
            drawBox(*painter, option.rect.adjusted(gap::tight, 1, -gap::tight, -1), colours().tint(Tone::Accent),
                    option.widget->hasFocus() ? colours().ink(Tone::Accent) : QColor());
        }
        QRect area = option.rect.adjusted(gap::wide, 0, -gap::wide, 0);
        const std::size_t problems = row.errors + row.warnings;
        const Severity worst = row.errors > 0 ? Severity::Error : Severity::Warning;
        if (problems > 0) {
            drawLeadingIcon(*painter, area, iconOf(worst), toneOf(worst), 14);
            const int width =
                drawText(*painter, area, qt(groupDigits(problems)), TextStyle::Small, Tone::Muted, Qt::AlignRight);
            area.setRight(area.right() - width - gap::normal);
        } else {
            drawLeadingIcon(*painter, area, row.job ? Icon::Terminal : Icon::Table, Tone::Muted, 14);
        }
        drawText(*painter, area, shown(row.name()), TextStyle::Body, Tone::Plain, Qt::AlignLeft, Qt::ElideLeft);
    }

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override
    {
        return {0, rowHeight};
    }

private:
    const EstateFilter* m_filter;
};

constexpr std::array railPlaces{Focus::Kind::Everything, Focus::Kind::Tables, Focus::Kind::Jobs};

} // namespace

EstateRail::EstateRail(EstateFilter* filter, QWidget* parent)
    : QWidget(parent), m_filter(filter), m_search(named(new QLineEdit, "estateSearch", tr("Search tables and jobs"))),
      m_places(named(new CellTable({{}, {{}, 64, Qt::AlignRight}}), "estatePlaces", tr("Overview"))),
      m_rows(named(new RowList(filter), "railRows", tr("Tables and jobs")))
{
    m_search->setPlaceholderText(tr("Search"));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(makeIcon(Icon::Search), QLineEdit::LeadingPosition);
    m_search->installEventFilter(this);
    m_places->setHeaderHidden(true);
    m_places->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_rows->setHeaderHidden(true);
    m_rows->setItemDelegate(new RailRowDelegate(filter, m_rows));
    for (int other = EstateModel::Name + 1; other < EstateModel::ColumnCount; ++other) {
        m_rows->hideColumn(other);
    }
    for (QTreeView* view : std::initializer_list<QTreeView*>{m_places, m_rows}) {
        view->viewport()->setBackgroundRole(QPalette::Window);
    }
    setLayout(
        column({row({m_search}, 0, {gap::normal, gap::normal, gap::normal, gap::normal}), m_places, {m_rows, 1}}, 0));

    connect(m_search, &QLineEdit::textChanged, filter, &EstateFilter::setSearch);
    connect(m_rows, &RowList::reached, this, &EstateRail::rowRequested);
    connect(m_rows, &RowList::opened, this, &EstateRail::rowRequested);
    const auto go = [this](const QModelIndex& index) {
        m_filter->setFocus({railPlaces.at(index.row())});
        emit overviewRequested();
    };
    connect(m_places, &CellTable::clicked, this, go);
    connect(m_places, &CellTable::activated, this, go);
    connect(&filter->model(), &EstateModel::changed, this, &EstateRail::showCounts);
    connect(filter, &EstateFilter::narrowed, this, &EstateRail::showCounts);
}

void EstateRail::showPlace(const std::string& name)
{
    m_onOverview = name.empty();
    m_rows->pointAt(name);
    showCounts();
}

void EstateRail::focusSearch()
{
    m_search->setFocus(Qt::ShortcutFocusReason);
}

void EstateRail::clearSearch()
{
    m_search->clear();
}

void EstateRail::showCounts()
{
    const Overview& overview = m_filter->model().overview();
    const std::size_t jobs = overview.rows().size() - overview.tableCount();
    const auto add = [this](const QString& title, Icon icon, std::size_t count) {
        m_places->addRow(
            {{title, Tone::Plain, TextStyle::Strong, icon, Tone::Muted}, {qt(groupDigits(count)), Tone::Muted}});
    };
    m_places->clear();
    add(jobs > 0 ? tr("Overview") : tr("All tables"), Icon::Layers, overview.rows().size());
    if (jobs > 0) {
        add(tr("All tables"), Icon::Table, overview.tableCount());
        add(tr("Jobs"), Icon::Terminal, jobs);
    }
    m_places->setFixedHeight(m_places->topLevelItemCount() * rowHeight);
    const auto place = std::ranges::find(railPlaces, m_filter->focus().kind) - railPlaces.begin();
    if (m_onOverview) {
        m_places->setCurrentItem(
            m_places->topLevelItem(place < m_places->topLevelItemCount() ? static_cast<int>(place) : 0));
    }
}

bool EstateRail::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if ((key == Qt::Key_Down || key == Qt::Key_Return) && m_filter->rowCount() > 0) {
        m_rows->setFocus();
        emit rowRequested(m_filter->rowAt(m_filter->index(0, 0)));
        return true;
    }
    if (key == Qt::Key_Escape) {
        m_search->clear();
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace tablewright
