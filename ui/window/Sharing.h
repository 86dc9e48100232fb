// SPDX-License-Identifier: MIT
#pragma once

#include <string>

// Ways to show the window's state to somebody else. None of them holds a secret, even while secrets are revealed.
namespace tablewright {

class MainWindow;
class Prober;
class Session;

/// Each store's connection and expiry, and the findings, as text for a ticket.
void copyReport(Session& session, const Prober& prober);
void copyScreenshot(MainWindow& window);

} // namespace tablewright
