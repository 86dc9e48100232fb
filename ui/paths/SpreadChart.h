// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Spread.h"

#include <QWidget>

namespace tablewright {

class Label;

/// How the files of one write fall into folders: a bar for each first character of the prefix, or one bar for the
/// single folder, with the figures in words beside the title.
class SpreadChart : public QWidget {
    Q_OBJECT

public:
    explicit SpreadChart(QWidget* parent = nullptr);

    void present(const QString& title, Spread spread);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Spread m_spread;
    Label* m_summary;
};

} // namespace tablewright
