// SPDX-License-Identifier: MIT
#pragma once

#include "options/Layer.h"

#include <QAction>

namespace tablewright {

class Jobs;
class Session;

/// Adds, reorders, switches and removes layers, the bindings and the job's environment. Each is one undo step.
class LayerActions : public QObject {
    Q_OBJECT

public:
    LayerActions(QWidget* window, Session* session, Jobs* jobs);

    /// The base that pasted options are offered to first.
    void setSelectedBase(std::optional<BaseId> base) { m_selectedBase = base; }

    QList<QAction*> addingActions() const { return {addFile, paste, addBindings}; }
    QList<QAction*> itemActions() const { return {openFile, raise, lower, saveAs, remove}; }

    /// Reads each file, and asks what it is for.
    void addFiles(std::vector<std::string> paths);
    /// The text is kept in memory only.
    void addText(const QString& text);

    /// A row of the sidebar's list: the layers, then the bindings, then the environment. -1 for none.
    int current() const { return m_current; }
    void setCurrent(int row);
    void setEnabled(int row, bool enabled);
    void move(int from, int to);

    QAction* const addFile;
    QAction* const paste;
    QAction* const addBindings;
    QAction* const raise;
    QAction* const lower;
    QAction* const saveAs;
    QAction* const openFile;
    QAction* const remove;

signals:
    /// Options were pasted or dropped while no table is open.
    void needsTable(const tablewright::Layer& layer);

private:
    using Loader = std::function<Layer(std::optional<std::string> selection)>;

    void load(const Loader& loader, const std::function<void()>& next,
              const std::optional<std::string>& selection = {});
    void askForUse(const Layer& layer, const std::function<void()>& next);
    void loadBindingsFrom(const std::string& path);
    std::string currentPath() const;
    void removeCurrent();
    void saveCurrentAs();
    void update();

    QWidget* m_window;
    Session* m_session;
    Jobs* m_jobs;
    int m_current = -1;
    int m_pastes = 0;
    std::optional<BaseId> m_selectedBase;
};

} // namespace tablewright
