// SPDX-License-Identifier: MIT
#include "options/GridDelegate.h"

#include "catalog/Secrecy.h"
#include "options/GridModel.h"
#include "options/ValueEditor.h"
#include "session/Session.h"
#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QPainter>
#include <QPainterPath>

namespace tablewright {
namespace {

constexpr int cellPadding = 8;
constexpr const char* initialText = "initialText";

int markerSize(Icon icon)
{
    return icon == Icon::None ? 0 : icon == Icon::Own ? 10 : 14;
}

QLineEdit* lineOf(QWidget* editor)
{
    const auto* box = qobject_cast<QComboBox*>(editor);
    return box ? box->lineEdit() : qobject_cast<QLineEdit*>(editor);
}

/// The value to start from: the cell's own before an inherited one.
const Assignment* startingPoint(const CellRef& cell)
{
    std::vector<const Assignment*> found = ownAssignments(cell);
    found = found.empty() ? assignmentsAt(cell.row, cell.column.store) : found;
    return found.empty() ? nullptr : found.front();
}

} // namespace

GridDelegate::GridDelegate(const GridModel* model, Session* session, QObject* parent)
    : QStyledItemDelegate(parent), m_model(model), m_session(session)
{
}

int GridDelegate::widthOf(const GridCell& cell)
{
    const int marker = markerSize(cell.icon());
    return 2 * cellPadding + (marker > 0 ? marker + gap::tight : 0) + textWidth(cell.text, TextStyle::Small);
}

void GridDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Colours& c = colours();
    const GridCell cell = m_model->contentAt(index);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const QRect rect = option.rect;

    const QColor calm = selected ? c.tint(Tone::Accent) : c.surface;
    painter->fillRect(rect, cell.trouble ? c.tint(cell.tone()) : calm);
    painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), c.line);
    painter->fillRect(rect.adjusted(rect.width() - 1, 0, 0, 0), c.line);
    if (!m_model->storesGoDown() && m_model->headingAt(index.row(), Qt::Vertical).startsGroup) {
        painter->fillRect(rect.adjusted(0, 0, 0, 1 - rect.height()), c.outline);
    }

    QRect area = rect.adjusted(cellPadding, 0, -cellPadding, -1);
    const Icon icon = cell.icon();
    drawLeadingIcon(*painter, area, icon, cell.tone(), markerSize(icon));
    if (m_model->isMatch(index)) {
        drawBox(*painter,
                {area.left() - 3, area.top() + 2, std::min(area.width(), textWidth(cell.text, TextStyle::Small)) + 6,
                 area.height() - 4},
                colours().tint(Tone::Warning), colours().ink(Tone::Warning), 3);
    }
    if (cell.unsaved) {
        constexpr int corner = 7;
        const QPoint tip = rect.topRight();
        QPainterPath mark;
        mark.addPolygon(QPolygon({tip, tip - QPoint(corner, 0), tip + QPoint(0, corner)}));
        painter->fillPath(mark, c.ink(Tone::Accent));
    }
    const int width =
        drawText(*painter, area, cell.text, TextStyle::Small, cell.tone(), Qt::AlignLeft, Qt::ElideMiddle);
    if (cell.isStruckOut()) {
        painter->fillRect(area.left(), area.center().y() + 1, width, 1, c.ink(cell.tone()));
    }
    if (selected && (cell.trouble || index == static_cast<const QAbstractItemView*>(option.widget)->currentIndex())) {
        drawBox(*painter, rect.adjusted(0, 0, -1, -1), {}, c.ink(Tone::Accent), 1);
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            drawBox(*painter, rect.adjusted(1, 1, -2, -2), {}, c.ink(Tone::Accent), 0);
        }
    }
}

QWidget* GridDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const
{
    const CellRef cell = m_model->cellAt(index);
    const Assignment* start = startingPoint(cell);
    const bool secret = (start && start->value.isSecret()) || classifyValue(cell.row.name, "text").isSecret();
    // A reference to a variable is no secret, and is edited as text.
    const bool blind = secret && !(start && isPlaceholder(start->value.reveal())) && !m_session->masker().reveals();

    QWidget* editor = nullptr;
    if (const auto choices = cell.row.spec ? choicesOf(*cell.row.spec) : std::vector<std::string>(); !choices.empty()) {
        auto* box = new QComboBox(parent);
        box->setEditable(true);
        for (const std::string& choice : choices) {
            box->addItem(qt(choice));
        }
        editor = box;
    } else {
        editor = new QLineEdit(parent);
    }
    if (blind || !qobject_cast<QComboBox*>(editor)) {
        fitEditorToKey(lineOf(editor), cell.row.spec, blind);
    }
    editor->setFont(fontOf(TextStyle::Small));
    editor->setProperty(initialText, start && !blind ? qt(start->value.reveal()) : QString());
    return named(editor, "cellEditor", tr("%1 of %2").arg(rowTitle(cell.row), columnTitle(cell.column)));
}

void GridDelegate::setEditorData(QWidget* editor, const QModelIndex&) const
{
    lineOf(editor)->setText(editor->property(initialText).toString());
    lineOf(editor)->selectAll();
}

void GridDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const
{
    // Opening an editor and leaving it must not blank a secret or turn an inherited value into an override.
    const QLineEdit* line = lineOf(editor);
    if (line->isModified() || line->text() != editor->property(initialText).toString()) {
        model->setData(index, line->text());
    }
}

void GridDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option, const QModelIndex&) const
{
    constexpr int roomToType = 200;
    QRect rect = option.rect;
    rect.setWidth(std::max(rect.width(), roomToType));
    rect.moveRight(std::min(rect.right(), editor->parentWidget()->width() - 1));
    editor->setGeometry(rect);
}

} // namespace tablewright
