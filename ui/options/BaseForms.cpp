// SPDX-License-Identifier: MIT
#include "options/BaseForms.h"

#include "options/EditForm.h"
#include "options/OptionActions.h"
#include "options/OptionsPane.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

#include <algorithm>

namespace tablewright {
namespace {

void planBase(Session& session, const Base& base)
{
    if (base.path.empty()) {
        refuse(QObject::tr("Type the base's location."));
    }
    Inputs inputs = session.inputs();
    std::erase_if(inputs.plannedBases, [&](const Base& other) { return other.id == base.id; });
    for (const Base& other : inputs.bases()) {
        if (other.path == base.path || (base.name && other.name == base.name)) {
            refuse(QObject::tr("Base %1 has this location or name, and Lance refuses a second one.").arg(other.id));
        }
    }
    inputs.plannedBases.insert(std::ranges::upper_bound(inputs.plannedBases, base.id, {}, &Base::id), base);
    session.replaceInputs(QObject::tr("Plan base %1").arg(base.id), std::move(inputs));
}

} // namespace

void askToCopyBase(OptionsPane* pane, Session* session, std::optional<BaseId> from)
{
    auto* form =
        new EditForm(pane, session, "copyBaseForm", QObject::tr("Copy a base's options"),
                     QObject::tr("The second base gets the first one's own keys, in place of those that it has."));
    QComboBox* source = form->addBaseField("source", QObject::tr("From"));
    QComboBox* target = form->addBaseField("target", QObject::tr("To"));
    chooseBase(source, from);
    target->setCurrentIndex((source->currentIndex() + 1) % target->count());
    form->offer(QObject::tr("Copy"), [=] {
        if (chosenBase(source) == chosenBase(target)) {
            refuse(QObject::tr("Choose two different bases."));
        }
        return copyBaseOptions(*session->resolution(), *chosenBase(source), *chosenBase(target));
    });
}

void askToPlanBase(OptionsPane* pane, Session* session, std::optional<BaseId> planned)
{
    const Inputs& inputs = session->inputs();
    const auto known = std::ranges::find(inputs.plannedBases, planned, &Base::id);
    const Base start = known != inputs.plannedBases.end() ? *known : Base{.id = inputs.nextBaseId()};
    auto* form =
        new Form(pane, "planBaseForm", planned ? QObject::tr("Change the planned base") : QObject::tr("Plan a base"),
                 QObject::tr("It is likely to get the id %1. The dataset is not changed: Review has the "
                             "add_bases call that registers it.")
                     .arg(start.id));
    QLineEdit* uri = form->addText("uri", QObject::tr("Location"), "az://archive/events", qt(start.path));
    QLineEdit* name = form->addText("name", QObject::tr("Name"), QObject::tr("Optional"), qt(start.name.value_or("")));
    auto* root = form->addField("datasetRoot", {},
                                new QCheckBox(QObject::tr("It is a dataset root, with its files under data/")));
    root->setChecked(start.datasetRoot);
    const auto plan = [=] {
        planBase(*session, {start.id, textOf(name).empty() ? std::nullopt : std::optional(textOf(name)), textOf(uri),
                            root->isChecked(), true});
        if (pane->isVisible()) {
            pane->selectStore({start.id});
        }
    };
    form->addChoice("planWithCredential", QObject::tr("Plan, and add its &credential…"),
                    [=] {
                        plan();
                        QMetaObject::invokeMethod(pane->optionActions().replaceCredential, &QAction::trigger,
                                                  Qt::QueuedConnection);
                    })
        ->setVisible(pane->isVisible());
    form->onAccept(planned ? QObject::tr("Change") : QObject::tr("Plan"), plan);
    form->present(560);
}

} // namespace tablewright
