// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Probe.h"
#include "theme/Icons.h"

class QComboBox;

// How the window names stores and their states, so that every pane says the same.
namespace tablewright {

/// "Primary", "hot", or "Base 7" for one without a name.
QString storeTitle(const ResolvedStore& store);
/// "Primary" or "Base 1 · hot".
QString storeLabel(const ResolvedStore& store);
/// "hot", or "the primary store, hot and 3 more".
QString storeList(const Resolution& resolution, const std::vector<StoreId>& stores);
/// "prod.json:9": without the folder, which would crowd out the rest.
QString originLabel(const Origin& origin);

/// "error", for the middle of a sentence.
QString severityWord(Severity severity);
/// "2 errors".
QString countedProblems(std::size_t count, Severity severity);
/// "2 errors, 1 warning, 1 ignored"; empty without findings.
QString describeCounts(const std::vector<Finding>& findings);

/// How the engine was checked, and why it was assumed if nobody named it.
QString describeEngine(const Inputs& inputs);

/// An icon and a word, so that no state rests on colour alone.
struct Badge {
    Icon icon = Icon::None;
    Tone tone = Tone::Muted;
    QString text;
};

Badge probeBadge(const ProbeResult& result, bool stale);
Badge expiryBadge(Millis expiry, Millis now);
Badge signerBadge(const Connection& connection);

/// Adds an item for each base.
void addBaseItems(QComboBox* box, const Resolution& resolution, const QString& prefix = {});
/// The base of the current item, if addBaseItems() made it.
std::optional<BaseId> chosenBase(const QComboBox* box);
void chooseBase(QComboBox* box, std::optional<BaseId> base);

/// Fills the box with `all` and then each store alone, silently and keeping its choice.
void listStoreChoices(QComboBox* box, const Resolution& resolution, const QString& all);
/// Nothing for `all`.
std::optional<StoreId> chosenStore(const QComboBox* box);

} // namespace tablewright
