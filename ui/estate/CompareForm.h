// SPDX-License-Identifier: MIT
#pragma once

class QWidget;

namespace tablewright {

class Jobs;
class Preferences;
class Session;

/// Shows how another table or workspace, such as production's, differs from the open one.
void showCompareForm(QWidget* parent, Session* session, Jobs* jobs, Preferences* preferences);

} // namespace tablewright
