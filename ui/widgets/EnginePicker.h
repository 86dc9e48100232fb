// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"

#include <QComboBox>

#include <optional>
#include <set>

namespace tablewright {

class Session;

/// Offers the libraries that can read the options, by the names that people install, in each version worth trying.
class EnginePicker : public QComboBox {
    Q_OBJECT

public:
    explicit EnginePicker(const char* objectName, QWidget* parent = nullptr);

    /// Without `current`, each format has an assumed engine of its own.
    void present(const std::set<Format>& formats, const std::optional<Engine>& current);

    /// As wide as the chosen engine, since the longest one would crowd out the table's name.
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

signals:
    void chosen(const tablewright::Engine& engine);

private:
    std::vector<Engine> libraries() const;
    void showCurrent();
    void askForVersion();

    std::set<Format> m_formats;
    std::optional<Engine> m_current;
};

/// Checks the open table against this engine, as one undo step.
void useEngine(Session& session, const Engine& engine);

} // namespace tablewright
