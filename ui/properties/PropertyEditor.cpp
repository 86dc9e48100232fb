// SPDX-License-Identifier: MIT
#include "properties/PropertyEditor.h"

#include "catalog/PropertyValue.h"
#include "common/Text.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QComboBox>
#include <QLineEdit>

#include <limits>

namespace tablewright {

PropertyEditor::PropertyEditor(QWidget* parent)
    : QWidget(parent), m_choices(named(new QComboBox, "propertyChoice", tr("Value"))),
      m_text(named(new QLineEdit, "propertyText", tr("Value"))),
      m_unit(named(new QComboBox, "propertyUnit", tr("Unit")))
{
    m_choices->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_text->setMaxLength(std::numeric_limits<int>::max());
    m_unit->addItems({"weeks", "days", "hours", "minutes", "seconds", "milliseconds", "microseconds"});
    setLayout(row({{m_choices, 1}, {m_text, 1}, m_unit}));

    connect(m_choices, &QComboBox::activated, this, [this] { emit chosen(m_choices->currentData().toString()); });
    connect(m_text, &QLineEdit::editingFinished, this, [this] {
        if (m_text->isModified()) {
            commitText();
        }
    });
    connect(m_unit, &QComboBox::activated, this, &PropertyEditor::commitText);
}

void PropertyEditor::present(const PropertySpec* spec, const std::optional<std::string>& value, bool concealed)
{
    const PropertyType type = spec ? spec->type : PropertyType::Text;
    const bool listed = type == PropertyType::Boolean || type == PropertyType::Choice;
    m_choices->setVisible(listed);
    m_text->setVisible(!listed);
    m_unit->setVisible(type == PropertyType::Interval);
    setFocusProxy(listed ? static_cast<QWidget*>(m_choices) : m_text);

    m_text->setEchoMode(concealed ? QLineEdit::Password : QLineEdit::Normal);
    m_text->setText(qt(value.value_or("")));
    m_text->setCursorPosition(0);
    m_text->setPlaceholderText(spec && spec->defaultValue ? qt(*spec->defaultValue) : tr("Not set"));
    if (spec && listed) {
        presentChoices(*spec, value);
    } else if (spec && type == PropertyType::Interval) {
        presentInterval(*spec, value);
    }
}

void PropertyEditor::presentChoices(const PropertySpec& spec, const std::optional<std::string>& value)
{
    m_choices->clear();
    m_choices->setPlaceholderText(tr("Not set"));
    for (const std::string& choice :
         spec.type == PropertyType::Boolean ? std::vector<std::string>{"true", "false"} : spec.allowed) {
        m_choices->addItem(qt(choice), qt(choice));
    }
    if (value && m_choices->findData(qt(*value)) < 0) {
        m_choices->addItem(shown(*value), qt(*value));
    }
    m_choices->setCurrentIndex(value ? m_choices->findData(qt(*value)) : -1);
}

void PropertyEditor::presentInterval(const PropertySpec& spec, const std::optional<std::string>& value)
{
    const std::string text = value.value_or(spec.defaultValue.value_or(""));
    const std::vector<std::string_view> words = split(text, ' ');
    const int unit = words.size() == 3 && judgeValue(spec, text) == ValueVerdict::Portable
                         ? m_unit->findText(qt(words[2]), Qt::MatchStartsWith)
                         : -1;
    m_unit->setCurrentIndex(unit < 0 ? m_unit->findText("days") : unit);
    m_unit->setVisible(unit >= 0 || !value);
    if (unit >= 0) {
        m_text->setText(value ? qt(words[1]) : QString());
        m_text->setPlaceholderText(qt(words[1]));
    }
}

bool PropertyEditor::hasUnfinishedText() const
{
    return m_text->hasFocus() && m_text->isModified();
}

void PropertyEditor::commitText()
{
    m_text->setModified(false);
    const QString text = m_text->text();
    const bool isInterval = m_unit->isVisibleTo(this);
    if (isInterval && parseInteger<std::uint64_t>(text.trimmed().toStdString())) {
        emit chosen(QString("interval %1 %2").arg(text.trimmed(), m_unit->currentText()));
    } else if (!isInterval || !text.isEmpty()) {
        emit chosen(text);
    }
}

} // namespace tablewright
