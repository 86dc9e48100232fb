// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Text.h"
#include "jobs/Documents.h"
#include "options/Maps.h"
#include "options/Reading.h"

#include <algorithm>

using namespace tablewright;
using namespace tablewright::test;
using namespace std::string_literals;

namespace {

/// Calls `visit` for each sample that one of the answer files lists.
void forEachAnswer(const char* file, const std::function<void(const std::string& path, const Node& answer)>& visit)
{
    const SourceText source(file, contentOf(dataPath("options/"s + file)));
    Tree tree(source);
    const Node& answers = parseJsonTree(source, tree);
    QVERIFY(answers.children.size() > 4);
    for (const Node* answer : answers.children) {
        visit(dataPath("options/" + answer->key), *answer);
    }
}

std::string listed(const Node& object)
{
    Map map;
    for (const Node* member : object.children) {
        map[member->key] = member->text;
    }
    return test::listed(map);
}

/// The map in a text, or why it is refused.
std::string readText(const std::string& name, const std::string& text, const Selection& selection = {})
{
    std::string map;
    const std::string error = errorOf([&] { map = test::listed(mapOf(*parseDocument(name, text, {selection}))); });
    return error + map;
}

std::string editText(const std::string& name, const std::string& text, const std::vector<KeyEdit>& edits)
{
    std::string bytes;
    const std::string error = errorOf([&] { bytes = Document::parse(name, text)->edited(edits)->bytes(); });
    return error + bytes;
}

std::string problemsIn(const std::string& name, const std::string& text)
{
    std::string messages;
    const DocumentPtr document = Document::parse(name, text);
    for (const Problem& problem : document->problems()) {
        messages += problem.message + '\n';
    }
    return messages;
}

std::string utf16(std::string_view ascii, bool little)
{
    std::string bytes;
    for (const char character : ascii) {
        bytes += little ? std::string{character, '\0'} : std::string{'\0', character};
    }
    return bytes;
}

std::string repeated(std::string_view part, int times)
{
    std::string text;
    while (times-- > 0) {
        text += part;
    }
    return text;
}

/// Each has nesting, comments or other things that an edit must get round.
constexpr std::pair<const char*, const char*> editableTexts[] = {
    {"a.json", "{\n  \"a\": \"1\", // one\n  \"base_1\": {\"a\": 2, \"b\": null},\n  \"a\": \"3\" /* x */\n}"},
    {"a.json", R"({"job":1,"storage_options":{"a":"1","base_2":{},"b":"2",}})"},
    {"a.yaml", "# é\nd: &d\n  a: x\nstorage_options:\n  <<: *d\n  base_1: &one\n    a: |\n      text\n    b: y # c\n"
               "  base_2:\n    <<: *one\n    b: z\nworkers: 2\n"},
    {"a.yaml", "a: 1\r\nbase_1: {a: 2, b: é}\r\nb:\r\n"},
    {"a.toml",
     "x = 1\n[storage_options] # é\na = 'é'\nbase_1.a = 1_0\nbase_2 = { a = \"é\", b = true }\n[other]\na = 1"},
    {"a.toml", "[storage_options.base_1]\na = \"\"\"\nx\"\"\"\nb = 2 # c\n"},
    {".env", "# c\nexport a='1'\nb = 2 # two\nbase_1.a=\na=\"x\ny\""},
    {".env", "export a=1 b='2'; c=3 # c\nexport base_1.a=x \\\n  base_1.b=y && export base_2.a=z\n"},
    {"a.yaml", "storage_options:\n  a: &a >- # c\n    x\n  base_1: # d\n    # e\n    b: &b y\nother: [*a, *b]\n"},
    {"a.properties", "! c\na:1\nb 2\\\n  3\nbase_1.a\n"},
    {"a.conf", "spark.master  local\nspark.sql.catalog.c  LanceCatalog\nspark.sql.catalog.c.storage.a   1\n"},
};

} // namespace

class DocumentsTest : public QObject {
    Q_OBJECT

private slots:
    void readsEverySampleWithOrWithoutItsName()
    {
        forEachAnswer("expected.json", [](const std::string& path, const Node& answer) {
            QCOMPARE(readText(path, contentOf(path)), listed(answer));
            QCOMPARE(readText("pasted", contentOf(path)), listed(answer));
        });
    }

    void asksInsteadOfGuessing()
    {
        forEachAnswer("expected-ambiguous.json", [](const std::string& path, const Node& answer) {
            QVERIFY_THROWS_EXCEPTION(ChoiceNeeded, loadDocument(path));
            for (const Node* choice : answer.member("choices")->children) {
                QCOMPARE(readText("pasted", contentOf(path), choice->key), listed(*choice));
            }
            TW_CONTAINS(readText(path, contentOf(path), "other"), "has no " + answer.member("choose")->text);
        });
    }

    void reportsEachProblemOnItsLine()
    {
        forEachAnswer("expected-problems.json", [](const std::string& path, const Node& answer) {
            for (const Node* expected : answer.member("problems")->children) {
                const int line = std::stoi(expected->member("line")->text);
                if (answer.textOf("loads") == "true") {
                    const DocumentPtr document = loadDocument(path);
                    QVERIFY2(std::ranges::count(document->problems(), line, &Problem::line) > 0, path.c_str());
                } else {
                    const std::string error = errorOf([&] { loadDocument(path); });
                    TW_CONTAINS(error, Origin({path, line}).text() + ": ");
                    QVERIFY(!contains(error, "fake-"));
                }
            }
        });
    }

    void readsTheTrapsOfEachForm()
    {
        const std::pair<const char*, const char*> cases[] = {
            // NOLINTNEXTLINE(modernize-raw-string-literal): moc takes comment marks in a raw string for comments
            {"/* a */ {\"a\": \"x/*y*/\", /* b */ \"b\": \"\\ud83d\\ude00\"}", "a=x/*y*/|b=😀"},
            {R"({"base_1": {"a": "1"}, "base_1": {"b": "2"}, "c": "1", "c": null})", "base_1.b=2"},
            {R"({"jobs": [{"storageOptions": {"a": ""}}]})", "a="},
            {"x: &x {a: 1, b: 1}\ny: &y {a: 2, c: 2}\nstorage_options:\n  <<: [*x, *y]\n  b: ~\n", "a=1|c=2"},
            {"---\na: >-\n  x\n  y\nb: |\n  z\nc: 'null'\n", "a=x y|b=z\n|c=null"},
            {"{region: eu, base_1: {region: us}}", "base_1.region=us|region=eu"},
            {"[log]\nlevel = \"x\"\n[storage_options]\nb = { c.d = 'e', n = 1_0 }\nf = 1.50\n",
             "b.c.d=e|b.n=10|f=1.50"},
            {"A=\"x\\ny\"\nB=#1\nC= # none\nD={\"k\": 1}\n", "A=x\ny|B=#1|C=|D={\"k\": 1}"},
            {"#!/bin/sh\nset -e\nexport A='it'\\''s' # c\nexport B=\"x\\ny\"\n", "A=it's|B=x\\ny"},
            {"! c\na.x = 1 # 2\nb:2\nc 3\nd\\ e=\\t\n", "a.x=1 # 2|b=2|c=3|d e=\t"},
            {"aws_region: eu\ntimeout=5s\n", "aws_region=eu|timeout=5s"},
            {"[profile p]\ns3 =\n  addressing_style = path\nregion = eu\n", "region=eu|s3.addressing_style=path"},
            {"DefaultEndpointsProtocol=https;AccountName=a;AccountKey=Yg==;EndpointSuffix=core.windows.net\n",
             "azure_storage_account_key=Yg==|azure_storage_account_name=a"},
            {"import lance\nds = lance.dataset(\"s3://b/t\", storage_options=dict(a='x' \"y\", b=r'\\n'))\n",
             "a=xy|b=\\n"},
            {R"({"a": True, "b": "\x41"})", "a=true|b=A"},
            {R"({"AccessKey": {"UserName": "u", "AccessKeyId": "a", "SecretAccessKey": "b"}})",
             "aws_access_key_id=a|aws_secret_access_key=b"},
            {"```yaml\na: 1\n```\n", "a=1"},
            {"a=caf\xE9\n", "a=café"},
        };
        for (const auto& [text, map] : cases) {
            QCOMPARE(readText("pasted", text), std::string(map));
        }
        QCOMPARE(readText("misnamed.json", "a: 1\n"), "a=1"s);
        QCOMPARE(readText("misnamed.yaml", "A=1\n"), "A=1"s);
    }

    void theExtensionOutvotesOneLine()
    {
        const std::string variables = "A=1\nSTORAGE_OPTIONS={\"b\": \"2\"}\n";
        QCOMPARE(readText("a.env", variables), "A=1|STORAGE_OPTIONS={\"b\": \"2\"}"s);
        QCOMPARE(readText("pasted", variables), readText("a.env", variables));
        QCOMPARE(readText("a.toml", "a = \"1\" # was storage_options = {\"a\": \"2\"}\n"), "a=1"s);
        QCOMPARE(readText("a.properties", "a=1\nb=2\nspark.hadoop.fs.c=3\n"), "a=1|b=2|spark.hadoop.fs.c=3"s);
        for (const char* name : {"a.yaml", "pasted"}) {
            QCOMPARE(readText(name, "s3://lake/t:\n  storage_options:\n    a: b\n"), "a=b"s);
            QCOMPARE(readText(name, "Job name: x\nstorage_options:\n  a: b\n"), "a=b"s);
            TW_CONTAINS(readText(name, "a:1\nbase_1:\n  a: 2\n"), ":2: invalid YAML");
        }
        TW_CONTAINS(readText("a.yaml", "a: 1\nb=2\nc: 3\n"), "invalid YAML");
        TW_CONTAINS(readText("a.env", "A=1\nSTORAGE_OPTIONS={\n\"b\": \"2\"\n}\n"), "a.env:3: ");
    }

    void aTextThatIsPlainlyAnotherFormIsReadAsThat()
    {
        for (const char* name : {"a.json", "a.yaml", "a.toml", "a.env", "a.sh", "a.properties", "a.ini"}) {
            QCOMPARE(readText(name, "{'a': 'b'}\n"), "a=b"s);
            QCOMPARE(readText(name, "import lance\nstorage_options = {'a': 'b'}\n"), "a=b"s);
            QCOMPARE(readText(name, "export A=b\n"), "A=b"s);
            QCOMPARE(readText(name, "storage_options:\n  a: b\n"), "a=b"s);
            QCOMPARE(readText(name, "[default]\na = b\n"), "a=b"s);
            QCOMPARE(readText(name, "AccountName=a;AccountKey=Yg==\n"),
                     "azure_storage_account_key=Yg==|azure_storage_account_name=a"s);
        }
    }

    /// Each expected map is what dash leaves after sourcing the text.
    void readsExportLinesAsAShellDoes()
    {
        const std::pair<const char*, const char*> cases[] = {
            {"export A=1 B=2\n", "A=1|B=2"},
            {"export A=1;\nexport B=\"2\"; export C=3 && export D=4 # c\n", "A=1|B=2|C=3|D=4"},
            {"export A=1 \\\n  B=2\\\n3\n", "A=1|B=23"},
            {"export A=a\\&b\\ c B=x'y z'\"w\"#\n", "A=a&b c|B=xy zw#"},
            {"export A= B=2\n", "A=|B=2"},
        };
        for (const auto& [text, map] : cases) {
            QCOMPARE(readText("a.env", text), std::string(map));
            QCOMPARE(problemsIn("a.env", text), ""s);
        }
        QCOMPARE(readText("a.sh", "A=1; B=2\nexport A B\nexport C=$(cat a b)\n"), "A=1|B=2|C=$(cat a b)"s);
        QCOMPARE(readText("a.env", "A=x;y z&w\n"), "A=x;y z&w"s);
    }

    void reportsWhatItPassesOver()
    {
        TW_CONTAINS(problemsIn("a.env", "export A=a&b\n"), "A needs quotes");
        TW_CONTAINS(problemsIn("a.env", "export A=a b\n"), "A needs quotes");
        TW_CONTAINS(problemsIn("a.env", "export A=a=1;b=2\n"), "A needs quotes");
        TW_CONTAINS(problemsIn("a.env", "export A\n"), "exported without a value");
        TW_CONTAINS(problemsIn("a.yaml", "storage_options:\n  a: b\naws_region: eu\n"), "aws_region stands beside");
        TW_CONTAINS(problemsIn("a.yaml", "a: true\n"), "a is not a string");
        TW_CONTAINS(problemsIn("a.yaml", "a: “b”\n"), "typographic quotes");
        TW_CONTAINS(problemsIn("a.env", "A=b\u200bc\n"), "invisible character");
        QCOMPARE(problemsIn("a.yaml", "a: 'true'\nb: 1.2.3\nc: l’équipe “café”\nd: 60s\n"), ""s);
    }

    void followsTheSectionsThatAProfileBuildsOn()
    {
        QCOMPARE(readText("a.ini", "[DEFAULT]\na = 1\nb = 1\n[storage_options]\nb = 2\n"), "a=1|b=2"s);
        QCOMPARE(readText("config", "[profile p]\nservices = s\n[services s]\ns3 =\n  endpoint_url = https://h\n"),
                 "endpoint_url=https://h"s);
    }

    void anEditKeepsTheOtherAssignmentsOfAShellsLine()
    {
        const std::string line = "export A=1 B=2; export C=3 # c\n";
        QCOMPARE(editText("a.sh", line, {KeyEdit::set("B", "x y")}), "export A=1 B='x y'; export C=3 # c\n"s);
        QCOMPARE(editText("a.sh", line, {KeyEdit::unset("A")}), "export B=2; export C=3 # c\n"s);
        QCOMPARE(editText("a.sh", line, {KeyEdit::unset("B")}), "export A=1; export C=3 # c\n"s);
        QCOMPARE(editText("a.sh", line, {KeyEdit::unset("C")}), "export A=1 B=2 # c\n"s);
        QCOMPARE(editText("a.sh", line, {KeyEdit::set("D", "4")}), line + "export D=4\n");
        TW_CONTAINS(editText("a.sh", line, {KeyEdit::set("base_1.a", "4")}), "is read by a shell");
    }

    void anEditKeepsCommentsAndTheOtherUsersOfAnAnchor()
    {
        const KeyEdit setA = KeyEdit::set("a", "2");
        QCOMPARE(editText("a.yaml", "a: >- # why\n  x\nb: y\n", {setA}), "a: \"2\" # why\nb: y\n"s);
        QCOMPARE(editText("a.yaml", "a: x\nm: # one\n  # two\n  b: y\n", {KeyEdit::unset("m.b")}),
                 "a: x\n# one\n  # two\n"s);
        QCOMPARE(editText("a.json", "{\n \"m\": {\n  \"b\": 1\n  // two\n },\n \"a\": 1\n}", {KeyEdit::unset("m.b")}),
                 "{\n  // two\n \"a\": 1\n}"s);
        QCOMPARE(editText("a.yaml", "storage_options:\n  a: &a x\nother: *a\n", {setA}),
                 "storage_options:\n  a: &a \"2\"\nother: \"x\"\n"s);
        TW_CONTAINS(editText("a.yaml", "storage_options: &o\n  a: x\nother: *o\n", {setA}),
                    "a.yaml:3: this line shares");
    }

    void aSectionThatIsNullTakesItsFirstKey()
    {
        const KeyEdit setA = KeyEdit::set("a", "2");
        QCOMPARE(editText("a.yaml", "j:\n  storage_options:\n    # a: 1\n", {setA}),
                 "j:\n  storage_options:\n    a: \"2\"\n    # a: 1\n"s);
        QCOMPARE(editText("a.json", "{\"storage_options\": null}", {setA}), "{\"storage_options\": {\"a\": \"2\"}}"s);
    }

    void keepsWindows1252()
    {
        QCOMPARE(editText("a.env", "# \x80 \x81\na=\xE9\n", {KeyEdit::set("a", "ü€")}), "# \x80 \x81\na='\xFC\x80'\n"s);
        TW_CONTAINS(editText("a.env", "a=\xE9\n", {KeyEdit::set("a", "日")}), "cannot hold the new text");
        TW_CONTAINS(readText("a.env", "\xFF\xFE" + utf16("a=1", true) + 'x'), "cut off or damaged");
    }

    void readsAndKeepsEveryEncodingAndLineEnd()
    {
        const std::function<std::string(std::string_view)> encodings[] = {
            [](std::string_view text) { return "\xEF\xBB\xBF" + replaceAll(text, "\n", "\r\n"); },
            [](std::string_view text) { return replaceAll(text, "\n", "\r"); },
            [](std::string_view text) { return "\xFF\xFE" + utf16(text, true); },
            [](std::string_view text) { return "\xFE\xFF" + utf16(text, false); },
            [](std::string_view text) { return utf16(text, true); },
            [](std::string_view text) { return utf16(text, false); },
        };
        for (const auto& encode : encodings) {
            QCOMPARE(readText("a", encode("a: 1\nb: 2")), "a=1|b=2"s);
            QCOMPARE(editText("a", encode("a: 1\nb: 2"), {KeyEdit::set("c", "3")}), encode("a: 1\nb: 2\nc: \"3\""));
        }
    }

    void refusesWhatIsBeyondALimitOrNoOptionFile()
    {
        std::string aliases = "l0: &l0 {a: x, b: x}\n";
        for (int level = 1; level < 40; ++level) {
            const std::string below = "*l" + std::to_string(level - 1);
            aliases += replaceAll("l#: &l# {a: " + below + ", b: " + below + "}\n", "#", std::to_string(level));
        }
        TW_CONTAINS(readText("a", aliases), "expand beyond the limit");
        TW_CONTAINS(readText("a", repeated("{\"a\":", 100'000)), "deeper than the limit of 64");
        TW_CONTAINS(readText("a", "a: " + repeated("[", 100'000)), "deeper than the limit of 64");
        TW_CONTAINS(readText("a.toml", repeated("a.", 100'000) + "b = 1"), "deeper than the limit of 64");
        TW_CONTAINS(readText("a.py", repeated("[", 1000) + repeated("]", 1000)), "deeper than the limit of 600");
        TW_CONTAINS(readText("a", std::string(maxOptionFileBytes + 1, ' ')), "larger than the limit");
        TW_CONTAINS(readText("a", "PK\x03\x04\xFF"), "binary");
        TW_CONTAINS(readText("a", "{“a”: 1}"), "typographic quotes");
        TW_CONTAINS(readText("a", "\x1B[1ma\x1B[0m=1"), "colour codes");
        TW_CONTAINS(readText("a", "Dear colleague\n"), "not an option file");
        TW_CONTAINS(readText("a", "storage_options = {}\nstorage_options['a'] = 'b'\nprint 'a'\n"),
                    "a:3: not Python 3");
        for (const char* text : {"a = hunter2\nb = 1", "a = \"hunter2", "a = 12hunter2", "a = \"x\" hunter2"}) {
            const std::string error = readText("a.toml", text);
            TW_CONTAINS(error, "a.toml:1: invalid TOML");
            QVERIFY2(!contains(error, "hunt") && !contains(error, "'h"), error.c_str());
        }
    }

    void editsOnlyTheirOwnSpan()
    {
        const KeyEdit addC = KeyEdit::set("c", "3");
        const KeyEdit dropB = KeyEdit::unset("b");
        QCOMPARE(editText("a.json", "{\n\t\"a\": 1 // one\n}\n", {addC}),
                 "{\n\t\"a\": 1, // one\n\t\"c\": \"3\"\n}\n"s);
        QCOMPARE(editText("a.json", "{\n \"b\": 0,\n \"a\": 1,\n \"b\": null\n}", {dropB}), "{\n \"a\": 1\n}"s);
        QCOMPARE(editText("a.json", R"({"b": 2, "a": 1})", {dropB, KeyEdit::set("a", "1")}), R"({"a": "1"})"s);
        QCOMPARE(editText("a.json", R"({"a": "1", "base_1": {"b": "2"}})", {KeyEdit::rename("base_1.b", "a")}),
                 R"({"a": "2"})"s);
        QCOMPARE(editText("a.yaml", "a: 1\nbase_1.a: 2\n", {addC}), "a: 1\nc: \"3\"\nbase_1.a: 2\n"s);
        QCOMPARE(editText("a.yaml", "storage_options:\n  b: 2\nn: 1\n", {dropB}), "storage_options: {}\nn: 1\n"s);
        QCOMPARE(editText("a.yaml", "x: &x\n  a: 1\ny:\n  <<: *x\n", {KeyEdit::set("y.a", "2")}),
                 "x: &x\n  a: 1\ny:\n  <<: *x\n  a: \"2\"\n"s);
        QCOMPARE(editText("a.toml", "t.a = 1 # one\n[u]\n", {KeyEdit::rename("t.a", "t.b"), addC}),
                 "c = \"3\"\nt.b = 1 # one\n[u]\n"s);
        QCOMPARE(editText("a", "```\na=1\n```", {addC}), "```\na=1\nc=3\n```"s);
        QCOMPARE(editText(".env", "export a=\"1\" # one", {addC}), "export a=\"1\" # one\nexport c=\"3\""s);
        QCOMPARE(editText("a", "spark.hadoop.fs.aa   1\n", {KeyEdit::set("fs.b", "2")}),
                 "spark.hadoop.fs.aa   1\nspark.hadoop.fs.b    2\n"s);
    }

    void aNewNameKeepsTheTextOrGetsTheFormThatItPromises()
    {
        const DocumentPtr pasted = Document::parse("pasted", "a: no # ours\n");
        QCOMPARE(pasted->renamed("a.yaml")->bytes(), pasted->bytes());
        QCOMPARE(pasted->renamed("a.json")->bytes(), "{\n  \"a\": \"no\"\n}\n"s);
        QCOMPARE(pasted->renamed("a.env")->bytes(), "a=no\n"s);
    }

    void anEditStaysInItsOwnSection()
    {
        const std::string text = "x:\n  storage_options: &x\n    a: 1\ny:\n  storage_options:\n    <<: *x\n";
        QCOMPARE(Document::parse("a", text, "y")->edited({KeyEdit::set("a", "2")})->bytes(), text + "    a: \"2\"\n");
        QVERIFY(!Document::parse("a", text, "x")->isEditable());
    }

    void refusesAnEditThatWouldNotReadBack()
    {
        TW_CONTAINS(editText(".env", "a=1\n", {KeyEdit::set("b=2\nc", "3")}), "nothing was changed");
        TW_CONTAINS(editText("a", "AccountName=a", {KeyEdit::set("b", "2")}), "not written back");
    }

    void anEditedDocumentLoadsAsTheIntendedMap()
    {
        QVERIFY(rc::check([] {
            const auto anyKey = [] {
                return *rc::gen::element<std::string>("", "base_1.", "base_2.") + *rc::gen::element('a', 'b', 'c');
            };
            for (const auto& [name, text] : editableTexts) {
                DocumentPtr document = Document::parse(name, text);
                Map wanted = mapOf(*document);
                for (int round = 0; round < 3; ++round) {
                    std::vector<KeyEdit> edits;
                    for (int left = *rc::gen::element(1, 2, 6); left > 0; --left) {
                        const std::string key = anyKey();
                        const int kind = *rc::gen::element(0, 1, 2);
                        auto old = wanted.extract(key);
                        if (kind == 0) {
                            edits.push_back(KeyEdit::set(key, wanted[key] = awkwardText()));
                        } else if (kind == 1 || !old) {
                            edits.push_back(KeyEdit::unset(key));
                        } else {
                            edits.push_back(KeyEdit::rename(key, anyKey()));
                            wanted[edits.back().text] = old.mapped();
                        }
                    }
                    const std::string error = errorOf([&] { document = document->edited(edits); });
                    if (!error.empty()) {
                        RC_FAIL(error + '\n' + document->bytes() + "\nwanted " + test::listed(wanted));
                    }
                    RC_ASSERT(readText(name, document->bytes()) == test::listed(wanted));
                }
            }
        }));
    }
};

TW_TEST(DocumentsTest)
#include "tst_documents.moc"
