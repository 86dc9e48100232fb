// SPDX-License-Identifier: MIT
#include "options/OptionForms.h"

#include "catalog/Secrecy.h"
#include "options/OptionsPane.h"
#include "options/ValueEditor.h"
#include "session/Session.h"
#include "widgets/Form.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

namespace tablewright {
namespace {

/// The providers that a key in this scope reaches.
std::set<Provider> providersOf(const Resolution& resolution, std::optional<BaseId> base)
{
    std::set<Provider> providers;
    for (const ResolvedStore& store : resolution.stores()) {
        if (!base || store.id.base == base) {
            providers.insert(store.provider);
        }
    }
    return providers;
}

/// A key's field, which completes the keys of its scope and says what the typed one means.
class KeyField : public QObject {
public:
    KeyField(Form* form, Session* session, const QString& text)
        : QObject(form), m_resolution(session->resolution()), m_names(new QStringListModel(this)),
          m_field(form->addText("key", "Key", "Start typing to see the keys", text)),
          m_meaning(form->addField("meaning", {}, Label::paragraph({}, Tone::Muted, TextStyle::Small)))
    {
        auto* completer = new QCompleter(m_names, this);
        completer->setFilterMode(Qt::MatchContains);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        m_field->setCompleter(completer);
        m_meaning->setFixedHeight(52);
        connect(m_field, &QLineEdit::textChanged, this, &KeyField::explain);
    }

    void setScope(std::optional<BaseId> base)
    {
        m_providers = providersOf(*m_resolution, base);
        QStringList names;
        for (const Provider provider : m_providers) {
            for (const KeySpec* spec : keysOf(m_resolution->reader(), provider)) {
                if (spec->unused.empty()) {
                    names << qt(spec->name).remove('*');
                }
            }
        }
        names.sort();
        names.removeDuplicates();
        m_names->setStringList(names);
        explain();
    }

    QLineEdit* field() const { return m_field; }

    /// Throws unless there is one.
    std::string name() const
    {
        if (textOf(m_field).empty()) {
            throw Error("type a key");
        }
        return textOf(m_field);
    }

    const KeySpec* spec() const
    {
        for (const Provider provider : m_providers) {
            if (const KeySpec* found = findKey(m_resolution->reader(), provider, splitScope(textOf(m_field)).name)) {
                return found;
            }
        }
        return nullptr;
    }

private:
    void explain()
    {
        const KeySpec* found = spec();
        m_meaning->setText(found                       ? qt(found->meaning + ' ' + describeValues(*found))
                           : m_field->text().isEmpty() ? "Its meaning will show here."
                                                       : "No store in this scope reads such a key.");
    }

    std::shared_ptr<const Resolution> m_resolution;
    std::set<Provider> m_providers;
    QStringListModel* m_names;
    QLineEdit* m_field;
    Label* m_meaning;
};

QComboBox* addBaseField(Form* form, const char* name, const QString& label, const Session& session)
{
    auto* box = form->addField(name, label, new QComboBox);
    addBaseItems(box, *session.resolution());
    return box;
}

/// Throws, so that the form stays open, where Session::apply() would report to the window behind it.
void applyFromForm(Session* session, const QString& title, const Change& change)
{
    session->replaceInputs(title, applyChange(session->inputs(), change));
}

void selectKey(OptionsPane* pane, const std::string& key)
{
    const ScopedKey parts = splitScope(key);
    if (pane->isVisible()) {
        pane->select(
            {.store = parts.base ? std::optional(StoreId{parts.base}) : std::nullopt, .name = std::string(parts.name)});
    }
}

} // namespace

void askForOption(OptionsPane* pane, Session* session, std::optional<BaseId> base)
{
    auto* form = new Form(pane, "addOptionForm", "Add an option",
                          "A shared option reaches the primary store and every base. A base's own overrides it.");
    auto* scope = form->addField("scope", "For", new QComboBox);
    scope->addItem("Shared");
    addBaseItems(scope, *session->resolution());
    chooseBase(scope, base);
    auto* key = new KeyField(form, session, {});
    key->setScope(base);
    QLineEdit* value = form->addText("value", "Value", {});

    QObject::connect(scope, &QComboBox::currentIndexChanged, form, [=] { key->setScope(chosenBase(scope)); });
    QObject::connect(key->field(), &QLineEdit::textChanged, form, [=] {
        fitEditorToKey(value, key->spec(),
                       classifyValue(textOf(key->field()), "text").isSecret() && !session->masker().reveals());
    });
    form->onAccept("Add", [=] {
        const std::string name = key->name();
        const std::string flat = splitScope(name).base ? name : scopedKey(chosenBase(scope), name);
        applyFromForm(session, "Add " + shown(flat), {.keys = {KeyEdit::set(flat, value->text().toStdString())}});
        selectKey(pane, flat);
    });
    form->present();
    key->field()->setFocus();
}

void askToRename(OptionsPane* pane, Session* session, const CellRef& cell)
{
    const Assignment& first = *ownAssignments(cell).front();
    auto* form = new Form(pane, "renameForm", "Rename the key",
                          shown(first.key) + " keeps its value and its place in the file.");
    auto* key = new KeyField(form, session, qt(cell.isBase() ? first.name : first.key));
    const std::optional<BaseId> base = cell.isBase() ? first.base : std::nullopt;
    key->setScope(base);
    key->field()->selectAll();
    form->onAccept("Rename", [=, keptAlive = pane->grid()] {
        applyFromForm(session, "Rename " + rowTitle(cell.row), renameCell(cell, key->name()));
        selectKey(pane, scopedKey(base, key->name()));
    });
    form->present();
}

void askToMoveToBase(OptionsPane* pane, Session* session, const CellRef& cell)
{
    auto* form = new Form(pane, "moveForm", "Move to a base",
                          "Only that base will get this value of " + rowTitle(cell.row) + '.');
    QComboBox* target = addBaseField(form, "target", "Base", *session);
    form->onAccept("Move", [=, keptAlive = pane->grid()] {
        applyFromForm(session, "Move " + rowTitle(cell.row), moveToBase(cell, *chosenBase(target)));
        selectKey(pane, scopedKey(chosenBase(target), splitScope(cell.row.name).name));
    });
    form->present();
}

void askToCopyBase(OptionsPane* pane, Session* session, std::optional<BaseId> from)
{
    auto* form = new Form(pane, "copyBaseForm", "Copy a base's options",
                          "The second base gets the first one's own keys, in place of those that it has.");
    QComboBox* source = addBaseField(form, "source", "From", *session);
    QComboBox* target = addBaseField(form, "target", "To", *session);
    chooseBase(source, from);
    target->setCurrentIndex((source->currentIndex() + 1) % target->count());
    form->onAccept("Copy", [=] {
        if (chosenBase(source) == chosenBase(target)) {
            throw Error("choose two different bases");
        }
        applyFromForm(session, "Copy a base's options",
                      copyBaseOptions(*session->resolution(), *chosenBase(source), *chosenBase(target)));
    });
    form->present();
}

void askToPlanBase(OptionsPane* pane, Session* session)
{
    const BaseId id = session->inputs().nextBaseId();
    auto* form = new Form(pane, "planBaseForm", "Plan a base",
                          QString("It is likely to get the id %1. The dataset is not changed: register the base with "
                                  "your own tools, then reopen it to confirm the id.")
                              .arg(id));
    QLineEdit* uri = form->addText("uri", "Location", "az://archive/events");
    QLineEdit* name = form->addText("name", "Name", "Optional");
    auto* root = form->addField("datasetRoot", {}, new QCheckBox("It is a dataset root, with its files under data/"));
    form->onAccept("Plan", [=] {
        const Base base{id, textOf(name).empty() ? std::nullopt : std::optional(textOf(name)), textOf(uri),
                        root->isChecked(), true};
        if (base.path.empty()) {
            throw Error("type the base's location");
        }
        Inputs inputs = session->inputs();
        for (const Base& other : inputs.bases()) {
            if (other.path == base.path || (base.name && other.name == base.name)) {
                throw Error(StoreId{other.id}.phrase() + " has this location or name, and Lance refuses a second one");
            }
        }
        inputs.plannedBases.push_back(base);
        session->replaceInputs(QString("Plan base %1").arg(id), std::move(inputs));
        if (pane->isVisible()) {
            pane->selectStore({id});
        }
    });
    form->present();
}

void toggleWaiver(OptionsPane* pane, Session* session, const Finding& finding)
{
    if (finding.waived) {
        Inputs inputs = session->inputs();
        std::erase_if(inputs.waivers, [&](const Waiver& waiver) { return finding.is(waiver.rule, waiver.key); });
        return session->replaceInputs("Take back a waiver", std::move(inputs));
    }
    auto* form = new Form(pane, "waiveForm", "Waive this finding",
                          shown(finding.title) + ". A waived finding stays in the list, but no longer fails a check or "
                                                 "blocks an export. The workspace keeps the reason.");
    QLineEdit* reason = form->addText("reason", "Reason", "Why this is acceptable");
    // A scoped key names this finding more closely than the shared one that it collides with.
    const auto scoped =
        std::ranges::find_if(finding.keys, [](const std::string& key) { return splitScope(key).base.has_value(); });
    const std::string key = scoped != finding.keys.end() ? *scoped : finding.keys.empty() ? "" : finding.keys.front();
    form->onAccept("Waive", [=, rule = finding.rule] {
        if (textOf(reason).empty()) {
            throw Error("give a reason, for whoever reads the workspace next");
        }
        Inputs inputs = session->inputs();
        inputs.waivers.push_back({rule, key, textOf(reason)});
        session->replaceInputs("Waive " + qt(rule), std::move(inputs));
    });
    form->present();
}

} // namespace tablewright
