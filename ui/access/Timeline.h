// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"

#include <QWidget>

namespace tablewright {

/// When each store's credential runs out, on a scale from a minute to a year, and when Lance would refresh.
class Timeline : public QWidget {
    Q_OBJECT

public:
    explicit Timeline(QWidget* parent = nullptr);

    void present(const Resolution& resolution, Millis now, bool refreshes);
    bool isEmpty() const { return m_bars.empty(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Bar {
        QString label;
        Millis at = 0;
        bool isRefresh = false;
    };

    std::vector<Bar> m_bars;
    Millis m_now = 0;
};

} // namespace tablewright
