// SPDX-License-Identifier: MIT
#pragma once

#include <QWidget>

#include "workspace/OpenRequest.h"

class QBoxLayout;

namespace tablewright {

class Preferences;

/// The empty window: ways to open something, the recent workspaces and the demos.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(const QList<QAction*>& ways, const Preferences* preferences, QWidget* parent = nullptr);

    void addWay(QAction* action);

signals:
    void openRequested(const tablewright::OpenRequest& request);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeOpeningTile(const QString& name, const QString& title, const QString& detail,
                             const OpenRequest& request);

    const Preferences* m_preferences;
    QBoxLayout* m_ways;
    QBoxLayout* m_recent;
};

/// "Conflicts", for the demo of that name.
QString demoTitle(const std::string& name);

} // namespace tablewright
