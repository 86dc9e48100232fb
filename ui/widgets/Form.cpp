// SPDX-License-Identifier: MIT
#include "widgets/Form.h"

#include "common/Error.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace tablewright {

Form::Form(QWidget* parent, const char* objectName, const QString& title, const QString& explanation)
    : QDialog(parent->window()), m_fields(new QFormLayout), m_cancel(makeButton("cancel", tr("Cancel"))),
      m_error(named(new Banner, "formError", {}))
{
    named(this, objectName, title);
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    m_fields->setHorizontalSpacing(gap::wide);
    m_fields->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);

    constexpr int margin = 20;
    QBoxLayout* heading = column({new Label(title, TextStyle::Heading)}, gap::tight);
    if (!explanation.isEmpty()) {
        heading->addWidget(Label::paragraph(explanation));
    }
    m_content = column({heading, m_fields}, gap::wide, {margin, margin, margin, margin});
    QWidget* content = wrap(m_content);
    fillWithSurface(content);
    m_buttons = row({Slot::spring(), m_cancel}, gap::normal, {margin, gap::wide, margin, gap::wide});
    setLayout(column({{content, 1}, m_error, makeDivider(), m_buttons}, 0));
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
}

void Form::addRow(const QString& label, QWidget* field)
{
    auto* caption = new Label(label);
    caption->setMinimumSize(caption->sizeHint().width(), label.isEmpty() ? 0 : 28);
    if (!label.isEmpty()) {
        field->setAccessibleName(label);
    }
    m_fields->addRow(caption, field);
}

QLineEdit* Form::addText(const char* objectName, const QString& label, const QString& placeholder, const QString& text)
{
    auto* field = addField(objectName, label, new QLineEdit(text));
    field->setPlaceholderText(placeholder);
    return field;
}

void Form::setFieldVisible(QWidget* field, bool visible)
{
    m_fields->setRowVisible(field, visible);
    fitHeight();
}

void Form::setFieldLabel(QWidget* field, const QString& label)
{
    auto* caption = static_cast<Label*>(m_fields->labelForField(field));
    caption->setText(label);
    caption->setMinimumWidth(caption->sizeHint().width());
    field->setAccessibleName(label);
}

void Form::addBody(QWidget* body, int stretch)
{
    m_content->addWidget(body, stretch);
}

QPushButton* Form::onAccept(const QString& text, std::function<void()> action)
{
    QPushButton* button = addChoice("accept", text, std::move(action));
    m_buttons->removeWidget(button);
    m_buttons->addWidget(button);
    button->setDefault(true);
    return button;
}

QPushButton* Form::addChoice(const char* objectName, const QString& text, std::function<void()> action)
{
    QPushButton* button = makeButton(objectName, text);
    m_buttons->insertWidget(m_buttons->indexOf(m_cancel), button);
    connect(button, &QPushButton::clicked, this, [this, action = std::move(action)] { finishWith(action); });
    return button;
}

QPushButton* Form::addButton(const char* objectName, const QString& text)
{
    QPushButton* button = makeButton(objectName, text);
    m_buttons->insertWidget(0, button);
    return button;
}

void Form::offerOnlyClose()
{
    m_cancel->setText(tr("Close"));
    m_cancel->setAccessibleName(tr("Close"));
    m_cancel->setDefault(true);
}

void Form::finishWith(const std::function<void()>& action)
{
    try {
        action();
        accept();
    } catch (const Error& error) {
        showError(capitalised(shown(error.what())));
    }
}

void Form::showError(const QString& message)
{
    m_error->say(Severity::Error, withoutFlags(message));
    fitHeight();
}

void Form::fitHeight()
{
    m_content->activate();
    layout()->invalidate();
    layout()->activate();
    resize(width(), layout()->totalHeightForWidth(width()));
}

void Form::present(int width)
{
    resize(width, height());
    setMinimumWidth(width);
    fitHeight();
    QWidget* first = m_first;
    for (QWidget* child : m_content->parentWidget()->findChildren<QWidget*>()) {
        if (!first && child->focusPolicy() & Qt::TabFocus && child->isEnabled() && child->isVisibleTo(this)) {
            first = child;
        }
    }
    open();
    fitHeight();

    (first ? first : m_cancel)->setFocus();
}

std::string textOf(const QLineEdit* field)
{
    return field->text().trimmed().toStdString();
}

void refuse(const QString& message)
{
    throw Error(message.toStdString());
}

} // namespace tablewright
