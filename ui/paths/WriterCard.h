// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Preview.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;

namespace tablewright {

/// Offers the versions of a writer that behave differently.
QComboBox* makeVersionBox(const Engine& writer);
/// Adds a line for each of the preview's warnings.
void addWarningLines(QBoxLayout* layout, const std::vector<std::string>& warnings);

/// One Delta writer's next file: as stored, now and with the pending edits; as logged, where that differs; its values;
/// and why.
class WriterCard : public QWidget {
    Q_OBJECT

public:
    explicit WriterCard(Engine writer, QWidget* parent = nullptr);

    /// In the version that is chosen.
    Engine writer() const;
    /// `before` is null where the pending edits have no bearing on the layout.
    void present(const WritePreview* before, const WritePreview& after);

signals:
    void versionChosen();

private:
    void addLine(const QString& title, QLayout* content);
    void addPath(const QString& title, const WritePreview& preview, bool changed);

    Engine m_writer;
    QComboBox* m_version;
    QBoxLayout* m_lines;
};

} // namespace tablewright
