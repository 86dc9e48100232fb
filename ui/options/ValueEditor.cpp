// SPDX-License-Identifier: MIT
#include "options/ValueEditor.h"

#include "common/Text.h"
#include "widgets/Strings.h"

#include <QCompleter>
#include <QLineEdit>

namespace tablewright {
namespace {

std::string typeHint(const KeySpec& spec)
{
    switch (spec.type) {
    case ValueType::Boolean:
        return "true or false";
    case ValueType::Unsigned:
        return "a whole number";
    case ValueType::Float:
        return "a number";
    case ValueType::Duration:
        return "a time with its unit";
    case ValueType::Url:
        return "a URL";
    case ValueType::Path:
        return "a path on the job's host";
    case ValueType::Base64:
        return "base64";
    case ValueType::Json:
        return "JSON";
    case ValueType::Choice:
        return "one of " + join(choicesOf(spec), ", ");
    default:
        return {};
    }
}

} // namespace

std::vector<std::string> choicesOf(const KeySpec& spec)
{
    std::vector<std::string> choices = spec.allowed;
    std::erase(choices, "");
    if (spec.type == ValueType::Boolean) {
        choices.insert(choices.begin(), {"true", "false"});
    }
    return choices;
}

void fitEditorToKey(QLineEdit* editor, const KeySpec* spec, bool blind)
{
    QStringList choices;
    for (const std::string& choice : spec ? choicesOf(*spec) : std::vector<std::string>()) {
        choices << qt(choice);
    }
    editor->setCompleter(choices.isEmpty() ? nullptr : new QCompleter(choices, editor));
    editor->setMaxLength(std::numeric_limits<int>::max());
    editor->setEchoMode(blind ? QLineEdit::Password : QLineEdit::Normal);
    editor->setPlaceholderText(blind ? "a new secret" : spec ? qt(typeHint(*spec)) : QString());
}

std::string describeValues(const KeySpec& spec)
{
    std::vector<std::string> sentences;
    if (const std::string hint = typeHint(spec); !hint.empty()) {
        sentences.push_back("Takes " + hint + '.');
    }
    if (spec.defaultValue && !spec.defaultValue->empty()) {
        sentences.push_back("The default is " + *spec.defaultValue + '.');
    }
    return join(sentences, " ");
}

} // namespace tablewright
