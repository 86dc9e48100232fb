// SPDX-License-Identifier: MIT
#include "scenario/Driver.h"

#include "scenario/ControlNames.h"
#include "scenario/FormerNames.h"
#include "theme/Painting.h"
#include "window/MainWindow.h"
#include "window/Workbench.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTabBar>
#include <QTest>

namespace tablewright {
namespace {

/// An exact match, else one that starts so, else one that holds the text; -1 for none.
int bestMatch(const QStringList& texts, const QString& wanted)
{
    const QString part = ".*" + QRegularExpression::escape(wanted) + ".*";
    for (const qsizetype index : {texts.indexOf(wanted), texts.indexOf(QRegularExpression(part.mid(2))),
                                  texts.indexOf(QRegularExpression(part))}) {
        if (index >= 0) {
            return static_cast<int>(index);
        }
    }
    return -1;
}

int requireItem(const QStringList& texts, const QString& name, const QString& item)
{
    const int index = bestMatch(texts, item) >= 0 ? bestMatch(texts, item) : bestMatch(texts, currentWords(item));
    if (index < 0) {
        throw Error(
            QString("%1 has no item \"%2\"; it has %3").arg(name, item, texts.mid(0, 20).join(", ")).toStdString());
    }
    return index;
}

QStringList firstColumnOf(const QAbstractItemModel* model)
{
    QStringList texts;
    for (int row = 0; row < model->rowCount(); ++row) {
        texts << model->index(row, 0).data().toString();
    }
    return texts;
}

void requireEnabled(bool enabled, const QString& name)
{
    if (!enabled) {
        throw Error(name.toStdString() + " is disabled");
    }
}

} // namespace

void Driver::settle() const
{
    // Layouts and queued calls post further events, a few levels deep.
    constexpr int quietRounds = 8;
    for (int quiet = 0; quiet < quietRounds; ++quiet) {
        if (m_window.jobs().isWorking()) {
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            quiet = 0;
        } else {
            QApplication::processEvents();
        }
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        // No window manager hands the focus back when a dialog closes.
        if (QWidget* top = front(); QApplication::activeWindow() != top) {
            top->activateWindow();
        }
    }
}

QList<QWidget*> Driver::overlays() const
{
    QList<QWidget*> found;
    for (QWidget* widget : m_window.findChildren<QWidget*>()) {
        if (widget->isWindow() && widget->isVisible() &&
            (qobject_cast<QDialog*>(widget) || qobject_cast<QMenu*>(widget))) {
            found << widget;
        }
    }
    return found;
}

QWidget* Driver::front() const
{
    QWidget* dialog = QApplication::activeModalWidget();
    return dialog ? dialog : &m_window;
}

QWidget* Driver::tryFind(const QString& name) const
{
    QList<QWidget*> named = front()->findChildren<QWidget*>(name);
    if (front()->objectName() == name) {
        named.prepend(front());
    }
    const auto visible = std::ranges::find_if(named, &QWidget::isVisible);
    if (visible == named.end() && currentName(name) != name) {
        return tryFind(currentName(name));
    }
    if (visible != named.end() && !name.isEmpty()) {
        return *visible;
    }
    QWidget* labelled = widgetLabelled(front(), name);
    return labelled ? labelled : widgetLabelled(front(), currentWords(name));
}

QWidget* Driver::find(const QString& name) const
{
    if (QWidget* widget = tryFind(name)) {
        return widget;
    }
    // A user would go to the tab that has it.
    if (const auto* elsewhere = front() == &m_window && m_window.session().isOpen() && !name.isEmpty()
                                    ? m_window.workbench().findChild<QWidget*>(currentName(name))
                                    : nullptr) {
        m_window.workbench().showViewOf(elsewhere);
        settle();
        if (QWidget* widget = tryFind(name)) {
            return widget;
        }
    }
    throw Error(QString("nothing named \"%1\" is visible in %2").arg(name, front()->objectName()).toStdString() +
                suggestControl(front(), name));
}

void Driver::clickAt(QWidget* widget, const QPoint& point) const
{
    QTest::mouseClick(widget, Qt::LeftButton, {}, point);
    settle();
}

void Driver::click(const QString& name) const
{
    auto* action = front()->findChild<QAction*>(currentName(name));
    if (!action && !front()->findChild<QWidget*>(currentName(name)) && !tryFind(name)) {
        action = actionLabelled(front(), name);
        action = action ? action : actionLabelled(front(), currentWords(name));
    }
    if (action && !name.isEmpty() && !qobject_cast<QAbstractButton*>(tryFind(name))) {
        requireEnabled(action->isEnabled(), name);
        if (QWidget* menu = QApplication::activePopupWidget()) {
            menu->close();
        }
        action->trigger();
        return settle();
    }
    QWidget* widget = find(name);
    requireEnabled(widget->isEnabled(), name);
    // A check box answers only where its box and its text are.
    clickAt(widget, widget->inherits("QCheckBox") ? QPoint(6, widget->height() / 2) : widget->rect().center());
}

void Driver::type(const QString& name, const QString& text) const
{
    QWidget* widget = find(name);
    requireEnabled(widget->isEnabled(), name);
    if (auto* area = qobject_cast<QPlainTextEdit*>(widget); area && !area->isReadOnly()) {
        area->setFocus();
        area->selectAll();
        area->insertPlainText(text);
        return settle();
    }
    auto* line = widget->inherits("QLineEdit") ? static_cast<QLineEdit*>(widget) : widget->findChild<QLineEdit*>();
    if (!line) {
        throw Error(name.toStdString() + " is not a field for text");
    }
    widget->setFocus();
    line->selectAll();
    if (text.isEmpty()) {
        // Typed and taken back, so that an empty field counts as edited.
        QTest::keyClick(widget, Qt::Key_Space);
        QTest::keyClick(widget, Qt::Key_Backspace);
    } else if (std::ranges::any_of(text, [](QChar c) { return !c.isPrint(); })) {
        line->insert(text);
    } else {
        for (const QChar character : text) {
            QTest::sendKeyEvent(QTest::Click, widget, Qt::Key_unknown, character, {});
        }
    }
    if (QWidget* completions = QApplication::activePopupWidget()) {
        completions->close();
    }
    settle();
}

void Driver::commit(const QString& name) const
{
    if (name == "cellEditor") {
        return press(Qt::Key_Return);
    }
    // Return would also press a dialog's default button.
    for (const QEvent::Type type : {QEvent::FocusOut, QEvent::FocusIn}) {
        if (QWidget* field = tryFind(name)) {
            QFocusEvent event(type, Qt::OtherFocusReason);
            QApplication::sendEvent(field->focusProxy() ? field->focusProxy() : field, &event);
        }
    }
    settle();
}

void Driver::choose(const QString& name, const QString& item) const
{
    QWidget* widget = find(name);
    requireEnabled(widget->isEnabled(), name);
    if (auto* box = qobject_cast<QComboBox*>(widget)) {
        const int index = requireItem(firstColumnOf(box->model()), name, item);
        box->showPopup();
        box->view()->setCurrentIndex(box->model()->index(index, 0));
        QTest::keyClick(box->view(), Qt::Key_Return);
        settle();
    } else if (auto* view = qobject_cast<QAbstractItemView*>(widget)) {
        const QModelIndex index = view->model()->index(requireItem(firstColumnOf(view->model()), name, item), 0);
        view->scrollTo(index);
        view->setFocus();
        clickAt(view->viewport(), view->visualRect(index).center());
    } else if (const QString view = item.toLower();
               name == "views" && QStringList{"access", "files", "changes", "export"}.contains(view)) {
        click("view-" + view);
    } else if (auto* tabs = qobject_cast<QTabBar*>(widget)) {
        QStringList titles;
        for (int tab = 0; tab < tabs->count(); ++tab) {
            titles << tabs->tabText(tab);
        }
        clickAt(tabs, tabs->tabRect(requireItem(titles, name, item)).center());
    } else {
        throw Error(name.toStdString() + " has no items to choose from");
    }
}

void Driver::press(const QKeySequence& keys) const
{
    for (int index = 0; index < keys.count(); ++index) {
        const QKeyCombination key = keys[index];
        if (key.key() == Qt::Key_unknown) {
            throw Error("no such key; write keys as in \"Ctrl+Z\" or \"Down, Return\"");
        }
        QWidget* popup = QApplication::activePopupWidget();
        QWidget* focused = front()->focusWidget();
        QTest::keyClick(popup ? popup : focused ? focused : front(), key.key(), key.keyboardModifiers());
        settle();
    }
}

QRect Driver::areaOf(const QWidget* widget) const
{
    const QWidget* top = widget->window();
    QPoint corner;
    if (qobject_cast<const QDialog*>(top)) {
        corner = m_window.rect().center() - top->rect().center();
    } else if (top != &m_window) {
        corner = m_window.mapFromGlobal(top->pos());
    }
    return {corner + widget->mapTo(top, QPoint()), widget->size()};
}

QImage Driver::picture(int scale) const
{
    QImage image(m_window.size() * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    m_window.render(&image);
    for (QWidget* overlay : overlays()) {
        const QRect area = areaOf(overlay);
        QPainter painter(&image);
        if (overlay->isModal()) {
            painter.fillRect(m_window.rect(), QColor(0, 0, 0, 96));
        }
        painter.fillRect(area.adjusted(-1, -1, 1, 1), colours().outline);
        painter.end();
        overlay->render(&image, area.topLeft());
    }
    image.setDevicePixelRatio(1);
    return image;
}

} // namespace tablewright
