// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Recording.h"

#include <QObject>

class QAction;
class QKeyEvent;
class QMouseEvent;

namespace tablewright {

/// Turns the clicks and keys that a window gets, for as long as this lives, into a scenario's steps. What is typed or
/// pasted is masked where it is a secret.
class Recorder : public QObject {
    Q_OBJECT

public:
    explicit Recorder(MainWindow& window);

    Recording finish();

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    using StepJson = nlohmann::ordered_json;

    /// Text that is still being typed into one field.
    struct Typing {
        QString field;
        QString text;
        std::string key; ///< What says whether the text is a secret.
        bool blind = false;
    };

    void watch(QWidget* widget);
    void noteClick(QWidget* widget, const QMouseEvent& event);
    void noteKey(QWidget* widget, const QKeyEvent& event);
    void noteAction();
    void noteChoice(const QString& item);
    void noteText();
    /// Writes down what the last click or key came to, now that all its effects are known.
    void endInput();
    void endTyping();
    void add(StepJson step);
    std::string masked(const QString& text, const std::string& key, bool blind);
    std::string currentKey() const;

    MainWindow& m_window;
    Recording m_recording;
    std::optional<Typing> m_typing;
    StepJson m_step;        ///< What the input is, unless it triggers an action.
    QString m_action;       ///< The outermost one that it has triggered.
    bool m_selects = false; ///< It may have moved the grid's current cell.
};

/// The menu item that starts a recording, and stops and saves it.
QAction* makeRecordAction(MainWindow& window);

} // namespace tablewright
