// SPDX-License-Identifier: MIT
#include "review/ReviewPane.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "export/FileDiff.h"
#include "files/Saver.h"
#include "review/ChangesList.h"
#include "review/TableScript.h"
#include "session/Pending.h"
#include "widgets/CodeView.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/Label.h"
#include "widgets/ScrollPanel.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QAction>
#include <QPushButton>
#include <QScrollArea>

#include <algorithm>
#include <span>

namespace tablewright {
namespace {

QString describeDestination(const Layer& layer, const FileDiff& file)
{
    if (hasWritableFile(layer)) {
        return QObject::tr("Only these lines of %1 change.").arg(shown(file.path));
    }
    return layer.path.empty() ? QObject::tr("These options are in no file yet.")
                              : QObject::tr("This file is part of the demo, so saving asks for a copy's name.");
}

} // namespace

ReviewPane::ReviewPane(Session* session, Saver* saver, QAction* reload, QWidget* parent)
    : Pane(session, parent), m_summary(new Label({}, TextStyle::Body, Tone::Muted)),
      m_back(makeButton("cancel", tr("Back"), Icon::Left)), m_save(makeButton("accept", tr("Save"), Icon::Save)),
      m_saveWorkspace(makeButton("reviewSaveWorkspace", tr("Save a workspace…"))), m_files(column({}, gap::section)),
      m_effect(new ChangesList(session)), m_effectSection(makeSection(tr("What will change"), m_effect)),
      m_sections(column({}, gap::section)), m_script(new TableScript(session, reload)),
      m_setup(named(Label::paragraph({}, Tone::Plain), "reviewSetup", {})),
      m_setupSection(makeSection(tr("Changes that only a workspace can keep"), m_setup)),
      m_content(makeScrollPanel(column({m_files, m_effectSection, m_sections, m_script, m_setupSection, Slot::spring()},
                                       gap::section, pageMargins))),
      m_empty(new EmptyState(Icon::Edit, tr("No changes yet"),
                             tr("Edit an option or a property, or fix a problem. This page then shows each file's "
                                "diff, what each store will get, and the script for the table.")))
{
    named(this, "changes", tr("Review"));
    named(m_content, "reviewContent", tr("The pending changes"));
    m_effect->setFrameShape(QFrame::StyledPanel);
    setLayout(
        column({row({m_back, new Label(tr("Review"), TextStyle::Heading), {m_summary, 1}, m_saveWorkspace, m_save},
                    gap::wide, barMargins),
                makeDivider(),
                {m_content, 1},
                {m_empty, 1}},
               0));
    m_save->setDefault(true);
    for (QPushButton* button : {m_back, m_save}) {
        clickOnReturn(button);
        markAsMain(button);
    }

    connect(m_back, &QPushButton::clicked, this, &ReviewPane::closed);
    connect(m_save, &QPushButton::clicked, this, [this, saver] {
        saver->save([this] {
            if (pendingIn(this->session()).tableChanges == 0) {
                emit closed();
            }
        });
    });
    connect(m_saveWorkspace, &QPushButton::clicked, saver, [saver] { saver->saveWorkspaceAs(); });
}

void ReviewPane::addSection(QWidget* section)
{
    m_sections->addWidget(section);
}

void ReviewPane::refresh()
{
    const Pending pending = pendingIn(session());
    clearLayout(m_files);
    for (const auto* layers : {&pending.editedFiles, &pending.withoutFile}) {
        for (const Layer& layer : *layers) {
            std::ranges::for_each(diffsOf(layer), [&](const FileDiff& file) { addFile(layer, file); });
        }
    }
    const bool hasEffect = m_effect->present(Resolution(inputsOnDisk(session())), *session().resolution());
    m_effect->fitHeight(30);
    m_effectSection->setVisible(hasEffect);
    m_script->setVisible(pending.tableChanges > 0);
    m_setup->setText(pending.setup.join(' '));
    m_setupSection->setVisible(!pending.setup.isEmpty());
    m_content->setVisible(!pending.isEmpty());
    m_empty->setVisible(pending.isEmpty());
    showButtons(pending);
}

void ReviewPane::addFile(const Layer& layer, const FileDiff& file)
{
    constexpr std::size_t mostLines = 2'000;
    const std::vector<DiffLine>& lines = file.lines;
    const QString name = shown(fileName(file.name));
    QStringList text;
    for (const DiffLine& line : std::span(lines).first(std::min(lines.size(), mostLines))) {
        text << QString("%1 %2  ").arg(line.sign).arg(line.line, 4) + shown(line.text(session().masker()));
    }
    if (lines.size() > mostLines) {
        text << tr("# and %n more line(s)", nullptr, asCount(lines.size() - mostLines));
    }
    auto* diff = named(new CodeView, "fileDiff", tr("The changes to %1").arg(name));
    diff->showText(text.isEmpty() ? tr("# The options stay the same; only their place or quoting changes.")
                                  : text.join('\n'));
    diff->fitHeight(40);

    QBoxLayout* body = column({diff}, gap::tight);
    if (hasWritableFile(layer) && layer.document->holdsSecret() && !layer.saved->holdsSecret()) {
        Label* warning = Label::paragraph(
            tr("This file holds no secret today, and will contain one. If it is under version control, move the "
               "secret to another file, or refer to a variable."),
            Tone::Warning);
        warning->setIcon(Icon::Warning);
        body->addWidget(warning);
    }
    m_files->addWidget(makeSection(name, wrap(body), describeDestination(layer, file)));
}

void ReviewPane::showButtons(const Pending& pending)
{
    const std::size_t files = pending.files().size();
    const bool needsName = !pending.withoutFile.empty();
    m_summary->setText(tr("The table itself is never written."));
    m_save->setEnabled(pending.hasUnsaved());
    m_save->setText(files > 0 ? tr("Save %n file(s)", nullptr, asCount(files)) + (needsName ? "…" : "")
                    : session().workspaceHasFile() ? tr("Save the workspace")
                    : pending.hasUnsaved()         ? tr("Save a workspace…")
                                                   : tr("Save"));
    m_saveWorkspace->setVisible(files > 0 && !pending.setup.isEmpty() && !session().workspaceHasFile());
}

} // namespace tablewright
