// SPDX-License-Identifier: MIT
#pragma once

#include "theme/Icons.h"

#include <QBoxLayout>
#include <QKeySequence>

class QAction;
class QPushButton;
class QSplitter;
class QToolButton;
class QTreeView;

// Small factories, so that every pane has the same spacing and every control a name.
namespace tablewright {

/// Scenarios and tests find a control by its object name, and screen readers say its accessible name.
template <typename Widget>
Widget* named(Widget* widget, const char* objectName, const QString& accessibleName)
{
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    return widget;
}

/// The control that gets the focus when its view is shown: the last of those marked that can take it.
void markAsMain(QWidget* control);
QWidget* mainControlOf(const QWidget* view);

/// Call setDefault(true) on a pane's one primary action.
QPushButton* makeButton(const char* objectName, const QString& text, Icon icon = Icon::None);
/// Lets Return press a button that has the focus, as it would in a dialog.
void clickOnReturn(QPushButton* button);
/// A button that triggers an action, and has its text and state.
QPushButton* makeActionButton(const char* objectName, QAction* action);
/// A flat button for an action, named after it with "Button" added.
QToolButton* makeToolButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
/// A flat button that opens a menu of these actions.
QToolButton* makeMenuButton(const char* objectName, const QString& description, Icon icon,
                            const QList<QAction*>& actions);
QAction* makeAction(QObject* owner, const char* objectName, const QString& text, Icon icon = Icon::None,
                    const QKeySequence& shortcut = {});
/// The shaded strip that heads a panel, with a line below it.
QWidget* makePanelBar(QBoxLayout* content);
/// A part of a scrolling page, under its title, with a quiet remark and controls beside that.
QWidget* makeSection(const QString& title, QWidget* body, const QString& remark = {},
                     const QList<QWidget*>& controls = {});
/// Two panels. The window remembers the sizes under its name.
QSplitter* makeSplitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                        const QList<int>& sizes);
/// A hairline; a horizontal one separates rows.
QWidget* makeDivider(Qt::Orientation orientation = Qt::Horizontal);
/// The look of a list with columns: no frame, quiet headers, rows of one height.
void styleAsTable(QTreeView* view);
/// Gives the widget the content's background in place of the window's.
void fillWithSurface(QWidget* widget);

/// An entry of row() or column(): a widget or a layout with its stretch, or with neither, a stretch.
struct Slot {
    Slot(QWidget* widget, int stretch = 0) : widget(widget), stretch(stretch) {}
    Slot(QLayout* layout, int stretch = 0) : layout(layout), stretch(stretch) {}
    static Slot spring() { return {static_cast<QWidget*>(nullptr), 1}; }

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
};

QBoxLayout* row(std::initializer_list<Slot> entries, int spacing = gap::normal, const QMargins& margins = {});
QBoxLayout* column(std::initializer_list<Slot> entries, int spacing = gap::normal, const QMargins& margins = {});
/// The margins of a bar of controls across the top of a pane.
constexpr QMargins barMargins(gap::wide, gap::normal, gap::wide, gap::normal);
constexpr QMargins pageMargins(gap::section, gap::section, gap::section, gap::section);

/// A plain widget around a layout.
QWidget* wrap(QLayout* layout);
/// Deletes everything in the layout.
void clearLayout(QLayout* layout);

} // namespace tablewright
