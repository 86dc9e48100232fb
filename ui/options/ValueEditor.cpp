// SPDX-License-Identifier: MIT
#include "options/ValueEditor.h"

#include "common/Text.h"
#include "widgets/Strings.h"

#include <QCompleter>
#include <QLineEdit>

namespace tablewright {
namespace {

QString typeHint(const KeySpec& spec)
{
    switch (spec.type) {
    case ValueType::Boolean:
        return QObject::tr("true or false");
    case ValueType::Unsigned:
        return QObject::tr("a whole number");
    case ValueType::Float:
        return QObject::tr("a number");
    case ValueType::Duration:
        return QObject::tr("a time with its unit");
    case ValueType::Url:
        return QObject::tr("a URL");
    case ValueType::Path:
        return QObject::tr("a path on the job's host");
    case ValueType::Base64:
        return "base64";
    case ValueType::Json:
        return "JSON";
    case ValueType::Choice:
        return QObject::tr("one of %1").arg(qt(join(choicesOf(spec), ", ")));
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
    editor->setPlaceholderText(blind ? QObject::tr("a new secret") : spec ? typeHint(*spec) : QString());
}

QString describeValues(const KeySpec& spec)
{
    QStringList sentences;
    if (const QString hint = typeHint(spec); !hint.isEmpty()) {
        sentences << QObject::tr("Takes %1.").arg(hint);
    }
    if (spec.defaultValue && !spec.defaultValue->empty()) {
        sentences << QObject::tr("The default is %1.").arg(qt(*spec.defaultValue));
    }
    return sentences.join(' ');
}

} // namespace tablewright
