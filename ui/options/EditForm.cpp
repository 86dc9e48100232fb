// SPDX-License-Identifier: MIT
#include "options/EditForm.h"

#include "common/Uri.h"
#include "review/ChangesList.h"
#include "session/Pending.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QComboBox>
#include <QLineEdit>

namespace tablewright {

EditForm::EditForm(QWidget* parent, Session* session, const char* objectName, const QString& title,
                   const QString& explanation)
    : Form(parent, objectName, title, explanation), m_session(session)
{
}

QComboBox* EditForm::addBaseField(const char* name, const QString& label)
{
    auto* box = addField(name, label, new QComboBox);
    addBaseItems(box, *m_session->resolution());
    return box;
}

void EditForm::offer(const QString& button, const std::function<Change()>& change, const std::function<void()>& done)
{
    ChangesList* list = addChangesList(this, m_session, 7);
    const auto preview = [=, this] {
        try {
            if (!list->present(*m_session->resolution(), Resolution(m_session->inputsAfter(change())))) {
                list->addLine(quietCell(tr("This changes nothing for any store.")));
            }
        } catch (const Error& error) {
            list->begin();
            list->addLine(quietCell(capitalised(shown(error.what()))));
            list->finish();
        }
    };
    for (const QComboBox* box : findChildren<QComboBox*>()) {
        connect(box, &QComboBox::currentIndexChanged, this, preview);
    }
    // Not while a secret is typed: each beginning of it would use up a label.
    for (const QLineEdit* field : findChildren<QLineEdit*>()) {
        connect(field, &QLineEdit::editingFinished, this, preview);
        connect(field, &QLineEdit::textChanged, this, [=] {
            if (field->echoMode() == QLineEdit::Normal) {
                preview();
            }
        });
    }
    preview();
    onAccept(button, [=, this] {
        m_session->replaceInputs(windowTitle(), m_session->inputsAfter(change()));
        done();
    });
    present(680);
}

void addFileItems(QComboBox* box, const Inputs& inputs)
{
    for (const std::string& name : filesForNewKeys(inputs)) {
        box->addItem(shown(fileName(name)), qt(name));
        box->setItemData(box->count() - 1, plainTip(shown(name)), Qt::ToolTipRole);
    }
}

} // namespace tablewright
