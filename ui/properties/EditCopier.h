// SPDX-License-Identifier: MIT
#pragma once

#include <QWidget>

class QComboBox;
class QPushButton;

namespace tablewright {

class Session;

/// Copies the pending property edits, or their reverse, as code for the admin's own engine.
class EditCopier : public QWidget {
    Q_OBJECT

public:
    /// Its controls' object names start with `name`.
    EditCopier(Session* session, const QString& name, QWidget* parent = nullptr);

private:
    void follow();
    void copy(QPushButton* button, bool reverse);

    Session* m_session;
    QComboBox* m_format;
    QPushButton* m_forward;
    QPushButton* m_reverse;
};

} // namespace tablewright
