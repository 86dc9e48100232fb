// SPDX-License-Identifier: MIT
#include "estate/RowList.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace tablewright {

RowList::RowList(EstateFilter* filter) : m_filter(filter)
{
    setModel(filter);
    showCells(this, EstateModel::headings());
    setEditTriggers(NoEditTriggers);
    connect(this, &QTreeView::doubleClicked, this,
            [this](const QModelIndex& index) { emit opened(m_filter->rowAt(index)); });
    connect(this, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { emit reached(m_filter->rowAt(index)); });
    connect(filter, &EstateFilter::modelAboutToBeReset, this, [this] { m_scrolled = verticalScrollBar()->value(); });
    connect(filter, &EstateFilter::modelReset, this, [this] {
        pointAt(m_current);
        doItemsLayout();
        verticalScrollBar()->setValue(m_scrolled);
    });
    connect(filter, &EstateFilter::narrowed, this, [this] {
        scrollToTop();
        pointAt(m_current);
    });
}

void RowList::pointAt(const std::string& name)
{
    m_current = std::string(name);
    setCurrentIndex(m_filter->find(m_current));
}

void RowList::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    if (current.isValid()) {
        m_current = m_filter->rowAt(current).name();
    }
}

void RowList::keyPressEvent(QKeyEvent* event)
{
    const QModelIndex before = currentIndex();
    if (before.isValid() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit opened(m_filter->rowAt(before));
        return;
    }
    QTreeView::keyPressEvent(event);
    if (currentIndex().isValid() && currentIndex() != before) {
        emit reached(m_filter->rowAt(currentIndex()));
    }
}

} // namespace tablewright
