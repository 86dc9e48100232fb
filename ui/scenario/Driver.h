// SPDX-License-Identifier: MIT
#pragma once

#include "common/Error.h"

#include <QImage>
#include <QKeySequence>

class QWidget;

namespace tablewright {

class MainWindow;

/// Works the real window as a user would, with key and mouse events, and finds its controls by object name or label.
/// Each call returns once the work that it started is done. What cannot be done throws an Error.
class Driver {
public:
    explicit Driver(MainWindow& window) : m_window(window) {}

    /// Handles events until no job is running and nothing is pending. It waits for work, never for a timer.
    void settle() const;

    /// The open dialog, or else the window.
    QWidget* front() const;
    /// A visible widget of front(), or null.
    QWidget* tryFind(const QString& name) const;
    /// The same, but it shows the view that has the widget, and throws where none does.
    QWidget* find(const QString& name) const;

    /// A button or check box, or else an action.
    void click(const QString& name) const;
    /// Replaces the text of a field.
    void type(const QString& name, const QString& text) const;
    /// Ends the typing in a field, as leaving it would.
    void commit(const QString& name) const;
    /// An item of a combo box, a list or a tab bar, by its text or a part of it.
    void choose(const QString& name, const QString& item) const;
    /// Presses keys such as "Ctrl+Z" or "Down, Return" wherever the focus is.
    void press(const QKeySequence& keys) const;

    /// The window with any dialog or menu on it.
    QImage picture(int scale = 1) const;
    /// Where a widget lies in the picture.
    QRect areaOf(const QWidget* widget) const;

private:
    void clickAt(QWidget* widget, const QPoint& point) const;
    /// The dialogs and menus that are open, the lowest first.
    QList<QWidget*> overlays() const;

    MainWindow& m_window;
};

} // namespace tablewright
