// SPDX-License-Identifier: MIT
#pragma once

#include <QString>

#include <functional>

class QWidget;

// File dialogs that return at once, and call back only if something was chosen.
namespace tablewright {

class Session;

void pickFiles(QWidget* parent, Session* session, const QString& title,
               std::function<void(const std::vector<std::string>&)> chosen);
void pickFolder(QWidget* parent, Session* session, const QString& title,
                std::function<void(const std::string&)> chosen);
/// An Error that `chosen` throws is reported through the session.
void pickFileToSave(QWidget* parent, Session* session, const QString& title, const QString& suggestion,
                    std::function<void(const std::string&)> chosen);

} // namespace tablewright
