// SPDX-License-Identifier: MIT
#include "widgets/StoreNames.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "resolve/EngineChoice.h"
#include "rules/Check.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QComboBox>
#include <QObject>

namespace tablewright {
namespace {

constexpr int baseRole = Qt::UserRole + 1;

} // namespace

QString storeTitle(const ResolvedStore& store)
{
    return store.id.isPrimary() ? QObject::tr("Primary")
           : store.name         ? shown(*store.name)
                                : QObject::tr("Base %1").arg(*store.id.base);
}

QString storeLabel(const ResolvedStore& store)
{
    return store.id.isPrimary() || !store.name ? storeTitle(store)
                                               : QObject::tr("Base %1").arg(*store.id.base) + " · " + storeTitle(store);
}

QString storeList(const Resolution& resolution, const std::vector<StoreId>& stores)
{
    std::vector<std::string> phrases;
    phrases.reserve(stores.size());
    for (const StoreId id : stores) {
        const ResolvedStore* store = resolution.store(id);
        phrases.push_back(store ? store->phrase() : id.phrase());
    }
    return shown(listInWords(phrases));
}

QString originLabel(const Origin& origin)
{
    return shown(Origin{std::string(fileName(origin.file)), origin.line}.text());
}

QString severityWord(Severity severity)
{
    return severity == Severity::Error     ? QObject::tr("error")
           : severity == Severity::Warning ? QObject::tr("warning")
                                           : QObject::tr("note");
}

QString countedProblems(std::size_t count, Severity severity)
{
    return severity == Severity::Error     ? QObject::tr("%n error(s)", nullptr, asCount(count))
           : severity == Severity::Warning ? QObject::tr("%n warning(s)", nullptr, asCount(count))
                                           : QObject::tr("%n note(s)", nullptr, asCount(count));
}

QString describeCounts(const std::vector<Finding>& findings)
{
    QStringList parts;
    std::size_t waived = findings.size();
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        if (const std::size_t count = countFindings(findings, severity); count > 0) {
            parts << countedProblems(count, severity);
            waived -= count;
        }
    }
    if (waived > 0) {
        parts << QObject::tr("%n ignored", nullptr, asCount(waived));
    }
    return parts.join(", ");
}

QString describeEngine(const Inputs& inputs)
{
    return shown(inputs.engine.describeBasis() + ' ' + describeAssumption(inputs)).trimmed();
}

Badge probeBadge(const ProbeResult& result, bool stale)
{
    if (stale) {
        return {Icon::Clock, Tone::Muted, QObject::tr("test again")};
    }
    switch (result.status) {
    case ProbeStatus::Ok:
        return {Icon::Good, Tone::Good, QObject::tr("reached")};
    case ProbeStatus::Skipped:
        return {Icon::Unknown, Tone::Muted, QObject::tr("skipped")};
    case ProbeStatus::Withheld:
        return {Icon::Lock, Tone::Warning, QObject::tr("not tested")};
    case ProbeStatus::Undetermined:
        return {Icon::Random, Tone::Error, QObject::tr("not tested")};
    case ProbeStatus::Denied:
        return {Icon::Error, Tone::Error, QObject::tr("denied")};
    case ProbeStatus::NotFound:
        return {Icon::Error, Tone::Error, QObject::tr("not found")};
    default:
        return {Icon::Error, Tone::Error, QObject::tr("unreachable")};
    }
}

Badge expiryBadge(Millis expiry, Millis now)
{
    const QString when = qt(describeRelative(expiry, now));
    return expiry <= now ? Badge{Icon::Error, Tone::Error, when} : Badge{Icon::Clock, Tone::Plain, when};
}

Badge signerBadge(const Connection& connection)
{
    const QString text = shown(describeSigner(connection));
    if (connection.credentialRaces) {
        return {Icon::Random, Tone::Error, QObject::tr("picked at random")};
    }
    if (!connection.credential) {
        return {Icon::Error, Tone::Error, text};
    }
    return {Icon::None, Tone::Plain, text};
}

void addBaseItems(QComboBox* box, const Resolution& resolution, const QString& prefix)
{
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(18);
    for (const ResolvedStore& store : resolution.stores()) {
        if (store.id.base) {
            box->addItem(prefix + storeLabel(store));
            box->setItemData(box->count() - 1, *store.id.base, baseRole);
        }
    }
}

std::optional<BaseId> chosenBase(const QComboBox* box)
{
    const QVariant base = box->currentData(baseRole);
    return base.isValid() ? std::optional(base.toUInt()) : std::nullopt;
}

void chooseBase(QComboBox* box, std::optional<BaseId> base)
{
    box->setCurrentIndex(base ? std::max(0, box->findData(*base, baseRole)) : 0);
}

void listStoreChoices(QComboBox* box, const Resolution& resolution, const QString& all)
{
    const QSignalBlocker quiet(box);
    const QString chosen = box->currentText();
    box->clear();
    box->addItems({all, QObject::tr("Only Primary")});
    addBaseItems(box, resolution, QObject::tr("Only "));
    box->setCurrentText(chosen);
}

std::optional<StoreId> chosenStore(const QComboBox* box)
{
    return box->currentIndex() > 0 ? std::optional(StoreId{chosenBase(box)}) : std::nullopt;
}

} // namespace tablewright
