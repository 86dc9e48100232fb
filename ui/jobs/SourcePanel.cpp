// SPDX-License-Identifier: MIT
#include "jobs/SourcePanel.h"

#include "common/Uri.h"
#include "jobs/Documents.h"
#include "jobs/Excerpt.h"
#include "session/Session.h"
#include "widgets/CodeView.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/OpenInEditor.h"
#include "widgets/Strings.h"

#include <QPushButton>

#include <algorithm>

namespace tablewright {
namespace {

/// Numbered, and without the indentation that all of the lines share.
QString textOfExcerpt(const std::vector<ExcerptLine>& lines)
{
    std::size_t indent = std::string::npos;
    for (const ExcerptLine& line : lines) {
        indent = std::min(indent, line.text.find_first_not_of(' '));
    }
    const auto width = static_cast<int>(QString::number(lines.back().number).size());
    QStringList rows;
    for (const ExcerptLine& line : lines) {
        rows += (line.chosen ? "> " : "  ") + QString::number(line.number).rightJustified(width) + "  " +
                shown(line.text.substr(std::min(indent, line.text.size())));
    }
    return rows.join('\n');
}

void addExcerpt(QBoxLayout* panel, Session& session, const Job& job, const SourcePlace& place, int around,
                const QString& caption)
{
    auto* view = named(new CodeView, "source", QObject::tr("Source code"));
    view->showText(textOfExcerpt(excerptOf(job, place, around, session.masker())));
    view->fitHeight(2 * around + 1);
    auto* button = makeButton("openSource", QObject::tr("Open in editor"), Icon::Edit);
    const Origin origin = place.origin();
    button->setEnabled(canOpenInEditor(origin));
    QObject::connect(button, &QPushButton::clicked, button, [&session, origin] { openInEditor(session, origin); });
    panel->addWidget(view);
    panel->addLayout(row({{Label::paragraph(caption, Tone::Muted, TextStyle::Small), 1}, button}));
}

} // namespace

QWidget* makeSourcePanel(Session& session, const Assignment& assignment)
{
    for (const Layer& layer : session.inputs().layers) {
        const JobOption* option =
            optionOfDocument(*layer.document, layer.base ? splitScope(assignment.key).name : assignment.key);
        if (option == nullptr || !option->place() || option->place().file->name() != assignment.file) {
            continue;
        }
        const Job& job = *jobOfDocument(*layer.document);
        QStringList facts;
        if (option->kind == JobOption::Kind::RunTime) {
            facts += QObject::tr("Known only at run time, so it counts as present and valid.");
        }
        if (option->conditional) {
            facts += QObject::tr("Set on only some branches.");
        }
        QBoxLayout* panel = column({});
        addExcerpt(panel, session, job, option->place(), 2, facts.join(' '));
        const Origin literal = option->literal.origin();
        if (option->literal && (literal.file != assignment.file || std::abs(literal.line - assignment.line) > 2)) {
            addExcerpt(panel, session, job, option->literal, 0,
                       QObject::tr("Its value, in %1").arg(shown(fileName(literal.text()))));
        }
        return wrap(panel);
    }
    return nullptr;
}

} // namespace tablewright
