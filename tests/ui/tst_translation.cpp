// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include <QCoreApplication>
#include <QTranslator>

#include <string_view>

using namespace tablewright;
using namespace tablewright::test;

/// Knows one text, in a language with three plural forms.
class PolishErrors : public QTranslator {
public:
    bool isEmpty() const override { return false; }

    QString translate(const char* /*context*/, const char* source, const char* /*disambiguation*/,
                      int count) const override
    {
        if (std::string_view(source) != "%n error(s)") {
            return {};
        }
        return count == 1 ? "%n błąd" : count < 5 ? "%n błędy" : "%n błędów";
    }
};

class TestTranslation : public QObject {
    Q_OBJECT

private slots:
    void englishPluralsFollowTheCount()
    {
        const auto say = [](int count) {
            return QCoreApplication::translate("test", "%n file(s) (goes|go) to %1 (now)", nullptr, count);
        };
        QCOMPARE(say(0), "0 files go to %1 (now)");
        QCOMPARE(say(1), "1 file goes to %1 (now)");
        QCOMPARE(say(12'000), "12,000 files go to %1 (now)");
        QCOMPARE(QCoreApplication::translate("test", "no count(s)"), "no count(s)");
    }

    void aTranslationReachesCountedNounsAndEnglishFillsItsGaps()
    {
        PolishErrors polish;
        QCoreApplication::installTranslator(&polish);
        const Desk desk({"--demo", "conflicts"});
        QCOMPARE(desk.text("verdict"), "3 błędy, 2 warnings, 1 note");
    }
};

TW_TEST(TestTranslation)
#include "tst_translation.moc"
