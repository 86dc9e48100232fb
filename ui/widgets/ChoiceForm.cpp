// SPDX-License-Identifier: MIT
#include "widgets/ChoiceForm.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "widgets/Controls.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QListWidget>
#include <QPushButton>

#include <utility>

namespace tablewright {
namespace {

/// The question, and a sentence in which %1 is the file.
std::pair<QString, QString> wordsOfChoice(const std::string& noun, int count)
{
    if (noun == "profile") {
        return {QObject::tr("Which profile?"),
                QObject::tr("%1 holds %n profile(s), which are never merged.", nullptr, count)};
    }
    if (noun == "catalog") {
        return {QObject::tr("Which catalog?"),
                QObject::tr("%1 holds %n catalog(s), which are never merged.", nullptr, count)};
    }
    if (noun == "document") {
        return {QObject::tr("Which document?"),
                QObject::tr("%1 holds %n document(s), which are never merged.", nullptr, count)};
    }
    if (noun == "service") {
        return {QObject::tr("Which service?"),
                QObject::tr("%1 holds %n service(s), which are never merged.", nullptr, count)};
    }
    if (noun == "container") {
        return {QObject::tr("Which container?"),
                QObject::tr("%1 holds %n container(s), which are never merged.", nullptr, count)};
    }
    if (noun == "job") {
        return {QObject::tr("Which job?"), QObject::tr("%1 holds %n job(s), which are never merged.", nullptr, count)};
    }
    return {QObject::tr("Which section?"),
            QObject::tr("%1 holds %n section(s), which are never merged.", nullptr, count)};
}

} // namespace

void askForChoice(QWidget* parent, const ChoiceNeeded& question, std::function<void(const std::string&)> chosen)
{
    const auto [title, explanation] = wordsOfChoice(question.noun(), asCount(question.choices().size()));
    auto* form = new Form(parent, "choiceForm", title, explanation.arg(shown(fileName(question.origin().file))));
    auto* list = named(new QListWidget, "choices", title);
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
