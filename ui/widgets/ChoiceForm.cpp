// SPDX-License-Identifier: MIT
#include "widgets/ChoiceForm.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "widgets/Controls.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

#include <QListWidget>
#include <QPushButton>

namespace tablewright {

void askForChoice(QWidget* parent, const ChoiceNeeded& question, std::function<void(const std::string&)> chosen)
{
    auto* form = new Form(
        parent, "choiceForm", QObject::tr("Which %1?").arg(qt(question.noun())),
        QObject::tr("%1 holds %2, and they are never merged.")
            .arg(shown(fileName(question.origin().file)), qt(counted(question.choices().size(), question.noun()))));
    auto* list = named(new QListWidget, "choices", capitalised(qt(question.noun())) + 's');
    for (const std::string& choice : question.choices()) {
        list->addItem(shown(choice));
    }
    list->setFixedHeight(rowHeight * std::clamp(list->count(), 3, 10) + gap::tight);
    form->addBody(list);
    const QPushButton* accept =
        form->onAccept(QObject::tr("Use it"), [list, choices = question.choices(), chosen = std::move(chosen)] {
            if (list->selectedItems().isEmpty()) {
                refuse(QObject::tr("Select one."));
            }
            chosen(choices.at(list->currentRow()));
        });
    QObject::connect(list, &QListWidget::doubleClicked, accept, &QPushButton::click);
    form->present(440);
}

} // namespace tablewright
