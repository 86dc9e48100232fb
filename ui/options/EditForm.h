// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Editing.h"
#include "widgets/Form.h"

class QComboBox;

namespace tablewright {

class Session;

/// A form that edits the map in one undo step, and shows what each store would get before it does.
class EditForm : public Form {
    Q_OBJECT

public:
    EditForm(QWidget* parent, Session* session, const char* objectName, const QString& title,
             const QString& explanation);

    QComboBox* addBaseField(const char* name, const QString& label);
    /// Call it after the fields are added. `change` throws an Error while they are incomplete.
    void offer(
        const QString& button, const std::function<Change()>& change, const std::function<void()>& done = [] {});

private:
    Session* m_session;
};

/// Adds an item for each option file that a new key can go to, with its name as the item's data.
void addFileItems(QComboBox* box, const Inputs& inputs);

} // namespace tablewright
