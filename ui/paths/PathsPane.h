// SPDX-License-Identifier: MIT
#pragma once

#include <QWidget>

namespace tablewright {

class Jobs;
class Session;

/// Shows where the next write will put its files, in the view that fits the open table's format.
class PathsPane : public QWidget {
    Q_OBJECT

public:
    PathsPane(Session* session, Jobs* jobs, QWidget* parent = nullptr);
};

} // namespace tablewright
