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
#include "widgets/Translation.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QPushButton>

#include <algorithm>

namespace tablewright {
namespace {

enum TableOrigin { ReadTable, ReadAll, ReadWorkspaces, DescribeLance, DescribeDelta };
enum RevisionKind { ByVersion, ByTag, ByBranch };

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

/// A file that the draft has keeps its selection and its base.
std::vector<FileRequest> filesListed(const std::string& text, const std::vector<FileRequest>& draft)
{
    std::vector<FileRequest> files;
    for (const std::string& path : listedItems(text)) {
        const auto known = std::ranges::find(draft, path, &FileRequest::path);
        files.push_back(known == draft.end() ? FileRequest{path} : *known);
    }
    return files;
}

std::string listOfFiles(const std::vector<FileRequest>& files)
{
    std::vector<std::string> paths;
    std::ranges::transform(files, std::back_inserter(paths), &FileRequest::path);
    return join(paths, "; ");
}

std::string shapeOf(const OpenRequest& draft)
{
    std::vector<std::string> items;
    std::ranges::transform(draft.plannedBases, std::back_inserter(items),
                           [](const Base& base) { return std::to_string(base.id) + '=' + base.path; });
    std::ranges::transform(draft.columns, std::back_inserter(items),
                           [](const Column& column) { return column.name + '=' + column.type; });
    return join(items, "; ");
}

void describeNewTable(OpenRequest& request, Format format, const std::string& shape)
{
    if (!request.location) {
        refuse(QObject::tr("Enter the table's location, since that decides which options it reads."));
    }
    request.newTable = format;
    for (const std::string& item : listedItems(shape)) {
        if (format == Format::Lance) {
            request.plannedBases.push_back(parsePlannedBase(item, "each base"));
        } else {
            request.partitionColumns.push_back(request.columns.emplace_back(parseColumn(item, "each column")).name);
        }
    }
}

Revision revisionOf(int kind, const std::string& text)
{
    if (text.empty()) {
        return {};
    }
    if (kind == ByVersion && !parseInteger<std::uint64_t>(text)) {
        refuse(QObject::tr("A version is a whole number."));
    }
    return kind == ByVersion ? Revision{parseInteger<std::uint64_t>(text)}
           : kind == ByTag   ? Revision{.tag = text}
                             : Revision{.branch = text};
}

enum class Browse { Folder, File, Files };

QLineEdit* addPathField(Form* form, Session* session, const char* name, const QString& label,
                        const QString& placeholder, const std::string& text, Browse browse)
{
    auto* field = named(new QLineEdit(qt(text)), name, label);
    field->setPlaceholderText(placeholder);
    QPushButton* button = makeButton((QByteArray(name) + "Browse").constData(), QObject::tr("Browse…"));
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

void showOpenForm(QWidget* parent, Session* session, const OpenRequest& draft,
                  std::function<void(const OpenRequest&)> accepted)
{
    auto* form = new Form(parent, "openForm", QObject::tr("Open a table"),
                          QObject::tr("Enter a folder or a bucket address. Nothing is written."));
    auto* source = form->addField("source", QObject::tr("Source"), new QComboBox);
    source->addItems({QObject::tr("Read a Lance or Delta table"),
                      QObject::tr("Find every table under a folder or a prefix"),
                      QObject::tr("Find every workspace under a folder"), QObject::tr("Describe a Lance dataset"),
                      QObject::tr("Describe a Delta table")});
    QLineEdit* table =
        addPathField(form, session, "table", QObject::tr("Table"), {}, draft.address.table, Browse::Folder);
    const Revision& drafted = draft.address.revision;
    auto* revisionKind = named(new QComboBox, "revisionKind", QObject::tr("Version, tag or branch"));
    revisionKind->addItems({QObject::tr("Number"), QObject::tr("Tag"), QObject::tr("Branch")});
    revisionKind->setCurrentIndex(drafted.tag ? ByTag : drafted.branch ? ByBranch : ByVersion);
    auto* revision = named(new QLineEdit(qt(drafted.tag.value_or(
                               drafted.branch.value_or(drafted.version ? std::to_string(*drafted.version) : "")))),
                           "revision", QObject::tr("Version"));
    revision->setPlaceholderText(QObject::tr("The newest"));
    form->addField("", QObject::tr("Version"), wrap(row({revisionKind, {revision, 1}})));
    QLineEdit* location = form->addText("location", " ", {}, qt(draft.location.value_or("")));
    QLineEdit* shape = form->addText("shape", " ", {}, qt(shapeOf(draft)));
    QLineEdit* files = addPathField(form, session, "files", QObject::tr("Option files"),
                                    QObject::tr("shared.yaml; prod.json (later ones override)"),
                                    listOfFiles(draft.files), Browse::Files);
    for (const Layer& layer : draft.layers) {
        form->addField(
            "", {},
            new Label(QObject::tr("and %1, with %n key(s)", nullptr, asCount(layer.document->entries().size()))
                          .arg(shown(fileName(layer.document->name()))),
                      TextStyle::Small, Tone::Muted));
    }
    QLineEdit* environment = addPathField(form, session, "environment", QObject::tr("The job's environment"),
                                          QObject::tr("A file of variables; this machine's are never used"),
                                          listOfFiles(draft.environmentFiles), Browse::File);
    auto* ambient = form->addField(
        "ambient", {}, new QCheckBox(QObject::tr("Use this machine's own identity if the options give no credential")));
    ambient->setChecked(draft.ambient);

    const auto fitToSource = [=] {
        const bool reads = source->currentIndex() <= ReadWorkspaces;
        const bool workspaces = source->currentIndex() == ReadWorkspaces;
        const bool lance = source->currentIndex() == DescribeLance;
        form->setFieldLabel(location, reads ? QObject::tr("Real location") : QObject::tr("Location"));
        form->setFieldLabel(shape, lance ? QObject::tr("Bases") : QObject::tr("Partition columns"));
        for (QWidget* field : std::initializer_list<QWidget*>{table->parentWidget(), ambient}) {
            form->setFieldVisible(field, reads);
        }
        form->setFieldVisible(revision->parentWidget(), source->currentIndex() == ReadTable);
        form->setFieldLabel(table->parentWidget(), source->currentIndex() == ReadAll ? QObject::tr("Folder or prefix")
                                                   : workspaces                      ? QObject::tr("Folder")
                                                                                     : QObject::tr("Table"));
        table->setPlaceholderText(workspaces ? QObject::tr("It holds files named *.tablewright.json")
                                             : QObject::tr("A folder, or s3://bucket/events.lance"));
        form->setFieldVisible(location, !workspaces);
        form->setFieldVisible(shape, !reads);
        location->setPlaceholderText(reads ? QObject::tr("Its bucket address, if the table above is a copy")
                                           : "s3://bucket/events.lance");
        shape->setPlaceholderText(lance ? "1=s3://hot/events; 2=az://cold/events" : "day=date; region=string");
    };
    source->setCurrentIndex(!draft.newTable                   ? (draft.allWorkspaces ? ReadWorkspaces
                                                                 : draft.all         ? ReadAll
                                                                                     : ReadTable)
                            : draft.newTable == Format::Lance ? DescribeLance
                                                              : DescribeDelta);
    fitToSource();
    QObject::connect(source, &QComboBox::currentIndexChanged, form, fitToSource);

    form->onAccept(QObject::tr("Open"), [=, accepted = std::move(accepted)] {
        const bool reads = source->currentIndex() <= ReadWorkspaces;
        if (reads && textOf(table).empty()) {
            refuse(QObject::tr("Enter the table's folder or bucket address."));
        }
        OpenRequest request = reads ? requestToOpen(textOf(table)) : OpenRequest();
        request.allWorkspaces = source->currentIndex() == ReadWorkspaces;
        if (!textOf(location).empty() && !request.allWorkspaces) {
            request.location = textOf(location);
        }
        if (reads) {
            request.all = source->currentIndex() != ReadTable;
            request.address.revision = revisionOf(revisionKind->currentIndex(), request.all ? "" : textOf(revision));
            request.ambient = ambient->isChecked();
        } else {
            describeNewTable(request, source->currentIndex() == DescribeLance ? Format::Lance : Format::Delta,
                             textOf(shape));
        }
        request.files = filesListed(textOf(files), draft.files);
        request.environmentFiles = filesListed(textOf(environment), draft.environmentFiles);
        request.layers = draft.layers;
        request.bindings = draft.bindings;
        accepted(request);
    });
    form->setFirstField(draft.newTable ? location : table);
    form->present(680);
}

void showNamespaceForm(QWidget* parent, Session* session, Jobs* jobs, const NamespaceAddress& draft,
                       std::function<void(const NamespaceAddress&)> accepted)
{
    auto* form =
        new Form(parent, "namespaceForm", QObject::tr("Open from a namespace"),
                 QObject::tr("A Lance REST namespace gives the table's location and vends its credentials. List tables "
                             "contacts the namespace. Open also contacts the table's primary store."));
    QLineEdit* url = form->addText("url", QObject::tr("Namespace"), "https://catalog.example.com", qt(draft.url));
    QLineEdit* headers =
        addPathField(form, session, "headers", QObject::tr("Headers"),
                     QObject::tr("A file of HTTP headers, such as Authorization"), draft.headerFile, Browse::File);
    auto* id = named(new QLineEdit(qt(draft.tableId)), "tableId", QObject::tr("Table"));
    id->setPlaceholderText(QObject::tr("analytics$events, or empty for all its tables"));
    QPushButton* browse = makeButton("listTables", QObject::tr("List tables"));
    form->addField("", QObject::tr("Table"), wrap(row({{id, 1}, browse})));
    auto* tables = form->addField("tables", {}, new QListWidget);
    tables->setAccessibleName(QObject::tr("The namespace's tables"));
    tables->setFixedHeight(6 * rowHeight);
    QObject::connect(tables, &QListWidget::currentTextChanged, id, &QLineEdit::setText);

    QObject::connect(browse, &QPushButton::clicked, form, [=, alive = QPointer(form)] {
        if (!session->permits(QObject::tr("connects"))) {
            return;
        }
        const NamespaceAddress address{textOf(url), {}, textOf(headers)};
        jobs->run(
            "tables", QObject::tr("Listing the namespace"),
            [address](Progress& progress) { return listNamespaceTables(address, {}, progress); },
            [=](const std::vector<std::string>& ids) {
                if (alive) {
                    tables->clear();
                    std::ranges::for_each(ids, [&](const std::string& table) { tables->addItem(qt(table)); });
                    form->showError(ids.empty() ? QObject::tr("The namespace lists no table.") : "");
                }
            },
            [=](const std::exception& error) {
                if (alive) {
                    form->showError(capitalised(shown(error.what())));
                }
            });
    });
    QObject::connect(form, &QDialog::finished, jobs, [jobs] { jobs->cancel("tables"); });
    form->onAccept(QObject::tr("Open"), [=, accepted = std::move(accepted)] {
        if (textOf(url).empty()) {
            refuse(QObject::tr("Enter the namespace's address."));
        }
        accepted({textOf(url), textOf(id), textOf(headers)});
    });
    form->present(640);
}

void showLocationForm(QWidget* parent, Session* session)
{
    auto* form = new Form(
        parent, "locationForm", QObject::tr("The table's real location"),
        QObject::tr("The primary store's options are checked against this location. It is not contacted for that."));
    QLineEdit* location = form->addText("location", QObject::tr("Real location"), "s3://bucket/events.lance",
                                        qt(session->inputs().location));
    location->selectAll();
    form->onAccept(QObject::tr("Change"), [=] {
        Inputs inputs = session->inputs();
        inputs.location = textOf(location).empty() ? inputs.table->location : textOf(location);
        session->replaceInputs(QObject::tr("Change the location"), std::move(inputs));
    });
    form->present(600);
}

} // namespace tablewright
