// SPDX-License-Identifier: MIT
#include "sidebar/SideList.h"

#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace tablewright {

class SideList::Model : public QAbstractListModel {
public:
    explicit Model(SideList* list) : QAbstractListModel(list), m_list(list) {}

    void replace(int count, std::function<SideItem(int)> itemAt)
    {
        beginResetModel();
        m_count = count;
        m_itemAt = std::move(itemAt);
        endResetModel();
    }
    SideItem item(const QModelIndex& index) const { return index.isValid() ? m_itemAt(index.row()) : SideItem(); }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_count; }
    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }

    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        if (!index.isValid()) {
            return Qt::ItemIsDropEnabled;
        }
        return QAbstractListModel::flags(index) |
               (item(index).checked ? Qt::ItemIsUserCheckable | Qt::ItemIsDragEnabled : Qt::NoItemFlags);
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::CheckStateRole &&
                                 role != Qt::AccessibleDescriptionRole && role != Qt::ToolTipRole)) {
            return {};
        }
        const SideItem side = item(index);
        QStringList facts = {side.tag, side.detail, side.state.text};
        facts.removeAll(QString());
        switch (role) {
        case Qt::DisplayRole:
            return side.title;
        case Qt::CheckStateRole:
            return side.checked ? QVariant(*side.checked ? Qt::Checked : Qt::Unchecked) : QVariant();
        case Qt::ToolTipRole:
            return plainTip(side.title + '\n' + facts.join('\n'));
        default:
            return facts.join(", ");
        }
    }

    // The list only asks; the session makes the change, and the list is presented again.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override
    {
        if (role == Qt::CheckStateRole) {
            emit m_list->toggled(index.row(), value.toInt() == Qt::Checked);
        }
        return role == Qt::CheckStateRole;
    }

    bool moveRows(const QModelIndex&, int from, int, const QModelIndex&, int before) override
    {
        emit m_list->moved(from, before > from ? before - 1 : before);
        return true;
    }

private:
    SideList* m_list;
    int m_count = 0;
    std::function<SideItem(int)> m_itemAt;
};

class SideList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(SideList* list) : QStyledItemDelegate(list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return {0, itemHeight}; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const SideItem item = m_list->m_model->item(index);
        if (option.state.testFlag(QStyle::State_Selected)) {
            drawBox(*painter, option.rect.adjusted(6, 1, -6, -1), colours().tint(Tone::Accent),
                    m_list->hasFocus() ? colours().ink(Tone::Accent) : QColor());
        }
        const QRect lead = leadRect(option.rect);
        if (item.checked) {
            QStyleOption box;
            box.rect = lead.adjusted(1, 1, -1, -1);
            box.state = *item.checked ? QStyle::State_On : QStyle::State_Off;
            m_list->style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, painter);
        }
        drawIcon(*painter, lead, item.icon, colours().ink(Tone::Muted));

        QRect line(lead.right() + gap::normal, lead.top() - 1,
                   option.rect.right() - lead.right() - gap::normal - gap::wide, 18);
        drawText(*painter, line.translated(0, 17), item.detail, TextStyle::Small, Tone::Muted, Qt::AlignLeft,
                 Qt::ElideMiddle);
        if (item.state.icon != Icon::None) {
            drawIcon(*painter, {line.right() - 14, line.top() + 2, 14, 14}, item.state.icon,
                     colours().ink(item.state.tone));
            line.adjust(0, 0, -14 - gap::tight, 0);
        }
        const int tag = item.tag.isEmpty() ? 0 : textWidth(item.tag, TextStyle::Small) + 6;
        const int title = drawText(*painter, line.adjusted(0, 0, -tag, 0), item.title, TextStyle::Body,
                                   item.checked == false ? Tone::Muted : Tone::Plain, Qt::AlignLeft, Qt::ElideMiddle);
        drawText(*painter, line.adjusted(title + 6, 1, 0, 0), item.tag, TextStyle::Small, Tone::Muted);
    }

    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override
    {
        const std::optional<bool> checked = m_list->m_model->item(index).checked;
        const bool clicked =
            event->type() == QEvent::MouseButtonRelease &&
            leadRect(option.rect).adjusted(-6, -6, 6, 12).contains(static_cast<QMouseEvent*>(event)->pos());
        const bool pressed =
            event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
        return checked && (clicked || pressed) &&
               model->setData(index, *checked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
    }

private:
    static QRect leadRect(const QRect& row)
    {
        return {row.left() + gap::wide, row.top() + 5, tablewright::iconSize, tablewright::iconSize};
    }

    const SideList* m_list;
};

SideList::SideList(const char* objectName, const QString& description, QWidget* parent)
    : QListView(parent), m_model(new Model(this))
{
    named(this, objectName, description);
    setModel(m_model);
    setItemDelegate(new Delegate(this));
    setFrameShape(NoFrame);
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto blendIn = [this] {
        QPalette blended;
        blended.setColor(QPalette::Base, colours().window);
        setPalette(blended);
    };
    blendIn();
    connect(&Theme::instance(), &Theme::changed, this, blendIn);
}

void SideList::present(int count, std::function<SideItem(int)> itemAt)
{
    const int row = currentRow();
    const int scrolled = verticalScrollBar()->value();
    m_model->replace(count, std::move(itemAt));
    setCurrentRow(std::min(row, count - 1));
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void SideList::setCurrentRow(int row)
{
    const QScopedValueRollback quiet(m_quiet, true);
    setCurrentIndex(m_model->index(row));
}

void SideList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QListView::currentChanged(current, previous);
    if (!m_quiet && current.isValid()) {
        emit picked(current.row());
    }
}

} // namespace tablewright
