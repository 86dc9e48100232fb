// SPDX-License-Identifier: MIT
// Each rule fires on one case, and keeps quiet once the case is changed as little as "quiet" says.
#include "common/Text.h"
#include "resolve/Cases.h"
#include "rules/Check.h"
#include "rules/EstateRules.h"

#include <set>

using namespace tablewright;
using namespace tablewright::test;

namespace {

bool ruleFiresOn(const nlohmann::json& item)
{
    const std::vector<Finding> findings = check(Resolution(inputsOfCase(item)), caseClock);
    return std::ranges::count(findings, item["rule"].get<std::string>(), &Finding::rule) > 0;
}

} // namespace

class RulePairsTest : public QObject {
    Q_OBJECT

private slots:
    void firesAndKeepsQuiet_data()
    {
        QTest::addColumn<QString>("text");
        int row = 0;
        for (const auto& item : casesIn("rule-pairs.json")) {
            QTest::addRow("%s, line %d", item["rule"].get<std::string>().c_str(), ++row + 1)
                << QString::fromStdString(item.dump());
        }
    }

    void firesAndKeepsQuiet()
    {
        QFETCH(QString, text);
        auto item = nlohmann::json::parse(text.toStdString());
        QVERIFY(ruleFiresOn(item));
        item.merge_patch(nlohmann::json(item["quiet"]));
        QVERIFY(!ruleFiresOn(item));
    }

    void coversEveryRule()
    {
        std::set<std::string> missing;
        for (const Rule& rule : allRules()) {
            if (rule.trait != "hadoop") { // Their pairs are in tst_spark.cpp.
                missing.emplace(rule.id);
            }
        }
        for (const auto& item : casesIn("rule-pairs.json")) {
            missing.erase(item["rule"].get<std::string>());
        }
        for (const Rule& rule : estateRules()) { // They need tables on disk, so their pairs are in tests/estate.
            missing.erase(std::string(rule.id));
        }
        QCOMPARE(join({missing.begin(), missing.end()}, " "), std::string());
    }
};

TW_TEST(RulePairsTest)
#include "tst_pairs.moc"
