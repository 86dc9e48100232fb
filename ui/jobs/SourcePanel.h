// SPDX-License-Identifier: MIT
#pragma once

class QWidget;

namespace tablewright {

class Session;
struct Assignment;

/// The source around a key that a job sets, with its secrets masked, and a button that opens it in the user's editor.
/// Null for a key of an option file.
QWidget* makeSourcePanel(Session& session, const Assignment& assignment);

} // namespace tablewright
