// SPDX-License-Identifier: MIT
#include "widgets/Controls.h"

#include "widgets/Label.h"

#include <QAction>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QSplitter>
#include <QToolButton>
#include <QTreeView>

namespace tablewright {
namespace {

QBoxLayout* boxOf(QBoxLayout::Direction direction, std::initializer_list<Slot> entries, int spacing,
                  const QMargins& margins)
{
    auto* box = new QBoxLayout(direction);
    box->setSpacing(spacing);
    box->setContentsMargins(margins);
    for (const Slot& entry : entries) {
        if (entry.widget) {
            box->addWidget(entry.widget, entry.stretch);
        } else if (entry.layout) {
            box->addLayout(entry.layout, entry.stretch);
        } else {
            box->addStretch(entry.stretch);
        }
    }
    return box;
}

} // namespace

void markAsMain(QWidget* control)
{
    control->setProperty("mainControl", true);
}

QWidget* mainControlOf(const QWidget* view)
{
    QWidget* main = nullptr;
    for (QWidget* control : view->findChildren<QWidget*>()) {
        main =
            control->property("mainControl").toBool() && control->isVisible() && control->isEnabled() ? control : main;
    }
    return main;
}

QPushButton* makeButton(const char* objectName, const QString& text, Icon icon)
{
    auto* button = named(new QPushButton(makeIcon(icon), text), objectName, QString(text).remove('&'));
    button->setAutoDefault(false);
    return button;
}

void clickOnReturn(QPushButton* button)
{
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter}) {
        new QShortcut(key, button, button, &QPushButton::click, Qt::WidgetShortcut);
    }
}

QPushButton* makeActionButton(const char* objectName, QAction* action)
{
    QPushButton* button = makeButton(objectName, {});
    const auto follow = [=] {
        button->setText(action->text().remove('&'));
        button->setAccessibleName(button->text());
        button->setIcon(action->icon());
        button->setEnabled(action->isEnabled());
    };
    follow();
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QToolButton* makeToolButton(QAction* action, Qt::ToolButtonStyle style)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "Button");
    button->setAccessibleName(action->text().remove('&'));
    button->setToolButtonStyle(style);
    button->setAutoRaise(true);
    return button;
}

QToolButton* makeMenuButton(const char* objectName, const QString& description, Icon icon,
                            const QList<QAction*>& actions)
{
    auto* button = named(new QToolButton, objectName, description);
    button->setIcon(makeIcon(icon));
    button->setToolTip(description);
    button->setAutoRaise(true);
    auto* menu = new QMenu(button);
    menu->addActions(actions);
    // popup() rather than the button's own menu, which waits in an event loop of its own.
    QObject::connect(button, &QToolButton::clicked, menu,
                     [=] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    return button;
}

QAction* makeAction(QObject* owner, const char* objectName, const QString& text, Icon icon,
                    const QKeySequence& shortcut)
{
    auto* action = new QAction(makeIcon(icon), text, owner);
    action->setObjectName(objectName);
    action->setShortcut(shortcut);
    return action;
}

QWidget* makePanelBar(QBoxLayout* content)
{
    content->setContentsMargins(gap::wide, 3, gap::normal, 3);
    QWidget* bar = wrap(column({{content, 1}, makeDivider()}, 0));
    bar->setFixedHeight(35);
    bar->setBackgroundRole(QPalette::Window);
    bar->setAutoFillBackground(true);
    return bar;
}

QWidget* makeSection(const QString& title, QWidget* body, const QString& remark, const QList<QWidget*>& controls)
{
    QBoxLayout* heading =
        row({new Label(title, TextStyle::Strong), {new Label(remark, TextStyle::Small, Tone::Muted), 1}});
    for (QWidget* control : controls) {
        heading->addWidget(control);
    }
    return wrap(column({heading, body}));
}

QSplitter* makeSplitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                        const QList<int>& sizes)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes(sizes);
    return splitter;
}

QWidget* makeDivider(Qt::Orientation orientation)
{
    auto* line = new QWidget;
    line->setBackgroundRole(QPalette::Mid);
    line->setAutoFillBackground(true);
    if (orientation == Qt::Horizontal) {
        line->setFixedHeight(1);
    } else {
        line->setFixedWidth(1);
    }
    return line;
}

void styleAsTable(QTreeView* view)
{
    view->setFrameShape(QFrame::NoFrame);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->setTextElideMode(Qt::ElideMiddle);
    view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->header()->setFont(fontOf(TextStyle::SmallStrong));
    view->header()->setSectionsMovable(false);
}

void fillWithSurface(QWidget* widget)
{
    widget->setBackgroundRole(QPalette::Base);
    widget->setAutoFillBackground(true);
}

QBoxLayout* row(std::initializer_list<Slot> entries, int spacing, const QMargins& margins)
{
    return boxOf(QBoxLayout::LeftToRight, entries, spacing, margins);
}

QBoxLayout* column(std::initializer_list<Slot> entries, int spacing, const QMargins& margins)
{
    return boxOf(QBoxLayout::TopToBottom, entries, spacing, margins);
}

QWidget* wrap(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

void clearLayout(QLayout* layout)
{
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            // It may be the button whose click led here.
            widget->hide();
            widget->deleteLater();
        } else if (item->layout()) {
            clearLayout(item->layout());
        }
        delete item;
    }
}

} // namespace tablewright
