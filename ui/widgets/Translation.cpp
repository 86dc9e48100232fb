// SPDX-License-Identifier: MIT
#include "widgets/Translation.h"

#include "common/Text.h"
#include "widgets/Strings.h"

#include <QCoreApplication>
#include <QLocale>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTranslator>

#include <algorithm>
#include <limits>

namespace tablewright {
namespace {

/// Qt leaves the plurals of the source language to a translator. This one takes them from the text itself, so no
/// catalogue has to be kept in step with the code.
class EnglishPlurals : public QTranslator {
public:
    using QTranslator::QTranslator;

    bool isEmpty() const override { return false; }

    QString translate(const char* /*context*/, const char* source, const char* /*disambiguation*/,
                      int count) const override
    {
        if (count < 0) {
            return {};
        }
        static const QRegularExpression forms(R"(\(([^()|]*)\|([^()|]*)\))");
        return QString::fromUtf8(source)
            .replace("(s)", count == 1 ? "" : "s")
            .replace(forms, count == 1 ? "\\1" : "\\2")
            .replace("%n", qt(groupDigits(count)));
    }
};

} // namespace

void installTranslators()
{
    // The one that is installed last is asked first.
    QCoreApplication::installTranslator(new EnglishPlurals(QCoreApplication::instance()));
    auto* language = new QTranslator(QCoreApplication::instance());
    for (const QString& folder : QStandardPaths::locateAll(
             QStandardPaths::GenericDataLocation, "tablewright/translations", QStandardPaths::LocateDirectory)) {
        if (language->load(QLocale(), "tablewright", "_", folder)) {
            QCoreApplication::installTranslator(language);
            return;
        }
    }
}

int asCount(std::uint64_t count)
{
    return static_cast<int>(std::min<std::uint64_t>(count, std::numeric_limits<int>::max()));
}

} // namespace tablewright
