// SPDX-License-Identifier: MIT
#include "problems/Verdict.h"

#include "rules/Check.h"
#include "session/Prober.h"
#include "session/Session.h"
#include "widgets/Translation.h"

#include <algorithm>

namespace tablewright {

Badge verdictOf(const Session& session, const Prober& prober)
{
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        if (countFindings(session.findings(), severity) > 0) {
            return {iconOf(severity), toneOf(severity), describeCounts(session.findings())};
        }
    }
    const Resolution& resolution = *session.resolution();
    if (prober.reachedStores() == resolution.stores().size()) {
        return {Icon::Good, Tone::Good, QObject::tr("No problems found, and access works")};
    }
    if (resolution.flatMap().empty() && !session.inputs().bindings && !session.inputs().environment) {
        return {Icon::Unknown, Tone::Muted, QObject::tr("No options loaded")};
    }
    return {Icon::Tick, Tone::Plain, QObject::tr("No problems found in the options")};
}

Badge accessBadge(const Session& session, const Prober& prober)
{
    if (std::ranges::all_of(prober.results(), [&](const auto& entry) { return prober.isStale(entry.first); })) {
        return {Icon::Unknown, Tone::Muted, QObject::tr("Access not tested")};
    }
    const std::size_t stores = session.resolution()->stores().size();
    const bool all = prober.reachedStores() == stores;
    return {all ? Icon::Good : Icon::Warning, all ? Tone::Good : Tone::Warning,
            QObject::tr("%1 of %n store(s) reached", nullptr, asCount(stores)).arg(prober.reachedStores())};
}

bool isUnread(const Session& session)
{
    return !session.workspace().source && isRemote(session.workspace().address);
}

bool standsForMany(const Session& session)
{
    return session.workspace().all && !session.workspace().source;
}

bool hasStandInTable(const Session& session)
{
    return isUnread(session) || session.inputs().unknown.surroundings || standsForMany(session);
}

} // namespace tablewright
