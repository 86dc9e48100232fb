// SPDX-License-Identifier: MIT
#pragma once

#include "scan/Scan.h"

#include <QWidget>

#include <functional>

class QPushButton;

namespace tablewright {

class CellTable;
class Label;
class MainWindow;

/// The rail's list of the jobs in a source file or a repository. Choosing one opens it without its table.
class JobList : public QWidget {
    Q_OBJECT

public:
    explicit JobList(MainWindow* window);

    /// Whether a path is source code or a repository, rather than a table, a folder of tables or an option file.
    static bool isFor(const std::string& path);
    /// Lists its jobs, and opens the one that is worst off.
    void scanAndOpen(const std::string& path);
    /// Opens a job that has no file, or was chosen from one. False for a layer that is no job.
    bool openLayer(const Layer& layer);

private:
    void scanThen(const std::string& path, const std::function<void(ScanReport)>& next);
    void showReport();
    void showOpenJob();
    void openRow(int row);
    /// The layer of the open job; null while a table is open.
    const Layer* openJob() const;

    MainWindow* m_window;
    Label* m_title;
    CellTable* m_list;
    QPushButton* m_openTable;
    std::string m_path;
    ScanReport m_report;
};

/// Gives the window its list of jobs, and the ways to fill it.
JobList* installScan(MainWindow& window);

} // namespace tablewright
