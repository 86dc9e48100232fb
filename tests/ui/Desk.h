// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Driver.h"
#include "support/Test.h"
#include "window/MainWindow.h"

#include <QModelIndex>
#include <QSettings>

namespace tablewright::test {

constexpr Millis deskTime = 1'767'225'600'000;

/// The real window on a scratch folder, with settings of its own and a stopped clock, worked with key and mouse events.
class Desk : public Scratch {
public:
    /// Opens what the command-line words name, if any.
    explicit Desk(const std::vector<std::string>& words = {});

    void open(const std::vector<std::string>& words);
    /// Opens the demo's Lance dataset with one file of these options, and returns its path.
    std::string openEvents(std::string_view options, std::string_view name = "options.json");

    /// Shows a view in a window so tall that its lists need no scrolling.
    void showTall(const QString& view);
    /// Types into a field and presses Return.
    void enter(const QString& name, const QString& text) const;
    /// `store` is "shared", "primary" or a base's id.
    QModelIndex indexOfCell(const std::string& store, const std::string& key);
    void clickCell(const std::string& store, const std::string& key, Qt::KeyboardModifiers modifiers = {});
    /// Clicks the cell, presses Return, types and presses Return.
    void typeInCell(const std::string& store, const std::string& key, const QString& text);
    /// "eu-west-1 [own value]".
    std::string cell(const std::string& store, const std::string& key);
    /// All that a named widget shows, or without a name the window.
    std::string text(const QString& name = {}) const;
    /// Copies the text and presses Ctrl+V.
    void paste(const QString& text);
    /// Drops files on the window.
    void drop(const std::vector<std::string>& paths);
    /// Answers the open file dialog.
    void pick(const std::string& path);
    std::size_t count(Severity severity);

    QSettings settings;
    MainWindow window;
    Driver driver;
};

} // namespace tablewright::test
