// SPDX-License-Identifier: MIT
#include "ui/User.h"
#include "widgets/Strings.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QMenu>
#include <QMenuBar>
#include <QScrollArea>
#include <QTableView>

namespace tablewright::test {

User::User(Hands hands, const std::vector<std::string>& words) : m_hands(hands)
{
    window.setFixedSize(1280, 720);
    driver.settle();
    if (!words.empty()) {
        open(words);
    }
}

void User::pressUntil(Qt::Key key, const std::function<bool()>& done, const QString& goal)
{
    for (int presses = 0; !done(); ++presses) {
        if (presses > 120) {
            throw Error("the keyboard does not reach " + goal.toStdString());
        }
        driver.press(key);
    }
}

void User::clickAt(QWidget* widget, const QPoint& point)
{
    if (!widget->visibleRegion().contains(point) || widget->window()->height() > window.height()) {
        throw Error(widget->objectName().toStdString() + " is out of view");
    }
    QTest::mouseClick(widget, Qt::LeftButton, {}, point);
    driver.settle();
}

QWidget* User::reach(const QString& name)
{
    QWidget* widget = driver.tryFind(name);
    if (!widget || !widget->isEnabled()) {
        throw Error(name.toStdString() + " is not there to use");
    }
    if (m_hands == Hands::Keyboard) {
        pressUntil(
            Qt::Key_Tab, [=] { return widget->hasFocus(); }, name);
    }
    for (QWidget* parent = widget; m_hands == Hands::Mouse && parent; parent = parent->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(parent)) {
            area->ensureWidgetVisible(widget);
        }
    }
    return widget;
}

void User::push(const QString& name)
{
    QWidget* button = reach(name);
    m_hands == Hands::Mouse ? clickAt(button, {8, button->height() / 2}) : driver.press(Qt::Key_Space);
}

void User::command(const QString& name)
{
    auto* action = window.findChild<QAction*>(name);
    if (m_hands == Hands::Keyboard && !action->shortcut().isEmpty()) {
        return driver.press(action->shortcut());
    }
    for (QAction* title : window.menuBar()->actions()) {
        QMenu* menu = title->menu();
        if (menu->actions().contains(action) && m_hands == Hands::Mouse) {
            clickAt(window.menuBar(), window.menuBar()->actionGeometry(title).center());
            return clickAt(menu, menu->actionGeometry(action).center());
        }
        if (menu->actions().contains(action)) {
            driver.press(QKeySequence::mnemonic(title->text()));
            pressUntil(
                Qt::Key_Down, [=] { return menu->activeAction() == action; }, name);
            return driver.press(Qt::Key_Return);
        }
    }
    throw Error("no menu has " + name.toStdString());
}

void User::fill(const QString& name, const QString& text)
{
    if (QWidget* field = reach(name); m_hands == Hands::Mouse) {
        clickAt(field, field->rect().center());
    }
    driver.type(name, text);
}

void User::select(const QString& name, const QString& item)
{
    QWidget* widget = reach(name);
    auto* box = qobject_cast<QComboBox*>(widget);
    if (box) {
        m_hands == Hands::Mouse ? clickAt(box, box->rect().center()) : driver.press(Qt::Key_Space);
    }
    QAbstractItemView* view = box ? box->view() : qobject_cast<QAbstractItemView*>(widget);
    const QModelIndex index =
        view->model()->match(view->model()->index(0, 0), Qt::DisplayRole, item, 1, Qt::MatchContains).value(0);
    if (!index.isValid()) {
        throw Error(name.toStdString() + " has no " + item.toStdString());
    }
    if (m_hands == Hands::Mouse) {
        view->scrollTo(index);
        // A list that has just dropped down ignores a click until the pointer has moved.

        QMouseEvent move(QEvent::MouseMove, view->visualRect(index).center(), QPointF(5000, 5000), Qt::NoButton, {},
                         {});
        QApplication::sendEvent(view->viewport(), &move);
        return clickAt(view->viewport(), view->visualRect(index).center());
    }
    const int row = index.row();
    for (int presses = 0; view->currentIndex().row() != row && presses < 200; ++presses) {
        QTest::keyClick(view, view->currentIndex().row() < row ? Qt::Key_Down : Qt::Key_Up);
    }
    if (box || !view->selectionModel()->isSelected(index)) {
        QTest::keyClick(view, Qt::Key_Return);
    }
    driver.settle();
}

void User::goToCell(const std::string& store, const std::string& key)
{
    const auto* grid = qobject_cast<QTableView*>(reach("grid"));
    if (m_hands == Hands::Mouse) {
        return clickCell(store, key);
    }
    const QModelIndex goal = indexOfCell(store, key);
    driver.press({"Ctrl+Home"});
    pressUntil(
        Qt::Key_Down, [&] { return grid->currentIndex().row() == goal.row(); }, qt(key));
    pressUntil(
        Qt::Key_Right, [&] { return grid->currentIndex().column() == goal.column(); }, qt(store));
}

void User::setCell(const std::string& store, const std::string& key, const QString& text)
{
    goToCell(store, key);
    m_hands == Hands::Mouse ? push("editValueButton") : driver.press(Qt::Key_F2);
    enter("cellEditor", text);
}

void User::pasteText(const QString& text)
{
    QApplication::clipboard()->setText(text);
    command("paste");
}

void User::addFile(const std::string& path)
{
    command("addLayer");
    pick(path);
}

} // namespace tablewright::test
