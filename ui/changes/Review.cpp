// SPDX-License-Identifier: MIT
#include "changes/Review.h"

#include "changes/ChangesList.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "rules/Check.h"
#include "session/Session.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

namespace tablewright {
namespace {

constexpr int reviewWidth = 820;

ChangesList* addChangesList(Form* form, Session* session)
{
    auto* list = new ChangesList(session);
    list->setObjectName("reviewList");
    list->setFrameShape(QFrame::StyledPanel);
    list->setMinimumHeight(400);
    form->addBody(list, 1);
    return list;
}

QString describeRest(const std::vector<Finding>& findings)
{
    const std::size_t left = countFindings(findings, Severity::Error) + countFindings(findings, Severity::Warning);
    return left == 0
               ? "No error or warning is left."
               : qt(counted(left, "finding")) + (left == 1 ? " needs" : " need") + " a choice that only you can make.";
}

} // namespace

void reviewRepair(QWidget* parent, Session* session)
{
    session->attempt([&] {
        const Repair repaired = repair(session->inputs(), session->now(), Spelling::Canonical);
        const Resolution after(repaired.inputs);
        const QString rest = describeRest(check(after, session->now()));
        if (repaired.steps.empty()) {
            emit session->noticed("There is nothing to fix safely. " + rest);
            return;
        }
        auto* form = new Form(parent, "repairForm", "Make this map safe",
                              qt(counted(repaired.steps.size(), "safe change")) +
                                  ", in one undo step; nothing is saved yet. " + rest);
        ChangesList* list = addChangesList(form, session);
        list->present(*session->resolution(), after);
        list->addHeading(plainCell("Edits"));
        for (const std::string& step : repaired.steps) {
            list->addLine({Icon::Fix, Tone::Plain, shown(step)});
        }
        form->onAccept("Apply",
                       [session, inputs = repaired.inputs] { session->replaceInputs("Make the map safe", inputs); });
        form->present(reviewWidth);
    });
}

void reviewSave(QWidget* parent, Session* session, std::function<void()> save)
{
    const QString edited = editedLayerNames(session->inputs());
    auto* form = new Form(parent, "saveForm", "Save these changes",
                          (edited.isEmpty() ? "No option file has changed, so only the workspace is written."
                                            : "Only the edited parts of " + edited + " are rewritten.") +
                              " The table itself is never written.");
    ChangesList* list = addChangesList(form, session);
    list->setVisible(list->present(Resolution(session->baseline()), *session->resolution()));
    form->onAccept("Save", std::move(save));
    form->present(reviewWidth);
}

QString editedLayerNames(const Inputs& inputs)
{
    std::vector<std::string> names;
    for (const Layer& layer : inputs.layers) {
        if (layer.isModified()) {
            names.emplace_back(fileName(layer.document->name()));
        }
    }
    return shown(listInWords(names));
}

} // namespace tablewright
