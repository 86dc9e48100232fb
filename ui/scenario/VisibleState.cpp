// SPDX-License-Identifier: MIT
#include "scenario/VisibleState.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTableView>
#include <QTreeView>

#include <nlohmann/json.hpp>

namespace tablewright {
namespace {

using StateJson = nlohmann::ordered_json;

std::string describeItem(const QAbstractItemView* view, const QModelIndex& index)
{
    QStringList states = {index.data(Qt::AccessibleDescriptionRole).toString()};
    if (const QVariant check = index.data(Qt::CheckStateRole); check.isValid()) {
        states << (check.toInt() == Qt::Checked ? "on" : "off");
    }
    if (view->selectionModel()->isSelected(index)) {
        states << "selected";
    }
    states.removeAll(QString());
    return (index.data().toString() + (states.isEmpty() ? "" : " [" + states.join(", ") + ']')).trimmed().toStdString();
}

void describeItems(const QAbstractItemView* view, ListedRows rows, StateJson& state)
{
    const bool all = rows == ListedRows::All;
    const QAbstractItemModel* model = view->model();
    const auto* table = qobject_cast<const QTableView*>(view);
    const auto* tree = qobject_cast<const QTreeView*>(view);
    const QHeaderView* header = table ? table->horizontalHeader() : tree ? tree->header() : nullptr;
    std::vector<int> columns;
    for (int column = 0; column < (header ? header->count() : 1); ++column) {
        const int left = header ? header->sectionViewportPosition(column) : 0;
        if (column == 0 || all || (left < view->viewport()->width() && left + header->sectionSize(column) > 0)) {
            columns.push_back(column);
            if (header && header->isVisible()) {
                state["columns"].push_back(model->headerData(column, Qt::Horizontal).toString().toStdString());
            }
        }
    }
    state["rows"] = StateJson::array();
    for (QModelIndex index = model->index(0, 0);
         index.isValid() && (all || view->visualRect(index).top() < view->viewport()->height());
         index = tree ? tree->indexBelow(index) : index.siblingAtRow(index.row() + 1)) {
        if (all || view->visualRect(index).bottom() >= 0) {
            StateJson cells =
                table ? StateJson::array({model->headerData(index.row(), Qt::Vertical).toString().toStdString()})
                      : StateJson::array();
            for (const int column : columns) {
                cells.push_back(describeItem(view, index.siblingAtColumn(column)));
            }
            state["rows"].push_back(std::move(cells));
        }
    }
}

/// Nothing for a widget that only holds others.
std::optional<QString> textShownBy(const QWidget* widget)
{
    if (const auto* label = qobject_cast<const QLabel*>(widget)) {
        return label->text();
    }
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
        return button->text().isEmpty() ? button->accessibleName() : button->text().remove('&');
    }
    if (const auto* line = qobject_cast<const QLineEdit*>(widget)) {
        return line->displayText();
    }
    if (const auto* box = qobject_cast<const QComboBox*>(widget)) {
        return box->lineEdit() ? box->lineEdit()->displayText() : box->currentText();
    }
    if (const auto* spin = qobject_cast<const QAbstractSpinBox*>(widget)) {
        return spin->text();
    }
    if (const auto* editor = qobject_cast<const QPlainTextEdit*>(widget)) {
        return editor->toPlainText();
    }
    if (const auto* tabs = qobject_cast<const QTabBar*>(widget)) {
        return tabs->tabText(tabs->currentIndex());
    }
    if (const auto* menu = qobject_cast<const QMenu*>(widget)) {
        QStringList items;
        std::ranges::transform(menu->actions(), std::back_inserter(items), &QAction::iconText);
        return items.join('\n');
    }
    // What is painted by hand, such as a chart, describes itself as it does to a screen reader.
    return widget->accessibleDescription().isEmpty() ? std::nullopt : std::optional(widget->accessibleDescription());
}

void describeWidget(const QWidget* widget, ListedRows rows, const std::function<bool(const QWidget*)>& only,
                    StateJson& all)
{
    const auto* view = qobject_cast<const QAbstractItemView*>(widget);
    const std::optional<QString> text = view ? std::nullopt : textShownBy(widget);
    if (!view && !text) {
        for (const QWidget* child : widget->findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
            if (child->isVisible()) {
                describeWidget(child, rows, only, all);
            }
        }
        return;
    }
    StateJson state = StateJson::object();
    if (!widget->objectName().isEmpty()) {
        state["name"] = widget->objectName().toStdString();
    }
    if (view) {
        describeItems(view, rows, state);
    } else if (!text->isEmpty()) {
        state["text"] = text->toStdString();
    }
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget); button && button->isCheckable()) {
        state["checked"] = button->isChecked();
    }
    if (!widget->isEnabled()) {
        state["enabled"] = false;
    }
    if (!state.empty() && (!only || only(widget))) {
        all.push_back(std::move(state));
    }
}

QString joinedCells(const StateJson& cells)
{
    QStringList texts;
    for (const StateJson& cell : cells) {
        texts << QString::fromStdString(cell.is_string() ? cell.get<std::string>() : cell.dump());
    }
    return texts.join(" | ");
}

} // namespace

std::string describeVisibleState(const QWidget* root, ListedRows rows, const std::function<bool(const QWidget*)>& only)
{
    StateJson widgets = StateJson::array();
    describeWidget(root, rows, only, widgets);
    // A widget or a row a line, so that a change is a small diff.
    std::string text = "{\"format\": 1, \"widgets\": [";
    for (const StateJson& widget : widgets) {
        StateJson head = widget;
        head.erase("rows");
        text += (&widget == &widgets.front() ? "\n  " : ",\n  ") + head.dump();
        if (widget.contains("rows")) {
            text.back() = head.empty() ? ' ' : ',';
            text += "\"rows\":[";
            for (const StateJson& cells : widget["rows"]) {
                text += (&cells == &widget["rows"].front() ? "\n    " : ",\n    ") + cells.dump();
            }
            text += "]}";
        }
    }
    return text + "\n]}\n";
}

QStringList visibleLines(const std::string& state)
{
    const StateJson root = StateJson::parse(state, nullptr, false);
    QStringList lines;
    for (const StateJson& widget : root.is_object() ? root.value("widgets", StateJson()) : StateJson()) {
        if (widget.contains("text")) {
            const QString flags = QString(widget.contains("enabled") ? " [disabled]" : "") +
                                  (widget.contains("checked") && widget["checked"] == true ? " [on]" : "");
            lines << (joinedCells(widget["text"]) + flags).split('\n');
        }
        if (widget.contains("columns")) {
            lines << joinedCells(widget["columns"]);
        }
        if (widget.contains("rows")) {
            std::ranges::transform(widget["rows"], std::back_inserter(lines), joinedCells);
        }
    }
    return lines;
}

} // namespace tablewright
