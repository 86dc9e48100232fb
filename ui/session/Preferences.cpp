// SPDX-License-Identifier: MIT
#include "session/Preferences.h"

#include "common/Text.h"
#include "widgets/Strings.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace tablewright {
namespace {

/// Stands for one host getting a credential from one place. The secret plays no part, so a rotation asks nothing.
QString agreementOf(const Contact& contact)
{
    const std::string terms = join({contact.host, contact.role, contact.credential, join(contact.sources, "\n")}, "\n");
    return QCryptographicHash::hash(QByteArray::fromStdString(terms), QCryptographicHash::Sha256).toHex();
}

} // namespace

QVariant Preferences::value(const QString& name) const
{
    return m_settings ? m_settings->value(name) : QVariant();
}

void Preferences::setValue(const QString& name, const QVariant& value)
{
    if (m_settings) {
        m_settings->setValue(name, value);
    }
}

QStringList Preferences::recentWorkspaces() const
{
    return value("recent").toStringList();
}

void Preferences::noteWorkspace(const std::string& path)
{
    constexpr int kept = 8;
    QStringList recent = recentWorkspaces();
    recent.prepend(QFileInfo(qt(path)).absoluteFilePath());
    recent.removeDuplicates();
    setValue("recent", recent.mid(0, kept));
}

bool Preferences::hasAgreedTo(const std::vector<Contact>& contacts) const
{
    const QStringList agreed = value("agreed").toStringList();
    return std::ranges::all_of(contacts, [&](const Contact& contact) { return agreed.contains(agreementOf(contact)); });
}

void Preferences::agreeTo(const std::vector<Contact>& contacts)
{
    QStringList agreed = value("agreed").toStringList();
    std::ranges::transform(contacts, std::back_inserter(agreed), agreementOf);
    agreed.removeDuplicates();
    setValue("agreed", agreed);
}

} // namespace tablewright
