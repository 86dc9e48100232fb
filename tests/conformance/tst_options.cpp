// SPDX-License-Identifier: MIT
// Holds the resolver and the rules to what real libraries did with option maps; options.py made the records.
#include "common/Text.h"
#include "resolve/Cases.h"
#include "rules/Check.h"

#include <fmt/core.h>

#include <QDir>

#include <span>

using namespace tablewright;
using namespace tablewright::test;
using nlohmann::json;

namespace {

/// What a request was seen with, in the order of recorder.py's Seen.
enum SeenPart { Port, Kind, Identity, Signer, Region, Token };

constexpr int emulatorPort = 10000;

Inputs inputsOfRecord(const json& header, const json& record, const std::string& engine)
{
    json item{{"uri", record["uri"]}, {"engine", engine}, {"options", record["options"]}};
    for (const char* part : {"env", "bindings", "vended"}) {
        if (record.contains(part)) {
            item[part] = record[part];
        }
    }
    if (record["from"] == "bases") {
        for (const auto& [id, path] : header["bases"].items()) {
            item["bases"].push_back({{"id", std::stoi(id)}, {"path", path}});
        }
    }
    return inputsOfCase(item);
}

bool signsWith(const Connection& connection, const std::string& text)
{
    return std::ranges::any_of(connection.credentialParts,
                               [&text](const Assignment* part) { return contains(part->value.reveal(), text); });
}

/// The first thing that a request had otherwise than predicted; empty if there is none.
std::string wrongPart(const Connection& said, const json& sent)
{
    const std::string kind(said.credential ? credentialName(*said.credential) : "");
    const std::string port = said.host.substr(said.host.rfind(':') + 1);
    for (const auto& [part, ours] : {std::pair{Kind, kind},
                                     {Identity, said.identity.value_or("")},
                                     {Region, said.region.value_or("")},
                                     {Port, port}}) {
        const std::string theirs = sent[part].is_string() ? sent[part].get<std::string>() : sent[part].dump();
        if (!sent[part].is_null() && theirs != ours) {
            return fmt::format("said \"{}\" but sent \"{}\"", ours, theirs);
        }
    }
    // The recorder's secrets end in the name of their owner: fake-secret-a for key-a.
    if (kind == "key-pair" && !sent[Signer].is_null() &&
        !signsWith(said, "secret" + sent[Signer].get<std::string>().substr(3))) {
        return "signed with another secret";
    }
    return sent[Token].is_null() || signsWith(said, sent[Token]) ? "" : "sent another token";
}

/// One run shows one order of the environment, where a job that is started otherwise may have the other.
bool variablesRaceIn(const ResolvedStore& store)
{
    return std::ranges::any_of(store.settings, [](const Setting& setting) {
        return setting.isUndetermined() && setting.closest().source == Source::Environment;
    });
}

std::string disagreementOn(const ResolvedStore& store, const json& opens, Severity worst)
{
    const Connection& said = store.connection;
    if (opens.size() > 1 || variablesRaceIn(store)) {
        return worst == Severity::Error ? "" : "varies between opens, and no error says so";
    }
    const json& sent = opens.front();
    if (sent.is_null()) {
        // The recorder stands in for neither the host's identity nor a server beyond loopback.
        const bool isOutOfSight = said.credential == Credential::Ambient || !said.host.starts_with("127.0.0.1:");
        return worst == Severity::Error || (isOutOfSight && !said.host.empty()) ? ""
                                                                                : "is refused, and no error says so";
    }
    if (sent[Kind] == "unparsed" ||
        (sent[Signer].is_null() && !sent[Identity].is_null() && sent[Port] != emulatorPort)) {
        return worst >= Severity::Warning ? "" : "signs with a damaged credential, and no warning says so";
    }
    return wrongPart(said, sent);
}

/// Empty where tablewright agrees with the record.
std::string disagreementWith(const json& header, const json& line, const std::string& engine)
{
    json record = header["working"][line["from"].get<std::string>()];
    const bool isUsuallyOpened = !record.contains("refusal");
    record.merge_patch(line);
    const Resolution resolution(inputsOfRecord(header, record, engine));
    std::vector<Finding> findings = check(resolution, caseClock);
    const Severity worst = findings.empty() ? Severity::Note : findings.front().severity;
    for (const auto& [store, opens] : record["sent"].items()) {
        if (std::string wrong = disagreementOn(*resolution.store(*StoreId::parse(store)), opens, worst);
            !wrong.empty()) {
            return fmt::format("store {} {}", store, wrong);
        }
    }
    // These are about what the record cannot show: a commit, or what a value that goes unused was meant for.
    const std::string variables = record.value("env", json()).dump();
    const auto isBeyondTheRecord = [&](const Finding& finding) {
        return finding.rule == "conditional-put" || finding.rule == "alias-order" ||
               (finding.rule == "env-alias-race" && std::ranges::any_of(resolution.stores(), variablesRaceIn)) ||
               (finding.rule == "inherited-credential" && contains(variables, "ACCOUNT_NAME")) ||
               (finding.rule == "split-credential" && contains(variables, "SECRET_ACCESS_KEY"));
    };
    std::erase_if(findings, isBeyondTheRecord);
    const bool isAsUsual = isUsuallyOpened && !line.contains("sent") &&
                           (record["from"] != "bases" || resolution.reader().has("scoped-keys"));
    const bool alarms = !findings.empty() && findings.front().severity == Severity::Error;
    return isAsUsual && alarms
               ? "every store does as with the working map, but " + findings.front().rule + " is an error"
               : "";
}

} // namespace

class OptionConformanceTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheRecord_data()
    {
        QTest::addColumn<QString>("path");
        // Another folder can hold records of fresh seeds, which need not be kept.
        const QDir folder(
            qEnvironmentVariable("TW_OPTION_RECORDS", QString::fromStdString(dataPath("conformance/options"))));
        for (const QFileInfo& file : folder.entryInfoList({"*.jsonl"})) {
            QTest::newRow(qPrintable(file.completeBaseName())) << file.filePath();
        }
    }

    void agreesWithTheRecord()
    {
        QFETCH(QString, path);
        std::string engine = QTest::currentDataTag();
        engine[engine.rfind('-')] = '@';
        const std::string text = contentOf(path.toStdString());
        const std::vector<std::string_view> lines = split(trimmed(text), '\n');
        QVERIFY(lines.size() > 1);
        const json header = json::parse(lines.front());
        std::size_t disagreements = 0;
        for (const std::string_view line : std::span(lines).subspan(1)) {
            if (const std::string wrong = disagreementWith(header, json::parse(line), engine); !wrong.empty()) {
                qWarning("%s: %s", wrong.c_str(), std::string(line).c_str());
                ++disagreements;
            }
        }
        QCOMPARE(disagreements, 0U);
    }
};

TW_TEST(OptionConformanceTest)
#include "tst_options.moc"
