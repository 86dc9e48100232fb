// SPDX-License-Identifier: MIT
#include "options/OptionForms.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "options/EditForm.h"
#include "options/OptionsPane.h"
#include "options/ValueEditor.h"
#include "session/Pending.h"
#include "session/Session.h"
#include "widgets/Form.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QComboBox>
#include <QCompleter>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStringListModel>

#include <map>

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
          m_field(form->addText("key", QObject::tr("Key"), QObject::tr("Start typing to see the keys"), text)),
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
            refuse(QObject::tr("Type a key."));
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
        m_meaning->setText(found                       ? qt(found->meaning) + ' ' + describeValues(*found)
                           : m_field->text().isEmpty() ? QObject::tr("Its meaning will show here.")
                                                       : QObject::tr("None of these stores reads such a key."));
    }

    std::shared_ptr<const Resolution> m_resolution;
    std::set<Provider> m_providers;
    QStringListModel* m_names;
    QLineEdit* m_field;
    Label* m_meaning;
};

/// Adds an item for each provider that several bases use, such as "Every S3 base".
void addProviderItems(QComboBox* box, const Resolution& resolution)
{
    std::map<Provider, QVariantList> bases;
    for (const ResolvedStore& store : resolution.stores()) {
        if (store.id.base) {
            bases[store.provider] << *store.id.base;
        }
    }
    for (const auto& [provider, ids] : bases) {
        if (ids.size() > 1) {
            box->addItem(QObject::tr("Every %1 base").arg(qt(providerTitle(provider))), ids);
        }
    }
}

/// Nothing among them stands for Shared.
std::vector<std::optional<BaseId>> chosenScopes(const QComboBox* box)
{
    std::vector<std::optional<BaseId>> scopes;
    for (const QVariant& id : box->currentData().toList()) {
        scopes.emplace_back(id.toUInt());
    }
    return scopes.empty() ? std::vector{chosenBase(box)} : scopes;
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

void applyAndTell(Session& session, const QString& title, const Change& change)
{
    const std::vector<Layer> before = session.inputs().layers;
    if (!session.apply(title, change) || filesForNewKeys(session.inputs()).size() < 2) {
        return;
    }
    QStringList names;
    for (const Layer& layer : session.inputs().layers) {
        if (std::ranges::count(before, layer) == 0) {
            names << layerName(layer);
        }
    }
    if (!names.isEmpty()) {
        emit session.noticed(QObject::tr("The edit goes to %1.").arg(names.join(", ")));
    }
}

void askForOption(OptionsPane* pane, Session* session, std::optional<BaseId> base)
{
    const Resolution& resolution = *session->resolution();
    const bool hasBases = resolution.stores().size() > 1;
    auto* form = new Form(
        pane, "addOptionForm", QObject::tr("Add an option"),
        hasBases ? QObject::tr("A shared option reaches the primary store and every base. A base's own overrides it.")
                 : QString());
    auto* scope = form->addField("scope", QObject::tr("For"), new QComboBox);
    scope->addItem(QObject::tr("Shared"));
    addProviderItems(scope, resolution);
    addBaseItems(scope, resolution);
    chooseBase(scope, base);
    auto* key = new KeyField(form, session, {});
    key->setScope(base);
    QLineEdit* value = form->addText("value", QObject::tr("Value"), {});
    auto* file = form->addField("file", QObject::tr("In the file"), new QComboBox);
    file->addItem(QObject::tr("Where similar keys are"));
    addFileItems(file, session->inputs());
    file->setCurrentIndex(std::max(0, file->findData(qt(session->fileForNewKeys()))));
    form->setFieldVisible(scope, hasBases);
    form->setFieldVisible(file, file->count() > 2);

    QObject::connect(scope, &QComboBox::currentIndexChanged, form, [=] { key->setScope(chosenScopes(scope).front()); });
    QObject::connect(key->field(), &QLineEdit::textChanged, form, [=] {
        fitEditorToKey(value, key->spec(),
                       classifyValue(textOf(key->field()), "text").isSecret() && !session->masker().reveals());
    });
    form->onAccept(QObject::tr("Add"), [=] {
        const std::string name = key->name();
        Change change{.into = file->currentData().toString().toStdString()};
        for (const std::optional<BaseId>& each :
             splitScope(name).base ? std::vector<std::optional<BaseId>>(1) : chosenScopes(scope)) {
            change.keys.push_back(KeyEdit::set(scopedKey(each, name), session->typed(value->text())));
        }
        session->replaceInputs(QObject::tr("Add %1").arg(shown(name)), session->inputsAfter(change));
        selectKey(pane, change.keys.front().key);
    });
    form->present();
    key->field()->setFocus();
}

void askToRename(OptionsPane* pane, Session* session, const CellRef& cell)
{
    const Assignment& first = *ownAssignments(cell).front();
    auto* form = new EditForm(pane, session, "renameForm", QObject::tr("Rename the key"),
                              QObject::tr("%1 keeps its value and its place in the file.").arg(shown(first.key)));
    auto* key = new KeyField(form, session, qt(cell.isBase() ? first.name : first.key));
    const std::optional<BaseId> base = cell.isBase() ? first.base : std::nullopt;
    key->setScope(base);
    key->field()->selectAll();
    form->offer(
        QObject::tr("Rename"), [=, keptAlive = pane->grid()] { return renameCell(cell, key->name()); },
        [=] { selectKey(pane, scopedKey(base, key->name())); });
}

void askToReplaceEverywhere(OptionsPane* pane, Session* session, const CellRef& cell)
{
    const Value& old = assignmentsAt(cell.row, cell.column.store).front()->value;
    auto* form =
        new EditForm(pane, session, "replaceForm", QObject::tr("Replace a value everywhere"),
                     QObject::tr("%1 is %2 in %n place(s).", nullptr, asCount(replaceEverywhere(cell, {}).keys.size()))
                         .arg(rowTitle(cell.row), session->show(old)));
    QLineEdit* value = form->addText("value", QObject::tr("New value"), {});
    fitEditorToKey(value, cell.row.spec, old.isSecret() && !session->masker().reveals());
    form->offer(QObject::tr("Replace"), [=, keptAlive = pane->grid()] {
        if (value->text().isEmpty()) {
            refuse(QObject::tr("Type the new value."));
        }
        return replaceEverywhere(cell, session->typed(value->text()));
    });
}

void askForVariable(OptionsPane* pane, Session* session, const CellRef& cell)
{
    auto* form = new EditForm(pane, session, "variableForm", QObject::tr("Take the value from a variable"),
                              QObject::tr("The file will hold ${NAME} in place of the value, and exported code will "
                                          "look that variable up. Keep the value elsewhere first."));
    const QLineEdit* name = form->addText("variable", QObject::tr("Variable"), "LAKE_SECRET");
    form->offer(QObject::tr("Use the variable"), [=, keptAlive = pane->grid()] {
        static const QRegularExpression valid("^[A-Za-z_][A-Za-z0-9_]*$");
        if (!valid.match(name->text().trimmed()).hasMatch()) {
            refuse(QObject::tr("Type the variable's name: letters, digits and underscores."));
        }
        return setCell(cell, "${" + textOf(name) + '}');
    });
}

void askToShare(OptionsPane* pane, Session* session, const CellRef& cell)
{
    const QString title = QObject::tr("Move %1 to shared").arg(rowTitle(cell.row));
    const Value& moved = ownAssignments(cell).front()->value;
    if (std::ranges::all_of(cell.row.shared, [&](const Assignment* shared) { return shared->value == moved; })) {
        return applyAndTell(*session, title, moveToShared(cell));
    }
    (new EditForm(pane, session, "shareForm", title,
                  QObject::tr("It replaces the shared value, for every store that inherits that.")))
        ->offer(QObject::tr("Replace"), [change = moveToShared(cell)] { return change; });
}

void askToMoveToBase(OptionsPane* pane, Session* session, const CellRef& cell)
{
    auto* form = new EditForm(pane, session, "moveForm", QObject::tr("Move to a base"),
                              QObject::tr("Only that base will get this value of %1.").arg(rowTitle(cell.row)));
    const QComboBox* target = form->addBaseField("target", QObject::tr("Base"));
    form->offer(
        QObject::tr("Move"), [=, keptAlive = pane->grid()] { return moveToBase(cell, *chosenBase(target)); },
        [=, name = cell.row.name] { selectKey(pane, scopedKey(chosenBase(target), splitScope(name).name)); });
}

void askToMoveToFile(OptionsPane* pane, Session* session, const CellRef& cell)
{
    const Assignment& first = *ownAssignments(cell).front();
    auto* form = new EditForm(pane, session, "moveToFileForm", QObject::tr("Move to another file"),
                              QObject::tr("%1 is now in %2.").arg(shown(first.key), originLabel(first.origin())));
    auto* file = form->addField("file", QObject::tr("File"), new QComboBox);
    addFileItems(file, session->inputs());
    file->removeItem(file->findData(qt(first.file)));
    form->offer(QObject::tr("Move"), [=, keptAlive = pane->grid()] {
        return moveToFile(cell, file->currentData().toString().toStdString());
    });
}

} // namespace tablewright
