// SPDX-License-Identifier: MIT
#pragma once

#include "estate/EstateModel.h"

#include <QSortFilterProxyModel>

namespace tablewright {

/// Which rows the user has narrowed the list to.
struct Focus {
    enum class Kind { Everything, Tables, Jobs, Cause, Bucket, Mended, Broken };

    Kind kind = Kind::Everything;
    std::string name; ///< A cause's id, or a bucket.

    bool operator==(const Focus&) const = default;
};

/// The rows that both the rail and the overview list, sorted and narrowed.
class EstateFilter : public QSortFilterProxyModel {
    Q_OBJECT

public:
    explicit EstateFilter(EstateModel* model, QObject* parent = nullptr);

    const EstateModel& model() const { return *m_model; }
    const OverviewRow& rowAt(const QModelIndex& index) const { return m_model->rowAt(mapToSource(index).row()); }
    /// Invalid where no row of that name is listed.
    QModelIndex find(const std::string& name) const;

    const Focus& focus() const { return m_focus; }
    void setFocus(Focus focus);
    /// Each of its words must be in a row's name, kind or buckets, or in the name of its table or jobs.
    void setSearch(const QString& text);
    bool isSearching() const { return !m_words.empty(); }

signals:
    void narrowed();

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
    bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

private:
    bool isInFocus(std::size_t row) const;

    const EstateModel* m_model;
    Focus m_focus;
    QStringList m_words;
};

} // namespace tablewright
