// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Remote.h"

#include <QStringList>
#include <QVariant>

class QSettings;

namespace tablewright {

/// What the window remembers between runs: paths of workspaces, hosts that were agreed to, the layout and the theme.
/// It never holds an option.
class Preferences {
public:
    /// Without settings, nothing is remembered.
    explicit Preferences(QSettings* settings = nullptr) : m_settings(settings) {}

    QVariant value(const QString& name) const;
    void setValue(const QString& name, const QVariant& value);

    /// The newest first.
    QStringList recentWorkspaces() const;
    void noteWorkspace(const std::string& path);

    bool hasAgreedTo(const std::vector<Contact>& contacts) const;
    void agreeTo(const std::vector<Contact>& contacts);

private:
    QSettings* m_settings;
};

} // namespace tablewright
