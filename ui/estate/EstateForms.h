// SPDX-License-Identifier: MIT
#pragma once

#include "estate/EstateSession.h"

// The dialogs that ask one thing of all tables.
namespace tablewright {

/// Adds, changes or removes a property that every table must have.
void showRequireForm(QWidget* parent, Session* session, const EstateSession& estate);
/// Writes a statement for each table that one edit would change, and says whom that locks out.
void showChangeAllForm(QWidget* parent, Session* session, Jobs* jobs, const EstateSession& estate,
                       const std::string& key);
/// Lists the tables, branches and tags that need what lies under a URI.
void showDependsForm(QWidget* parent, Jobs* jobs, const EstateSession& estate, const std::string& uri);

} // namespace tablewright
