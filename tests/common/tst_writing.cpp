// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Writing.h"

#include <QDir>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

using namespace tablewright;
using namespace tablewright::test;
using namespace std::string_literals;

namespace {

struct stat statusOf(const std::string& path)
{
    struct stat status {};
    stat(path.c_str(), &status);
    return status;
}

std::string attributeOf(const std::string& path, const char* name)
{
    std::string value(256, '\0');
    value.resize(std::max<ssize_t>(getxattr(path.c_str(), name, value.data(), value.size()), 0));
    return value;
}

QStringList namesIn(const Scratch& folder)
{
    return QDir(folder.path().c_str()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

} // namespace

class WritingTest : public QObject {
    Q_OBJECT

private slots:
    void keepsTheOwnerAndThePermissions()
    {
        if (geteuid() != 0) {
            QSKIP("only root can give a file away");
        }
        const Scratch folder;
        const std::string file = folder.write("a.env", "old");
        QVERIFY(chown(file.c_str(), 1234, 4321) == 0 && chmod(file.c_str(), 0640) == 0);
        writeFile(file, "new");
        QCOMPARE(contentOf(file), "new"s);
        QCOMPARE(statusOf(file).st_uid, 1234U);
        QCOMPARE(statusOf(file).st_gid, 4321U);
        QCOMPARE(statusOf(file).st_mode & ALLPERMS, 0640U);
    }

    void keepsTheAclAndExtendedAttributes()
    {
        const Scratch folder;
        const std::string file = folder.write("a.env", "old");
        // The kernel's form of user::rw-, user:1234:r--, group::---, mask::r--, other::---.
        const std::array<std::uint32_t, 11> acl{2, 0x60001, ~0U, 0x40002, 1234, 0x4, ~0U, 0x40010, ~0U, 0x20, ~0U};
        if (setxattr(file.c_str(), "system.posix_acl_access", acl.data(), sizeof acl, 0) != 0 ||
            setxattr(file.c_str(), "user.team", "search", 6, 0) != 0) {
            QSKIP("this file system has no ACLs or no extended attributes");
        }
        const std::string before = attributeOf(file, "system.posix_acl_access");
        writeFile(file, "new");
        QCOMPARE(before.size(), sizeof acl);
        QCOMPARE(attributeOf(file, "system.posix_acl_access"), before);
        QCOMPARE(attributeOf(file, "user.team"), "search"s);
    }

    void keepsHardAndSymbolicLinks()
    {
        const Scratch folder;
        const std::string file = folder.write("a.env", "a longer old text");
        std::filesystem::create_hard_link(file, folder.path("hard.env"));
        std::filesystem::create_symlink("a.env", folder.path("soft.env"));
        writeFile(folder.path("soft.env"), "new");
        QCOMPARE(contentOf(folder.path("hard.env")), "new"s);
        QVERIFY(std::filesystem::is_symlink(folder.path("soft.env")));
        QCOMPARE(namesIn(folder), QStringList({"a.env", "hard.env", "soft.env"}));
    }

    void aSecretIsForItsOwnerAloneAlsoInAnExistingFile()
    {
        const Scratch folder;
        for (const std::string& file : {folder.write("old.env", "old"), folder.path("new.env")}) {
            writeFile(file, "secret", Access::OwnerOnly);
            QCOMPARE(statusOf(file).st_mode & ALLPERMS, 0600U);
        }
    }

    void refusesEveryPlaceInATable()
    {
        const Scratch folder;
        const std::string commit = folder.write("orders/_delta_log/00000000000000000000.json", "{}");
        const std::string tag = folder.write("events/_refs/tags/q3.json", "{}");
        const std::string kept = folder.write("events/options.json", "{}");
        folder.write("events/_versions/1.manifest", "");
        std::filesystem::create_symlink(commit, folder.path("link.json"));
        for (const std::string& path : {commit, tag, kept, folder.path("link.json"), folder.path("orders/new.json"),
                                        folder.path("events/data/a.json"), folder.path("base/a.lance")}) {
            TW_CONTAINS(errorOf([&] { writeFile(path, "new"); }), "never writes to a table");
        }
        TW_CONTAINS(errorOf([&] { writeFiles({{.path = tag, .bytes = "new", .basedOn = "{}"}}); }), "never writes");
        TW_CONTAINS(errorOf([&] { refuseTableFolder(folder.path("orders/shots")); }), "never writes to a table");
        QCOMPARE(contentOf(commit) + contentOf(tag), "{}{}"s);
        writeFiles({{.path = kept, .bytes = "edited", .basedOn = "{}"}});
        QCOMPARE(contentOf(kept), "edited"s);
    }

    void refusesAnInputUnderAnyName()
    {
        const Scratch folder;
        const std::string input = folder.write("a.json", "old");
        std::filesystem::create_hard_link(input, folder.path("b.json"));
        TW_CONTAINS(errorOf([&] { writeFiles({{folder.path("b.json"), "new"}}, {input}); }), "one of the inputs");
        QCOMPARE(contentOf(input), "old"s);
    }

    void writesAllFilesOrNone()
    {
        const Scratch folder;
        const std::string first = folder.write("a.env", "a");
        const std::string second = folder.write("b.env", "changed");
        const FileWrite edit{.path = first, .bytes = "new", .basedOn = "a"};
        QVERIFY_THROWS_EXCEPTION(ChangedOnDisk, writeFiles({edit, {.path = second, .bytes = "new", .basedOn = "b"}}));
        TW_CONTAINS(errorOf([&] { writeFiles({edit, {folder.path("no/c.env"), "new"}}); }), "c.env: cannot be written");
        QCOMPARE(contentOf(first), "a"s);
        QCOMPARE(namesIn(folder), QStringList({"a.env", "b.env"}));
        writeFiles({edit, {second, "newer"}});
        QCOMPARE(contentOf(first) + contentOf(second), "newnewer"s);
    }
};

TW_TEST(WritingTest)
#include "tst_writing.moc"
