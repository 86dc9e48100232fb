// SPDX-License-Identifier: MIT
#pragma once

#include <QHeaderView>

namespace tablewright {

class GridModel;
struct GridHeading;

/// The grid's column or row heads, with each store's trouble and probe result.
class GridHeader : public QHeaderView {
public:
    GridHeader(Qt::Orientation orientation, const GridModel* model, QWidget* parent);

    /// The width that a section's text needs.
    int widthOf(int section) const;

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;
    void paintEvent(QPaintEvent* event) override;
    QSize sectionSizeFromContents(int section) const override;

private:
    bool hasTwoLines() const;

    const GridModel* m_model;
};

} // namespace tablewright
