// SPDX-License-Identifier: MIT
#include "window/OpenForm.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "session/Jobs.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QPushButton>

namespace tablewright {
namespace {

constexpr std::array revisionFlags = {"--at", "--tag", "--branch"};

std::vector<std::string> listedItems(std::string_view text)
{
    std::vector<std::string> items;
    for (const std::string_view item : split(text, ';')) {
        if (!trimmed(item).empty()) {
            items.emplace_back(trimmed(item));
        }
    }
    return items;
}

void addFlag(std::vector<std::string>& words, const char* flag, const std::string& value)
{
    if (!value.empty()) {
        words.insert(words.end(), {flag, value});
    }
}

enum class Browse { Folder, File, Files };

QLineEdit* addPathField(Form* form, Session* session, const char* name, const QString& label,
                        const QString& placeholder, const std::string& text, Browse browse)
{
    auto* field = named(new QLineEdit(qt(text)), name, label);
    field->setPlaceholderText(placeholder);
    QPushButton* button = makeButton((QByteArray(name) + "Browse").constData(), "Browse…");
    form->addField("", label, wrap(row({{field, 1}, button})));
    QObject::connect(button, &QPushButton::clicked, form, [=] {
        if (browse == Browse::Folder) {
            return pickFolder(form, session, label, [field](const std::string& path) { field->setText(qt(path)); });
        }
        pickFiles(form, session, label, [=](const std::vector<std::string>& paths) {
            std::vector<std::string> all = listedItems(textOf(field));
            all.insert(all.end(), paths.begin(), paths.end());
            field->setText(qt(browse == Browse::Files ? join(all, "; ") : paths.front()));
        });
    });
    return field;
}

} // namespace

std::vector<std::string> OpenDraft::words() const
{
    std::vector<std::string> words;
    if (source == Source::Read) {
        if (table.empty()) {
            throw Error("name the table's folder or URI");
        }
        words.push_back(table);
        addFlag(words, revisionFlags.at(revisionKind), revision);
        if (ambient) {
            words.emplace_back("--ambient");
        }
    } else {
        if (location.empty()) {
            throw Error("say where the table lives, since that decides which options it reads");
        }
        addFlag(words, "--new", source == Source::DescribeLance ? "lance" : "delta");
        for (const std::string& item : listedItems(shape)) {
            addFlag(words, source == Source::DescribeLance ? "--base" : "--column", item);
            addFlag(words, "--partition-by", source == Source::DescribeDelta ? item.substr(0, item.find('=')) : "");
        }
    }
    addFlag(words, "--location", location);
    for (const std::string& file : listedItems(files)) {
        addFlag(words, "--file", file);
    }
    addFlag(words, "--env-file", environment);
    return words;
}

void showOpenForm(QWidget* parent, Session* session, const OpenDraft& draft,
                  std::function<void(const OpenDraft&)> accepted)
{
    auto* form = new Form(
        parent, "openForm", "Open a table",
        "Only a URI under Table is contacted. A local copy of the metadata, or a description, needs no credentials.");
    auto* source = form->addField("source", "Source", new QComboBox);
    source->addItems({"Read a Lance or Delta table", "Describe a Lance dataset", "Describe a Delta table"});
    QLineEdit* table = addPathField(form, session, "table", "Table", "A folder, or s3://bucket/events.lance",
                                    draft.table, Browse::Folder);
    auto* revisionKind = named(new QComboBox, "revisionKind", "Kind of state");
    revisionKind->addItems({"Version", "Tag", "Branch"});
    revisionKind->setCurrentIndex(draft.revisionKind);
    auto* revision = named(new QLineEdit(qt(draft.revision)), "revision", "Version, tag or branch");
    revision->setPlaceholderText("The newest");
    form->addField("", "At", wrap(row({revisionKind, {revision, 1}})));
    QLineEdit* location = form->addText("location", "Lives at", {}, qt(draft.location));
    QLineEdit* shape = form->addText("shape", "Has", {}, qt(draft.shape));
    QLineEdit* files = addPathField(form, session, "files", "Option files", "shared.yaml; prod.json (the later wins)",
                                    draft.files, Browse::Files);
    for (const Layer& layer : draft.layers) {
        const std::string above = "and " + std::string(fileName(layer.document->name())) + ", with " +
                                  counted(layer.document->entries().size(), "key");
        form->addField("", {}, new Label(shown(above), TextStyle::Small, Tone::Muted));
    }
    QLineEdit* environment =
        addPathField(form, session, "environment", "Job's environment",
                     "A file of variables; this machine's are never used", draft.environment, Browse::File);
    auto* ambient = form->addField("ambient", {},
                                   new QCheckBox("Use this machine's own identity if the options give no credential"));
    ambient->setChecked(draft.ambient);

    const auto fitToSource = [=] {
        const auto chosen = static_cast<OpenDraft::Source>(source->currentIndex());
        const bool reads = chosen == OpenDraft::Source::Read;
        for (QWidget* field :
             std::initializer_list<QWidget*>{table->parentWidget(), revision->parentWidget(), ambient}) {
            form->setFieldVisible(field, reads);
        }
        form->setFieldVisible(shape, !reads);
        location->setPlaceholderText(reads ? "Its real URI, if Table is a local copy" : "s3://bucket/events.lance");
        shape->setPlaceholderText(chosen == OpenDraft::Source::DescribeLance
                                      ? "Bases: 1=s3://hot/events; 2=az://cold/events"
                                      : "Partition columns: day=date; region=string");
    };
    source->setCurrentIndex(static_cast<int>(draft.source));
    fitToSource();
    QObject::connect(source, &QComboBox::currentIndexChanged, form, fitToSource);
    form->onAccept("Open", [=, accepted = std::move(accepted)] {
        accepted({static_cast<OpenDraft::Source>(source->currentIndex()), textOf(table), textOf(location),
                  textOf(shape), textOf(files), textOf(environment), revisionKind->currentIndex(), textOf(revision),
                  ambient->isChecked(), draft.layers});
    });
    form->present(640);
    (table->isVisible() ? table : location)->setFocus();
}

void showNamespaceForm(QWidget* parent, Session* session, Jobs* jobs,
                       std::function<void(const std::vector<std::string>&)> accepted)
{
    auto* form = new Form(parent, "namespaceForm", "Open from a namespace",
                          "A Lance REST namespace gives the table's location and vends its credentials. Both buttons "
                          "contact it, and Open also the table's primary store.");
    QLineEdit* url = form->addText("url", "Namespace", "https://catalog.example.com");
    QLineEdit* headers = addPathField(form, session, "headers", "Headers",
                                      "A file of HTTP headers, such as Authorization", {}, Browse::File);
    auto* id = named(new QLineEdit, "tableId", "Table");
    id->setPlaceholderText("analytics$events");
    QPushButton* browse = makeButton("listTables", "List tables");
    form->addField("", "Table", wrap(row({{id, 1}, browse})));
    auto* tables = form->addField("tables", {}, new QListWidget);
    tables->setAccessibleName("The namespace's tables");
    tables->setFixedHeight(6 * rowHeight);
    QObject::connect(tables, &QListWidget::currentTextChanged, id, &QLineEdit::setText);

    QObject::connect(browse, &QPushButton::clicked, form, [=, alive = QPointer(form)] {
        if (!session->permits("connects")) {
            return;
        }
        const NamespaceAddress address{textOf(url), {}, textOf(headers)};
        jobs->run(
            "tables", "Listing the namespace",
            [address](Progress& progress) { return listNamespaceTables(address, {}, progress); },
            [=](const std::vector<std::string>& ids) {
                if (alive) {
                    tables->clear();
                    std::ranges::for_each(ids, [&](const std::string& table) { tables->addItem(qt(table)); });
                    form->showError(ids.empty() ? "The namespace lists no table." : "");
                }
            },
            [=](const std::exception& error) {
                if (alive) {
                    form->showError(capitalised(shown(error.what())));
                }
            });
    });
    QObject::connect(form, &QDialog::finished, jobs, [jobs] { jobs->cancel("tables"); });
    form->onAccept("Open", [=, accepted = std::move(accepted)] {
        if (textOf(url).empty() || textOf(id).empty()) {
            throw Error("name the namespace and a table in it");
        }
        std::vector<std::string> words = {"--namespace", textOf(url), "--table-id", textOf(id)};
        addFlag(words, "--header-file", textOf(headers));
        accepted(words);
    });
    form->present(640);
}

void showLocationForm(QWidget* parent, Session* session)
{
    auto* form =
        new Form(parent, "locationForm", "Where the table lives",
                 "The primary store's options are checked against this location. It is not contacted for that.");
    QLineEdit* location =
        form->addText("location", "Lives at", "s3://bucket/events.lance", qt(session->inputs().location));
    location->selectAll();
    form->onAccept("Change", [=] {
        Inputs inputs = session->inputs();
        inputs.location = textOf(location).empty() ? inputs.table->location : textOf(location);
        session->replaceInputs("Change the location", std::move(inputs));
    });
    form->present(600);
}

} // namespace tablewright
