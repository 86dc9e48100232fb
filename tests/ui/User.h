// SPDX-License-Identifier: MIT
#pragma once

#include "ui/Desk.h"

namespace tablewright::test {

enum class Hands { Mouse, Keyboard };

/// Someone at a window of 1280 by 720 who has only a mouse, apart from typing text, or only a keyboard. Each call
/// throws an Error where they could not do it: the control is out of view, or Tab never reaches it.
class User : public Desk {
public:
    explicit User(Hands hands, const std::vector<std::string>& words = {});

    /// A button or a check box.
    void push(const QString& name);
    /// An action of the menu bar, by its object name.
    void command(const QString& name);
    void fill(const QString& name, const QString& text);
    /// An item of a combo box or a list, by a part of its text.
    void select(const QString& name, const QString& item);
    void goToCell(const std::string& store, const std::string& key);
    void setCell(const std::string& store, const std::string& key, const QString& text);
    /// Puts the text on the clipboard, and chooses Paste.
    void pasteText(const QString& text);
    /// Chooses "Add an option file" and answers the file dialog.
    void addFile(const std::string& path);

private:
    QWidget* reach(const QString& name);
    void clickAt(QWidget* widget, const QPoint& point);
    void pressUntil(Qt::Key key, const std::function<bool()>& done, const QString& goal);

    Hands m_hands;
};

} // namespace tablewright::test
