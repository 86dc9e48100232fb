// SPDX-License-Identifier: MIT
#include "estate/EstateForms.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "estate/EstateExport.h"
#include "estate/FocusList.h"
#include "rules/EstateRules.h"
#include "session/Jobs.h"
#include "tables/PropertyFacts.h"
#include "widgets/Banner.h"
#include "widgets/CodeView.h"
#include "widgets/Controls.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QCompleter>
#include <QCoreApplication>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>

#include <algorithm>

namespace tablewright {
namespace {

QLineEdit* addPropertyKey(Form* form, const std::string& key)
{
    QLineEdit* field = form->addText("propertyKey", QObject::tr("Property"), "delta.randomizeFilePrefixes", qt(key));
    QStringList known;
    for (const Format format : {Format::Delta, Format::Lance}) {
        for (const PropertySpec& spec : propertySpecs(format)) {
            if (!spec.managed && !spec.isFamily()) {
                known << qt(spec.name);
            }
        }
    }
    auto* completer = new QCompleter(known, field);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    field->setCompleter(completer);
    return field;
}

class ChangeAllForm : public Form {
    Q_DECLARE_TR_FUNCTIONS(tablewright::ChangeAllForm)

public:
    ChangeAllForm(QWidget* parent, Session* session, Jobs* jobs, const EstateSession& estate, const std::string& key)
        : Form(parent, "changeAllForm", tr("Change a property of every table"),
               tr("Each table that would change gets a statement, for you to run. Nothing is written to a table.")),
          m_session(session), m_jobs(jobs), m_estate(estate.estate()), m_inputs(estate.sharedInputs()),
          m_key(addPropertyKey(this, key)), m_value(addText("propertyValue", tr("Value"), "true",
                                                            qt(valueAmong(m_inputs.requirements, key).value_or("")))),
          m_format(addField("scriptFormat", tr("Code"), new QComboBox)),
          m_verdict(named(new Banner, "scriptVerdict", {})),
          m_force(named(new QCheckBox(tr("Use it anyway")), "scriptForce", tr("Use it anyway"))),
          m_script(named(new CodeView, "script", tr("The statements")))
    {
        for (const ExportFormat& format : exportFormats()) {
            if (format.forProperties) {
                m_format->addItem(qt(format.title), qt(format.name));
            }
        }
        m_format->setCurrentIndex(m_format->findData(key.starts_with("lance.") ? "pylance" : "sql"));
        m_verdict->addControl(m_force);
        m_script->setMinimumHeight(10 * rowHeight);
        addBody(m_verdict);
        addBody(m_script, 1);
        m_save = addChoice("saveScript", tr("Save as…"), [this, parent] { save(parent); });
        m_copy = onAccept(tr("Copy"), [this] {
            QGuiApplication::clipboard()->setText(qt(m_export.text));
            emit m_session->noticed(tr("Copied the statements."));
        });
        for (QLineEdit* field : {m_key, m_value}) {
            connect(field, &QLineEdit::textChanged, this, &ChangeAllForm::write);
        }
        connect(m_format, &QComboBox::currentIndexChanged, this, &ChangeAllForm::write);
        connect(m_force, &QCheckBox::toggled, this, &ChangeAllForm::allow);
        write();
    }

private:
    void allow(bool allowed)
    {
        m_copy->setEnabled(allowed);
        m_save->setEnabled(allowed);
    }

    void write()
    {
        m_force->setChecked(false);
        allow(false);
        Inputs inputs = m_inputs;
        if (!textOf(m_key).empty() && !textOf(m_value).empty()) {
            inputs.propertyEdits[textOf(m_key)] = textOf(m_value);
        }
        const ExportRequest request{.format = m_format->currentData().toString().toStdString(),
                                    .secretsFromEnvironment = true};
        const QPointer alive(this);
        m_jobs->run(
            "statements", tr("Writing statements"),
            [estate = m_estate, inputs, request](Progress& progress) {
                return exportEstate(estate, inputs, request, 0, progress);
            },
            [alive](EstateExport written) {
                if (alive) {
                    alive->showWritten(std::move(written));
                }
            },
            [alive](const std::exception& error) {
                if (alive) {
                    alive->m_force->hide();
                    alive->m_verdict->say(Severity::Error, capitalised(shown(error.what())));
                    alive->m_script->showText({});
                }
            });
    }

    void showWritten(EstateExport written)
    {
        m_export = std::move(written.result);
        QStringList sentences{written.changed == 0
                                  ? tr("No table would change.")
                                  : tr("%n table(s) would change.", nullptr, asCount(written.changed))};
        Severity worst = Severity::Note;
        for (const SharedCause* cause : written.findings.rankedCauses()) {
            if (cause->isProblem() && sentences.size() <= mostCausesNamed) {
                sentences << tr("%1 (%2).").arg(shown(cause->finding.title), describeAffected(*cause));
            }
            worst = cause->isProblem() ? std::max(worst, cause->finding.severity) : worst;
        }
        std::ranges::transform(m_export.warnings, std::back_inserter(sentences), shown);
        m_verdict->say(worst, sentences.join(' '));
        m_force->setVisible(worst == Severity::Error);
        m_script->showText(m_export.holdsSecret ? tr("The statements hold a secret, so they are not shown.")
                                                : qt(m_export.text));
        allow(written.changed > 0 && worst != Severity::Error);
    }

    void save(QWidget* parent)
    {
        const std::string_view extension =
            exportFormatNamed(m_format->currentData().toString().toStdString()).extension;
        pickFileToSave(parent, m_session, tr("Save the statements"), "change_tables." + qt(extension),
                       [session = m_session, exported = m_export](const std::string& path) {
                           saveExport(session->workspace(), exported, path);
                           emit session->noticed(tr("Saved %1.").arg(shown(path)));
                       });
    }

    static constexpr int mostCausesNamed = 3;

    Session* m_session;
    Jobs* m_jobs;
    Estate m_estate;
    Inputs m_inputs;
    Export m_export;
    QLineEdit* m_key;
    QLineEdit* m_value;
    QComboBox* m_format;
    Banner* m_verdict;
    QCheckBox* m_force;
    CodeView* m_script;
    QPushButton* m_save = nullptr;
    QPushButton* m_copy = nullptr;
};

/// The cells of each table that depends on the URI, or may.
std::vector<std::vector<Cell>> findDependents(const Estate& estate, const std::string& uri, Progress& progress)
{
    std::vector<std::vector<Cell>> rows(estate.tables.size());
    Tasks tasks(estate.bound, progress);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        tasks.add([&, &table = *estate.tables[index], &cells = rows[index]](Progress& own) {
            try {
                const Dependence found = dependenceOn(uri, *table.open(own), table.location, own);
                if (found.exists()) {
                    cells = {{shown(table.name)},
                             {qt(groupDigits(found.dataFiles))},
                             {shown(found.neededBy())},
                             {shown(found.through()), Tone::Muted}};
                }
            } catch (const Error& error) {
                cells = {{shown(table.name)},
                         {},
                         {.text = QObject::tr("Cannot be read"), .tone = Tone::Error, .icon = Icon::Error},
                         {shown(redact(error.what())), Tone::Muted}};
            }
        });
    }
    tasks.finish();
    std::erase_if(rows, [](const std::vector<Cell>& cells) { return cells.empty(); });
    return rows;
}

} // namespace

void showRequireForm(QWidget* parent, Session* session, const EstateSession& estate)
{
    const Properties required = estate.sharedInputs().requirements;
    auto* form =
        new Form(parent, "requireForm", QObject::tr("Require a property"),
                 QObject::tr("Each table whose property differs gets an error. One that is not set counts as its "
                             "default."));
    QLineEdit* key = addPropertyKey(form, {});
    QLineEdit* value = form->addText("propertyValue", QObject::tr("Value"), "true");
    const auto change = [session](const QString& title, const std::function<void(Properties&)>& edit) {
        Inputs inputs = session->inputs();
        edit(inputs.requirements);
        session->replaceInputs(title, std::move(inputs));
    };
    if (!required.empty()) {
        auto* list = named(new CellTable({{QObject::tr("Required now")}, {QObject::tr("Value"), 160}}), "requirements",
                           QObject::tr("Required now"));
        for (const auto& [name, wanted] : required) {
            list->addRow({{shown(name)}, {session->show(classifyProperty(name, wanted))}})
                ->setData(0, Qt::UserRole, qt(name));
        }
        list->setFrameShape(QFrame::StyledPanel);
        list->setFixedHeight(5 * rowHeight);
        form->addBody(list);
        QPushButton* drop = form->addChoice("dropRequirement", QObject::tr("Stop requiring it"), [=] {
            change(QObject::tr("Stop requiring a property"), [&](Properties& all) {
                all.erase(list->currentItem()->data(0, Qt::UserRole).toString().toStdString());
            });
        });
        drop->setEnabled(false);
        QObject::connect(list, &CellTable::itemSelectionChanged, drop,
                         [=] { drop->setEnabled(!list->selectedItems().isEmpty()); });
    }
    form->onAccept(QObject::tr("Require"), [=] {
        if (textOf(key).empty()) {
            refuse(QObject::tr("Enter the property's key."));
        }
        checkRequirement(textOf(key), textOf(value));
        change(QObject::tr("Require a property"), [&](Properties& all) { all[textOf(key)] = textOf(value); });
    });
    form->present(560);
}

void showChangeAllForm(QWidget* parent, Session* session, Jobs* jobs, const EstateSession& estate,
                       const std::string& key)
{
    (new ChangeAllForm(parent, session, jobs, estate, key))->present(820);
}

void showDependsForm(QWidget* parent, Jobs* jobs, const EstateSession& estate, const std::string& uri)
{
    auto* form =
        new Form(parent, "dependsForm", QObject::tr("What depends on a location"),
                 QObject::tr("The tables that would be harmed if everything under it went away. It is not contacted."));
    auto* field = named(new QLineEdit(qt(uri)), "dependsOn", QObject::tr("Location"));
    field->setPlaceholderText("s3://old-bucket/orders");
    QPushButton* find = makeButton("findDependents", QObject::tr("Find"), Icon::Search);
    form->addField("", QObject::tr("Location"), wrap(row({{field, 1}, find})));
    auto* list = named(new CellTable({{QObject::tr("Table")},
                                      {QObject::tr("Data files"), 80, Qt::AlignRight},
                                      {QObject::tr("Needed by"), 200},
                                      {QObject::tr("Through"), 220}}),
                       "dependents", QObject::tr("The tables that depend on it"));
    list->setFrameShape(QFrame::StyledPanel);
    list->setMinimumHeight(10 * rowHeight);
    form->addBody(list, 1);
    form->offerOnlyClose();
    const auto search = [=, all = estate.estate(), alive = QPointer(list)] {
        list->clear();
        if (textOf(field).empty()) {
            return;
        }
        jobs->run(
            "dependents", QObject::tr("Reading branches and tags"),
            [all, asked = textOf(field)](Progress& progress) { return findDependents(all, asked, progress); },
            [alive](const std::vector<std::vector<Cell>>& rows) {
                if (alive && rows.empty()) {
                    alive->addRow(
                        {{.text = QObject::tr("No table depends on it"), .icon = Icon::Good, .iconTone = Tone::Good}});
                }
                for (auto cells = rows.begin(); alive && cells != rows.end(); ++cells) {
                    alive->addRow(*cells);
                }
            });
    };
    QObject::connect(find, &QPushButton::clicked, form, search);
    QObject::connect(form, &QDialog::finished, jobs, [jobs] { jobs->cancel("dependents"); });
    form->present(820);
    find->setDefault(true);
    search();
}

} // namespace tablewright
