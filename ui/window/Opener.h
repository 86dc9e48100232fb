// SPDX-License-Identifier: MIT
#pragma once

#include "window/OpenForm.h"
#include "workspace/Workspace.h"

#include <QObject>

namespace tablewright {

class Jobs;
class Preferences;
class Session;

/// Opens a table in the background, with the questions on the way: a choice within a file, and consent to connect.
/// What was open stays open until the new one has been read.
class Opener : public QObject {
public:
    Opener(QWidget* window, Session* session, Jobs* jobs, Preferences* preferences);

    /// The command line's words. `layers`, which were pasted or dropped, lie above their files.
    void open(const std::vector<std::string>& words, const std::vector<Layer>& layers = {});
    /// The dialog starts with what was typed last, so a failed attempt loses nothing.
    void askForTable();
    /// The same for options that came before any table.
    void askForTableOf(const Layer& layer);
    void askForNamespace();

private:
    void askForChoiceIn(std::vector<std::string> words, const std::vector<Layer>& layers, const ChoiceNeeded& question);
    void connectIfAgreed(const OpenPlan& plan);
    void read(const OpenPlan& plan);

    QWidget* m_window;
    Session* m_session;
    Jobs* m_jobs;
    Preferences* m_preferences;
    OpenDraft m_draft;
};

} // namespace tablewright
