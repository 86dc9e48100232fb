// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "resolve/Cases.h"
#include "rules/Check.h"
#include "rules/Rule.h"
#include "rules/SecretReach.h"

#include <fmt/core.h>

#include <set>

using namespace tablewright;
using namespace tablewright::test;

namespace {

std::vector<Finding> findingsOf(const Inputs& inputs)
{
    return check(Resolution(inputs), caseClock);
}

/// "error alias-collision, note no-effect".
std::string briefOf(const std::vector<Finding>& findings)
{
    std::vector<std::string> parts;
    parts.reserve(findings.size());
    for (const Finding& finding : findings) {
        parts.push_back(fmt::format("{} {}", severityName(finding.severity), finding.rule));
    }
    return join(parts, ", ");
}

int rankOf(std::string_view severity)
{
    return severity == "error" ? 3 : severity == "warning" ? 2 : severity == "note" ? 1 : 0;
}

int worstOf(const std::vector<Finding>& findings)
{
    return findings.empty() ? 0 : rankOf(severityName(findings.front().severity));
}

nlohmann::json flatJson(const Inputs& inputs)
{
    const Resolution resolution(inputs);
    auto map = nlohmann::json::object();
    for (const Assignment* key : resolution.flatMap()) {
        map[key->key] = key->value.reveal();
    }
    return map;
}

/// What a store is sure to get.
std::map<std::string, std::string> definiteSettings(const ResolvedStore& store)
{
    std::map<std::string, std::string> values;
    for (const Setting& setting : store.settings) {
        if (setting.isInForce() && !setting.chosen->value.empty()) {
            values[std::string(setting.name)] = setting.chosen->value.reveal();
        }
    }
    return values;
}

} // namespace

class OptionRulesTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheSameAmongManyStoresAsAmongFew()
    {
        const auto among = [](std::size_t bases) {
            Inputs inputs = tableAt("s3://lake/t", std::vector<std::string>(bases, "s3://hot/t"));
            inputs.layers = {layerOfMap("a.json", {{"aws_region", "eu-west-1"},
                                                   {"base_1.region", "us-east-1"},
                                                   {"base_2.timeout", "soon"},
                                                   {"base_3.timeuot", "5s"},
                                                   {scopedKey(bases, "aws_endpoint"), "http://e.test"}})};
            return briefOf(findingsOf(inputs));
        };
        QCOMPARE(among(4), "error alias-collision, error invalid-value, error http-not-allowed, warning unknown-key");
        QCOMPARE(among(manyStores + 1), among(4));
    }

    void flagsWhatFailedWithRealLance()
    {
        for (const auto& item : casesIn("lance-options.json")) {
            const std::vector<Finding> findings = findingsOf(inputsOfCase(item));
            const std::string least = item["check"];
            QVERIFY2(least == "no-error" ? worstOf(findings) < 3 : worstOf(findings) >= rankOf(least),
                     (item["id"].dump() + briefOf(findings)).c_str());
        }
    }

    void flagsWhatPeopleReported()
    {
        for (const auto& item : casesIn("reports.json")) {
            std::vector<Finding> findings = findingsOf(inputsOfCase(item));
            const std::string what = item["id"].dump() + briefOf(findings);
            const int wanted = rankOf(item["severity"].get<std::string>());
            QVERIFY2(wanted == 0 ? worstOf(findings) < 2 : worstOf(findings) == wanted, what.c_str());
            std::erase_if(findings, [&item](const Finding& finding) {
                return !contains(toLower(join(finding.keys, " ") + finding.message), toLower(item.value("key", "")));
            });
            QVERIFY2(wanted == 0 || worstOf(findings) == wanted, what.c_str());
        }
    }

    void givesExactlyTheExpectedFindingsAndFixes()
    {
        std::string wrong;
        for (const auto& item : casesIn("rules.json")) {
            const Inputs inputs = inputsOfCase(item);
            if (const std::string got = briefOf(findingsOf(inputs)); got != item["findings"].get<std::string>()) {
                wrong += item["id"].dump() + " gave " + got + '\n';
            }
            if (const auto fixed = flatJson(repair(inputs, caseClock, Spelling::Keep).inputs);
                fixed != item.value("fixed", flatJson(inputs))) {
                wrong += item["id"].dump() + " became " + fixed.dump() + '\n';
            }
        }
        QVERIFY2(wrong.empty(), wrong.c_str());
    }

    void keepsEachRuleWithinItsStatedSeveritiesAndShowsNoSecret()
    {
        std::set<std::string_view> ids;
        for (const Rule& rule : allRules()) {
            QVERIFY2(ids.insert(rule.id).second, "two rules share an id");
        }
        for (const char* file : {"lance-options.json", "reports.json", "rules.json", "rule-pairs.json"}) {
            for (const auto& item : casesIn(file)) {
                for (const Finding& finding : findingsOf(inputsOfCase(item))) {
                    TW_CONTAINS(findRule(finding.rule)->severities, severityName(finding.severity));
                    const std::string text =
                        finding.title + finding.message + (finding.fix ? finding.fix->description : "");
                    QVERIFY2(!contains(text, "fake-secret") && !contains(text, "test-secret"), text.c_str());
                }
            }
        }
    }

    void keepsTheManualInStep()
    {
        const std::string manual = contentOf(sourcePath("docs/rules.md"));
        std::string table = "|---|---|---|\n";
        for (const Rule& rule : allRules()) {
            table += fmt::format("| `{}` | {} | {} |\n", rule.id, rule.severities, rule.description);
        }
        QVERIFY2(manual.ends_with(table), "end docs/rules.md with the output of `tablewright rules --markdown`");
    }

    void foldsOneMistakeInManyBasesButWaivesOnlyTheNamedKey()
    {
        Inputs inputs = tableAt("s3://lake/t", std::vector<std::string>(40, "s3://hot/t"));
        Pairs pairs{{"aws_region", "shared"}};
        for (BaseId id = 1; id <= 40; ++id) {
            pairs.emplace_back(scopedKey(id, "region"), "own");
        }
        inputs.layers = {layerOfMap("a.json", pairs)};
        inputs.waivers = {{"alias-collision", "base_7.region", "retired"}};
        const std::vector<Finding> findings = findingsOf(inputs);
        QCOMPARE(findings.size(), 2U);
        QCOMPARE(findings[0].stores.size(), 39U);
        QCOMPARE(countFindings(findings, Severity::Error), 1U);
        QVERIFY(findings[1].waived == "retired");
        const std::vector<Finding> left = findingsOf(repair(inputs, caseClock, Spelling::Keep).inputs);
        QVERIFY(left.size() == 1 && left.front().waived);
    }

    void fixesChangeOnlyWhatTheySay()
    {
        QVERIFY(rc::check("a fix leaves alone what is definite in the stores that its finding does not name", [] {
            const Resolution before(drawInputs());
            for (const Finding& finding : check(before, caseClock)) {
                if (!finding.fix) {
                    continue;
                }
                RC_LOG() << flatJson(before.inputs()) << before.inputs().environment->document->bytes()
                         << finding.fix->description << '\n';
                const Resolution after(applyChange(before.inputs(), finding.fix->change));
                for (const ResolvedStore& store : before.stores()) {
                    const auto was = definiteSettings(store);
                    const bool isNamed = std::ranges::count(finding.stores, store.id) > 0;
                    RC_ASSERT(isNamed || std::ranges::includes(definiteSettings(*after.store(store.id)), was));
                }
            }
        }));
        QVERIFY(rc::check("repair leaves no fix undone, and canonical spelling changes no setting", [] {
            const Inputs inputs = drawInputs();
            RC_LOG() << flatJson(inputs) << inputs.environment->document->bytes();
            const Resolution kept(repair(inputs, caseClock, Spelling::Keep).inputs);
            RC_ASSERT(repair(kept.inputs(), caseClock, Spelling::Keep).steps == std::vector<std::string>{});
            const Resolution canonical(repair(inputs, caseClock, Spelling::Canonical).inputs);
            for (const ResolvedStore& store : kept.stores()) {
                RC_ASSERT(definiteSettings(store) == definiteSettings(*canonical.store(store.id)));
            }
        }));
    }

    void spellsCanonicallyWhereThatIsSafe()
    {
        Inputs inputs = tableAt("s3://lake/t", {"s3://hot/t", "gs://ml/t"});
        inputs.layers = {layerOfMap("a.json", {{"REGION", "a"}, {"base_1.REGION", "b"}, {"aws_timeout", "5s"}})};
        const nlohmann::json expected{{"aws_region", "a"}, {"base_1.aws_region", "b"}, {"aws_timeout", "5s"}};
        QCOMPARE(flatJson(repair(inputs, caseClock, Spelling::Canonical).inputs).dump(), expected.dump());
        inputs.layers.front().path.clear();
        QVERIFY(repair(inputs, caseClock, Spelling::Canonical, Reach::FilesOnly).steps.empty());
    }

    void tracesEachSecretToItsHosts()
    {
        Inputs inputs = tableAt("s3://lake/t", {"s3://hot/t", "abfss://c@a.dfs.core.windows.net/t"});
        inputs.layers = {layerOfMap("a.json", {{"access_key_id", "id"},
                                               {"secret_access_key", "one"},
                                               {"base_1.aws_endpoint", "https://other.example.test"},
                                               {"base_2.client_id", "id"},
                                               {"base_2.tenant_id", "t"},
                                               {"base_2.client_secret", "two"},
                                               {"base_2.proxy_url", "http://u:three@proxy:3128"},
                                               {"base_9.token", "four"}})};
        const Resolution resolution(inputs);
        std::vector<std::string> lines;
        for (const SecretReach& reach : secretReach(resolution)) {
            lines.emplace_back(reach.assignments.front()->name);
            for (const Destination& destination : reach.destinations) {
                lines.back() += ' ' + destination.host + (destination.unintended ? "!" : "");
            }
        }
        QCOMPARE(join(lines, "|"), std::string("secret_access_key s3.amazonaws.com other.example.test!|"
                                               "client_secret login.microsoftonline.com|proxy_url proxy:3128|token"));
        const std::vector<MisdirectedSecret> misdirected = misdirectedSecrets(resolution);
        QVERIFY(misdirected.size() == 1 && misdirected.front().store == StoreId{1});
    }
};

TW_TEST(OptionRulesTest)
#include "tst_options.moc"
