// SPDX-License-Identifier: MIT
#include "export/ExportPane.h"

#include "common/Text.h"
#include "session/Session.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/FilePicker.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>

namespace tablewright {
namespace {

/// Quiets comments, and marks the labels that stand for secrets.
class PreviewHighlighter : public QSyntaxHighlighter {
public:
    explicit PreviewHighlighter(QTextDocument* document) : QSyntaxHighlighter(document)
    {
        connect(&Theme::instance(), &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    }

protected:
    void highlightBlock(const QString& text) override
    {
        static const QRegularExpression comment(R"(^\s*(#|//|--).*)");
        static const QRegularExpression label(R"(secret [A-Z]+\b)");
        if (comment.match(text).hasMatch()) {
            setFormat(0, static_cast<int>(text.size()), colours().ink(Tone::Muted));
        }
        QTextCharFormat masked;
        masked.setForeground(colours().ink(Tone::Accent));
        masked.setBackground(colours().tint(Tone::Accent));
        for (const QRegularExpressionMatch& match : label.globalMatch(text)) {
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()), masked);
        }
    }
};

} // namespace

ExportPane::ExportPane(Session* session, QWidget* parent)
    : Pane(session, parent), m_format(named(new QComboBox, "exportFormat", "Format")),
      m_store(named(new QComboBox, "exportStore", "What to export")),
      m_secrets(named(new QComboBox, "exportSecrets", "Secrets")),
      m_reverse(named(new QCheckBox("The reverse, to undo them"), "exportReverse", "Reverse")),
      m_force(named(new QCheckBox("Export anyway"), "exportForce", "Export anyway")),
      m_copy(makeButton("exportCopy", "Copy", Icon::Copy)),
      m_save(makeButton("exportSave", "Save to a file…", Icon::Save)),
      m_verdict(named(new Banner, "exportVerdict", {})), m_warnings(new Banner),
      m_preview(named(new QPlainTextEdit, "exportPreview", "Preview, with secrets masked")),
      m_refusal(new EmptyState(Icon::Export, {}, {}))
{
    named(this, "export", "Export");
    for (const ExportFormat& format : exportFormats()) {
        m_format->addItem(qt(format.title));
    }
    m_format->setMaxVisibleItems(m_format->count());
    m_secrets->addItems({"Secrets inline", "Secrets as environment look-ups"});
    m_verdict->addControl(m_force);
    m_preview->setReadOnly(true);
    m_preview->setFrameShape(QFrame::NoFrame);
    m_preview->setFont(fontOf(TextStyle::Code));
    m_preview->document()->setDocumentMargin(gap::wide);
    new PreviewHighlighter(m_preview->document());

    setLayout(
        column({row({m_format, m_store, m_secrets, m_reverse, Slot::spring(), m_copy, m_save}, gap::normal, barMargins),
                makeDivider(),
                m_verdict,
                m_warnings,
                {m_preview, 1},
                {m_refusal, 1}},
               0));
    m_save->setDefault(true);
    for (const QComboBox* box : {m_format, m_store, m_secrets}) {
        connect(box, &QComboBox::currentIndexChanged, this, &ExportPane::invalidate);
    }
    for (const QCheckBox* box : {m_reverse, m_force}) {
        connect(box, &QCheckBox::toggled, this, &ExportPane::invalidate);
    }
    // A yes to one set of errors is no yes to the next.
    connect(session, &Session::changed, m_force, [this] { m_force->setChecked(false); });
    connect(m_copy, &QPushButton::clicked, this, &ExportPane::copy);
    connect(m_save, &QPushButton::clicked, this, &ExportPane::save);
}

const ExportFormat& ExportPane::format() const
{
    return exportFormats().at(m_format->currentIndex());
}

ExportRequest ExportPane::request() const
{
    ExportRequest request{.format = std::string(format().name)};
    if (format().forProperties) {
        request.reverse = m_reverse->isChecked();
    } else {
        request.store = chosenStore(m_store);
        request.secretsFromEnvironment = m_secrets->currentIndex() == 1;
    }
    return request;
}

bool ExportPane::showVerdict()
{
    const std::size_t errors = blockingFindings(session().findings(), request()).size();
    m_force->setVisible(errors > 0);
    if (errors > 0) {
        m_verdict->say(Severity::Error, qt(counted(errors, "error")) + (errors == 1 ? " blocks" : " block") +
                                            " the export. Fix or waive them under Options.");
    } else {
        m_verdict->say(Icon::Good, Tone::Good,
                       "No error for " + qt(session().inputs().engine.title()) +
                           ". The preview masks secrets; the export holds them unless they are look-ups.");
    }
    return errors == 0 || m_force->isChecked();
}

void ExportPane::refresh()
{
    listStoreChoices(m_store, *session().resolution(), "The whole map");
    m_store->setVisible(!format().forProperties);
    m_secrets->setVisible(!format().forProperties);
    m_reverse->setVisible(format().forProperties);
    bool rendered = true;
    try {
        const Export preview = renderExport(*session().resolution(), request(), &session().masker());
        const int scrolled = m_preview->verticalScrollBar()->value();
        m_preview->setPlainText(qt(preview.text));
        m_preview->verticalScrollBar()->setValue(scrolled);
        m_warnings->say(Severity::Warning, shown(join(preview.warnings, " ")));
    } catch (const Error& error) {
        rendered = false;
        m_warnings->clear();
        m_refusal->setContent(Icon::Export, "Nothing to export as " + qt(format().title),
                              capitalised(shown(error.what())));
    }
    const bool allowed = showVerdict();
    m_verdict->setVisible(rendered);
    m_preview->setVisible(rendered);
    m_refusal->setVisible(!rendered);
    m_copy->setEnabled(rendered && allowed);
    m_save->setEnabled(rendered && allowed);
}

void ExportPane::copy()
{
    const Export result = renderExport(*session().resolution(), request());
    if (!result.holdsSecret || session().permits("reveals a secret")) {
        QGuiApplication::clipboard()->setText(qt(result.text));
        emit session().noticed(result.holdsSecret ? "Copied. The clipboard now holds secrets." : "Copied.");
    }
}

void ExportPane::save()
{
    const Export result = renderExport(*session().resolution(), request());
    const QString name = (format().forProperties ? "properties." : "storage-options.") + qt(format().extension);
    pickFileToSave(this, &session(), "Export", name, [this, result](const std::string& path) {
        saveExport(session().workspace(), result, path);
        emit session().noticed("Exported to " + shown(path) +
                               (result.holdsSecret ? ", which only you can read." : "."));
    });
}

} // namespace tablewright
