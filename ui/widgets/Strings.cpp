// SPDX-License-Identifier: MIT
#include "widgets/Strings.h"

#include "common/Text.h"

#include <QRegularExpression>

namespace tablewright {

QString qt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString shown(std::string_view text)
{
    // No cell or label has room for more, and laying out a 16 MiB value would stall the window.
    constexpr std::size_t longest = 4000;
    return qt(printable(text.substr(0, longest))) + (text.size() > longest ? "…" : "");
}

QString withoutFlags(QString message)
{
    static const QRegularExpression flag(R"( \(--[a-z][a-z -]*\))");
    return message.remove(flag);
}

QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString withoutMnemonic(QString text)
{
    return text.replace('&', "&&");
}

QString capitalised(QString text)
{
    return text.replace(0, 1, text.left(1).toUpper());
}

} // namespace tablewright
