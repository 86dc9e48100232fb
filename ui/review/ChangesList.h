// SPDX-License-Identifier: MIT
#pragma once

#include "export/Diff.h"
#include "widgets/ItemList.h"

namespace tablewright {

class Form;
class Session;

/// Each store's effective change, and the findings that come or go. Stores that change alike stand together.
class ChangesList : public ItemList {
    Q_OBJECT

public:
    explicit ChangesList(Session* session, QWidget* parent = nullptr);

    /// Returns whether anything differs.
    bool present(const Resolution& before, const Resolution& after);

private:
    void addFindings(const Difference& difference);
    void addStores(const Difference& difference, const Resolution& after);
    void addProperties(const Difference& difference);

    Session* m_session;
};

/// Gives a form a list of so many rows, to show a change before it is made.
ChangesList* addChangesList(Form* form, Session* session, int rows);

} // namespace tablewright
