// SPDX-License-Identifier: MIT
#pragma once

#include "workspace/Workspace.h"

#include <nlohmann/json.hpp>

namespace tablewright {

class MainWindow;
class Session;

/// A scenario in the making: the state that it starts from, and its steps.
struct Recording {
    Workspace workspace;
    nlohmann::ordered_json scenario;

    /// The window as it is now, with the steps that bring back its view, filter and selection. Secrets that are in no
    /// file become placeholders, and a remote table a snapshot, since a scenario never connects.
    static Recording startingAt(MainWindow& window);
    /// Ends it with a shot, and writes it with its workspace beside it. Returns that one's name. Throws Error.
    std::string save(const std::string& path) const;
};

/// "${SECRET_A}": equal where the secrets are.
std::string placeholderFor(const Value& secret, Session& session);
/// The step that selects the grid's current cell; null without one.
nlohmann::ordered_json stepToCurrentCell(MainWindow& window);
void askToSaveScenario(MainWindow& window, Recording recording);

} // namespace tablewright
