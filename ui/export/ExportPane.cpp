// SPDX-License-Identifier: MIT
#include "export/ExportPane.h"

#include "common/Text.h"
#include "widgets/Banner.h"
#include "widgets/CodeView.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Label.h"
#include "widgets/ScrollPanel.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>

#include <set>

namespace tablewright {
namespace {

/// Of a preview that was made with labels.
std::size_t countSecretLabels(const std::string& preview)
{
    static const QRegularExpression label(R"(secret [A-Z]+\b)");
    std::set<QString> labels;
    for (const QRegularExpressionMatch& match : label.globalMatch(qt(preview))) {
        labels.insert(match.captured());
    }
    return labels.size();
}

} // namespace

ExportPane::ExportPane(Session* session, QWidget* parent)
    : Pane(session, parent), m_format(named(new QComboBox, "exportFormat", tr("Format"))),
      m_store(named(new QComboBox, "exportStore", tr("What to export"))),
      m_secrets(named(new QComboBox, "exportSecrets", tr("Secrets"))),
      m_reverse(named(new QCheckBox(tr("The way back")), "exportReverse", tr("The way back"))),
      m_names(makeButton("exportNames", tr("Name the variables…"))),
      m_withVariables(named(new QCheckBox(tr("Also save a file that sets them")), "exportVariables",
                            tr("Also save a file that sets the variables"))),
      m_force(named(new QCheckBox(tr("Export anyway")), "exportForce", tr("Export anyway"))),
      m_copy(makeButton("exportCopy", tr("Copy"), Icon::Copy)),
      m_save(makeButton("exportSave", tr("Save to a file…"), Icon::Save)),
      m_verdict(named(new Banner, "exportVerdict", {})), m_warnings(new Banner),
      m_preview(named(new CodeView, "exportPreview", tr("Preview, with secrets masked"))),
      m_refusal(new EmptyState(Icon::Export, {}, {}))
{
    named(this, "export", tr("Export"));
    QPushButton* back = makeButton("exportBack", tr("Back"), Icon::Left);
    m_format->setMaxVisibleItems(static_cast<int>(exportFormats().size()));
    m_format->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_secrets->addItems({tr("Secrets in the file"), tr("Secrets from variables")});
    for (QWidget* control : std::initializer_list<QWidget*>{m_names, m_withVariables, m_force}) {
        m_verdict->addControl(control);
    }
    m_preview->setFrameShape(QFrame::NoFrame);
    m_preview->document()->setDocumentMargin(gap::wide);
    setLayout(column({row({back, new Label(tr("Export"), TextStyle::Heading), m_format, m_store, m_secrets, m_reverse,
                           Slot::spring(), m_copy, m_save},
                          gap::normal, barMargins),
                      makeDivider(),
                      m_verdict,
                      m_warnings,
                      {m_preview, 1},
                      {m_refusal, 1}},
                     0));
    m_save->setDefault(true);
    markAsMain(m_format);

    for (const QComboBox* box : {m_format, m_store, m_secrets}) {
        connect(box, &QComboBox::currentIndexChanged, this, &ExportPane::invalidate);
    }
    for (const QCheckBox* box : {m_reverse, m_force}) {
        connect(box, &QCheckBox::toggled, this, &ExportPane::invalidate);
    }
    // A yes to one set of errors is no yes to the next.
    connect(session, &Session::changed, m_force, [this] { m_force->setChecked(false); });
    connect(session, &Session::opened, this, [this] { m_variables.clear(); });
    connect(back, &QPushButton::clicked, this, &ExportPane::closed);
    connect(m_names, &QPushButton::clicked, this, &ExportPane::askForVariableNames);
    connect(m_copy, &QPushButton::clicked, this, [this, session] { session->attempt([this] { copy(); }); });
    connect(m_save, &QPushButton::clicked, this, [this, session] { session->attempt([this] { save(); }); });
}

/// Nothing of one table format is offered for the other.
void ExportPane::listFormats()
{
    const bool lance = session().inputs().table->format == Format::Lance;
    const QSignalBlocker quiet(m_format);
    const QVariant chosen = m_format->currentData();
    m_format->clear();
    for (const ExportFormat& format : exportFormats()) {
        const bool forLance = format.name == "bindings" || format.name == "pylance";
        if (forLance ? lance : !format.forProperties || !lance) {
            m_format->addItem(qt(format.title), qt(format.name));
        }
    }
    m_format->setCurrentIndex(std::max(0, m_format->findData(chosen)));
}

const ExportFormat& ExportPane::format() const
{
    return exportFormatNamed(m_format->currentData().toString().toStdString());
}

ExportRequest ExportPane::request() const
{
    ExportRequest request{.format = std::string(format().name),
                          .secretsFromEnvironment = m_secrets->currentIndex() == 1};
    if (format().forProperties) {
        request.reverse = m_reverse->isChecked();
    } else {
        request.store = chosenStore(m_store);
    }
    if (request.secretsFromEnvironment) {
        request.variables = m_variables;
    }
    return request;
}

bool ExportPane::showVerdict(const Export& preview)
{
    const std::size_t errors = blockingFindings(session().inputs(), session().findings(), request()).size();
    const bool looksUp = (errors == 0 || m_force->isChecked()) && !preview.variables.empty();
    m_force->setVisible(errors > 0);
    m_names->setVisible(looksUp && request().secretsFromEnvironment);
    m_withVariables->setVisible(looksUp && request().secretsFromEnvironment);
    if (errors > 0) {
        m_verdict->say(Severity::Error,
                       tr("%n error(s) (blocks|block) the export. Fix or ignore (it|them) under Overview.", nullptr,
                          asCount(errors)));
    } else if (session().resolution()->flatMap().empty() && !format().forProperties) {
        m_verdict->say(Severity::Note, tr("No options are loaded, so this file will be empty."));
    } else if (preview.holdsSecret) {
        Masker labels;
        const std::size_t secrets = countSecretLabels(renderExport(*session().resolution(), request(), &labels).text);
        m_verdict->say(Icon::Key, Tone::Note,
                       tr("This file will contain %n secret(s).", nullptr, asCount(std::max<std::size_t>(secrets, 1))));
    } else {
        m_verdict->say(Icon::Lock, Tone::Plain,
                       looksUp ? tr("This file will contain no secret. It reads them from variables.")
                               : tr("This file will contain no secret."));
    }
    return errors == 0 || m_force->isChecked();
}

void ExportPane::refresh()
{
    listFormats();
    listStoreChoices(m_store, *session().resolution(), tr("All options"));
    m_store->setVisible(!format().forProperties && session().resolution()->stores().size() > 1);
    m_reverse->setVisible(format().forProperties);
    bool rendered = true;
    bool allowed = false;
    try {
        const Export preview = renderExport(*session().resolution(), request(), &session().masker());
        m_preview->showText(qt(preview.text));
        m_warnings->say(Severity::Warning, withoutFlags(shown(join(preview.warnings, " "))));
        allowed = showVerdict(preview);
    } catch (const Error& error) {
        rendered = false;
        m_verdict->clear();
        m_warnings->clear();
        m_refusal->setContent(Icon::Export, tr("Nothing to export as %1").arg(qt(format().title)),
                              capitalised(withoutFlags(shown(error.what()))));
    }
    m_preview->setVisible(rendered);
    m_refusal->setVisible(!rendered);
    m_copy->setEnabled(allowed);
    m_save->setEnabled(allowed);
}

void ExportPane::askForVariableNames()
{
    auto* form = new Form(this, "variablesForm", tr("Name the variables"),
                          tr("The exported code reads each of these options from an environment variable."));
    auto* rows = new QFormLayout;
    std::map<std::string, QLineEdit*> fields;
    for (const auto& [key, name] : renderExport(*session().resolution(), request(), &session().masker()).variables) {
        fields[key] = named(new QLineEdit(qt(name)), ("variable-" + key).c_str(), shown(key));
        rows->addRow(new Label(shown(key)), fields[key]);
    }
    QScrollArea* panel = makeScrollPanel(rows);
    panel->setFocusPolicy(Qt::NoFocus);
    panel->setFixedHeight(std::min(static_cast<int>(fields.size()), 9) * 36 + gap::section);
    form->addBody(panel);
    form->onAccept(tr("Use these names"), [this, fields] {
        ExportRequest renamed = request();
        for (const auto& [key, field] : fields) {
            renamed.variables[key] = textOf(field);
        }
        renderExport(*session().resolution(), renamed, &session().masker());
        m_variables = renamed.variables;
        invalidate();
    });
    form->present(720);
}

void ExportPane::copy()
{
    const Export result = renderExport(*session().resolution(), request());
    if (!result.holdsSecret || session().permits(tr("reveals a secret"))) {
        QGuiApplication::clipboard()->setText(qt(result.text));
        emit session().noticed(result.holdsSecret ? tr("Copied. The clipboard now holds secrets.") : tr("Copied."));
    }
}

void ExportPane::save()
{
    // With an underscore, so that Python can import it.
    const QString name = (format().forProperties ? "change_table." : "storage_options.") + qt(format().extension);
    pickFileToSave(this, &session(), tr("Export"), name,
                   [this, result = renderExport(*session().resolution(), request())](const std::string& path) {
                       saveTo(result, path);
                   });
}

void ExportPane::saveTo(const Export& result, const std::string& path)
{
    if (m_withVariables->isVisible() && m_withVariables->isChecked()) {
        return pickFileToSave(
            this, &session(), tr("Save the variables, with their secrets"),
            qt(path).section('/', 0, -2) + "/secrets.env", [=, this](const std::string& variablesPath) {
                saveExport(session().workspace(), result, path, variablesPath);
                emit session().noticed(
                    tr("Exported to %1. Only you can read %2.").arg(shown(path), shown(variablesPath)));
            });
    }
    saveExport(session().workspace(), result, path);
    emit session().noticed(
        (result.holdsSecret ? tr("Exported to %1, which only you can read.") : tr("Exported to %1.")).arg(shown(path)));
}

} // namespace tablewright
