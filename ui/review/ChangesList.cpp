// SPDX-License-Identifier: MIT
#include "review/ChangesList.h"

#include "catalog/Secrecy.h"
#include "session/Session.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

namespace tablewright {
namespace {

/// What changes, its value before, and after.
using ChangeLine = std::array<QString, 3>;

QString absentText()
{
    return QObject::tr("not set");
}

std::vector<Badge> changeCells(const ChangeLine& line)
{
    return {plainCell(line[0]),
            quietCell(line[1]),
            {Icon::Arrow, line[2] == absentText() ? Tone::Muted : Tone::Plain, line[2]}};
}

} // namespace

ChangesList::ChangesList(Session* session, QWidget* parent)
    : ItemList("changeList", tr("Changes"), {tr("What changes"), tr("Before"), tr("After")}, parent), m_session(session)
{
}

bool ChangesList::present(const Resolution& before, const Resolution& after)
{
    const Difference difference = compare(before, after, m_session->now());
    begin();
    addStores(difference, after);
    addProperties(difference);
    addFindings(difference);
    finish();
    return !difference.empty();
}

void ChangesList::addStores(const Difference& difference, const Resolution& after)
{
    const auto text = [this](const std::optional<Value>& value) {
        return !value ? absentText() : value->empty() ? tr("(empty)") : m_session->show(*value);
    };
    std::map<StoreId, std::vector<ChangeLine>> byStore;
    for (const ConnectionChange& change : difference.connections) {
        const auto inWords = [&](const auto& value) {
            return text(value) == "undetermined" ? tr("picked at random") : text(value);
        };
        byStore[change.store].push_back(
            {capitalised(qt(change.aspect)), inWords(change.before), inWords(change.after)});
    }
    for (const OptionChange& change : difference.options) {
        const ResolvedStore* store = after.store(change.store);
        const bool read = !store || findKey(after.reader(), store->provider, change.key);
        byStore[change.store].push_back(
            {shown(change.key) + (read ? "" : tr(" (not read)")), text(change.before), text(change.after)});
    }

    std::map<std::vector<ChangeLine>, std::vector<StoreId>> alike;
    for (const auto& [store, lines] : byStore) {
        alike[lines].push_back(store);
    }
    for (const auto& [id, lines] : byStore) {
        const std::vector<StoreId>& stores = alike[lines];
        if (stores.front() == id) {
            const ResolvedStore* store = stores.size() == 1 ? after.store(id) : nullptr;
            addHeading(plainCell(store ? storeLabel(*store) : capitalised(storeList(after, stores))));
            for (const ChangeLine& line : lines) {
                addRow(changeCells(line));
            }
        }
    }

    std::vector<StoreId> untouched;
    for (const ResolvedStore& store : after.stores()) {
        if (!byStore.contains(store.id)) {
            untouched.push_back(store.id);
        }
    }
    if (!untouched.empty() && !byStore.empty()) {
        addHeading(quietCell(tr("No option changes for %1").arg(storeList(after, untouched))));
    }
}

void ChangesList::addProperties(const Difference& difference)
{
    if (!difference.properties.empty()) {
        addHeading(plainCell(tr("Table properties")));
    }
    for (const PropertyChange& change : difference.properties) {
        const auto text = [&](const std::optional<std::string>& value) {
            return value ? m_session->show(classifyProperty(change.key, *value)) : absentText();
        };
        addRow(changeCells({shown(change.key), text(change.before), text(change.after)}));
    }
}

void ChangesList::addFindings(const Difference& difference)
{
    if (!difference.appeared.empty() || !difference.resolved.empty()) {
        addHeading(plainCell(tr("Problems")));
    }
    for (const Finding& finding : difference.appeared) {
        addLine({iconOf(finding.severity), toneOf(finding.severity), tr("New: %1").arg(shown(finding.title))});
    }
    for (const Finding& finding : difference.resolved) {
        addLine({Icon::Good, Tone::Good, tr("Fixed: %1").arg(shown(finding.title))});
    }
}

ChangesList* addChangesList(Form* form, Session* session, int rows)
{
    auto* list = new ChangesList(session);
    list->setObjectName("reviewList");
    list->setFrameShape(QFrame::StyledPanel);
    list->setMinimumHeight((rows + 1) * rowHeight);
    form->addBody(list, 1);
    return list;
}

} // namespace tablewright
