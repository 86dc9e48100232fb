// SPDX-License-Identifier: MIT
#include "support/Test.h"

using namespace tablewright::test;

class ProgramTest : public QObject {
    Q_OBJECT

private slots:
    void listsCommandsAndGivesEachItsOwnHelp()
    {
        const Finished help = runTablewright({"--help"});
        QCOMPARE(help.status, 0);
        TW_CONTAINS(help.out, "\n  options ");
        TW_CONTAINS(runTablewright({"options", "--help"}).out, "Usage: tablewright options FILE [flags]");
        QCOMPARE(runTablewright({"help", "options"}).out, runTablewright({"options", "-h"}).out);
        QVERIFY(runTablewright({"--version"}).out.starts_with("tablewright 0."));
    }

    void suggestsTheNearestCommandOrFlag()
    {
        const Finished command = runTablewright({"optoins"});
        QCOMPARE(command.status, 2);
        QVERIFY(command.out.empty());
        TW_CONTAINS(command.err, "did you mean options?");
        TW_CONTAINS(runTablewright({"options", "a.json", "--selct=x"}).err, "did you mean --select?");
    }

    void bashCompletesCommandsFlagsAndTheirWords()
    {
        const std::string script = runTablewright({"completions", "bash"}).out + R"sh(
            try() { COMP_WORDS=(tablewright "$@"); COMP_CWORD=$#; _tablewright; echo "${COMPREPLY[*]}"; }
            try exp; try export --sto; try export --as ya)sh";
        QCOMPARE(runProgram("bash", {"-c", script}).out, std::string("export\n--store\nyaml\n"));
    }

    void theManualPageHasEachCommandsFlags()
    {
        const std::string page = runTablewright({"manual"}).out;
        TW_CONTAINS(page, ".SS export\n");
        TW_CONTAINS(page, "\\-\\-secrets inline|env");
    }

    void doesNotRepeatAStrayArgument()
    {
        const Finished run = runTablewright({"options", "a.json", "hunter2"});
        QCOMPARE(run.status, 2);
        TW_CONTAINS(run.err, "too many arguments");
        QVERIFY(run.err.find("hunter2") == std::string::npos);
    }
};

TW_TEST(ProgramTest)
#include "tst_program.moc"
