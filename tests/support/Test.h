// SPDX-License-Identifier: MIT
#pragma once

#include <QObject>
#include <QTemporaryDir>
#include <QTest>

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace QTest {
template <>
inline char* toString(const std::string& text)
{
    return qstrdup(text.c_str());
}
} // namespace QTest

namespace tablewright::test {

/// An absolute path, from one relative to the project's root.
std::string sourcePath(std::string_view relative);
/// An absolute path, from one relative to tests/data.
std::string dataPath(std::string_view relative);
std::string contentOf(const std::string& path);
/// The message of the Error that `work` throws, or "" if it throws none.
std::string errorOf(const std::function<void()>& work);

/// Empty if `text` holds `part`; otherwise it logs the text and returns a complaint.
std::string unlessItHolds(std::string_view text, std::string_view part);

/// A folder that lasts as long as the test that made it.
class Scratch {
public:
    std::string path(std::string_view name = {}) const;
    /// Makes the folders on the way, and returns the file's path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    QTemporaryDir m_folder;
};

struct Finished {
    int status = -1; ///< -1 if the program crashed or did not start.
    std::string out;
    std::string err;
};

struct Launch {
    std::string folder;
    std::string input;
    std::map<std::string, std::string> environment; ///< Added to PATH and the sanitizers' settings.
};

Finished runProgram(const std::string& program, const std::vector<std::string>& arguments, const Launch& launch = {});
/// The built command line; a test that calls it makes its target depend on `tablewright`.
Finished runTablewright(const std::vector<std::string>& arguments, const Launch& launch = {});
std::string binaryPath(std::string_view relative);

/// Lets main() run the class of tst_TOPIC.cpp when it is given TOPIC.
bool registerTest(std::string_view file, QObject* (*make)());
/// A program whose tests need more than a QCoreApplication says so through this.
bool registerApplication(QObject* (*make)(int& argc, char** argv));

} // namespace tablewright::test

#define TW_TEST(Class)                                                                                                 \
    static const bool registered##Class =                                                                              \
        tablewright::test::registerTest(__FILE__, []() -> QObject* { return new (Class); });

/// Skips a test whose outside tool is missing, except in CI, where that is a failure.
#define TW_NEEDS(available, what)                                                                                      \
    do {                                                                                                               \
        if (!(available)) {                                                                                            \
            QVERIFY2(!qEnvironmentVariableIsSet("CI"), what " is required in CI");                                     \
            QSKIP(what " is not installed");                                                                           \
        }                                                                                                              \
    } while (false)

/// Fails with both texts unless the first holds the second.
#define TW_CONTAINS(text, part) QCOMPARE(tablewright::test::unlessItHolds(text, part), "")
