// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/OpenRequest.h"

#include <functional>

class QWidget;

namespace tablewright {

class Jobs;
class Session;

/// Its fields start as `draft` has them.
void showOpenForm(QWidget* parent, Session* session, const OpenRequest& draft,
                  std::function<void(const OpenRequest&)> accepted);

/// Browses a Lance REST namespace's tables.
void showNamespaceForm(QWidget* parent, Session* session, Jobs* jobs, const NamespaceAddress& draft,
                       std::function<void(const NamespaceAddress&)> accepted);

/// Changes where the open table really lives, as one undo step.
void showLocationForm(QWidget* parent, Session* session);

} // namespace tablewright
