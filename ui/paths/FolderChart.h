// SPDX-License-Identifier: MIT
#pragma once

#include "paths/FolderDistribution.h"

#include <QWidget>

namespace tablewright {

class Label;

/// How the files of one write fall into folders: a bar for each first character of the prefix, or one bar for the
/// single folder, with the figures in words beside the title.
class FolderChart : public QWidget {
    Q_OBJECT

public:
    explicit FolderChart(QWidget* parent = nullptr);

    void present(const QString& title, FolderDistribution distribution);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    FolderDistribution m_distribution;
    Label* m_summary;
};

} // namespace tablewright
