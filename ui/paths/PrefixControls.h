// SPDX-License-Identifier: MIT
#pragma once

#include <QWidget>

class QCheckBox;
class QPushButton;
class QSpinBox;

namespace tablewright {

class Label;
class Session;

/// Tries Delta's prefix properties as pending edits, and says whether column mapping forces a prefix anyway.
class PrefixControls : public QWidget {
    Q_OBJECT

public:
    explicit PrefixControls(Session* session, QWidget* parent = nullptr);

    /// Shows the session's properties.
    void follow();

private:
    void setRandomized(bool on);
    void setLength(int length);
    void revert();

    Session* m_session;
    QCheckBox* m_randomize;
    QSpinBox* m_length;
    Label* m_mapping;
    QPushButton* m_revert;
};

} // namespace tablewright
