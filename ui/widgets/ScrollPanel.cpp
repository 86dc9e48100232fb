// SPDX-License-Identifier: MIT
#include "widgets/ScrollPanel.h"

#include "widgets/Controls.h"

#include <QScrollArea>

namespace tablewright {

QScrollArea* makeScrollPanel(QLayout* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidgetResizable(true);
    area->setWidget(wrap(content));
    fillWithSurface(area->widget());
    return area;
}

} // namespace tablewright
