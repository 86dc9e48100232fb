// SPDX-License-Identifier: MIT
#pragma once

class QAction;

namespace tablewright {

class LayerActions;
class Prober;
class ProblemActions;
class Saver;

/// What the window does, and its panes also offer.
struct WindowActions {
    LayerActions* layers = nullptr;
    ProblemActions* problems = nullptr;
    Prober* prober = nullptr;
    Saver* saver = nullptr;
    QAction* review = nullptr;
    QAction* reload = nullptr;
    QAction* testAccess = nullptr;
    QAction* refreshCredentials = nullptr;
};

} // namespace tablewright
