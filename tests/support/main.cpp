// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Uri.h"

#include <QCoreApplication>

#include <memory>

namespace tablewright::test {
namespace {

struct Registry {
    std::map<std::string, QObject* (*)(), std::less<>> tests;
    QObject* (*makeApplication)(int&, char**) = [](int& argc, char** argv) -> QObject* {
        return new QCoreApplication(argc, argv);
    };
};

Registry& registry()
{
    static Registry instance;
    return instance;
}

} // namespace

bool registerTest(std::string_view file, QObject* (*make)())
{
    const std::string_view name = fileName(file).substr(std::string_view("tst_").size());
    return registry().tests.emplace(name.substr(0, name.find('.')), make).second;
}

bool registerApplication(QObject* (*make)(int&, char**))
{
    registry().makeApplication = make;
    return true;
}

} // namespace tablewright::test

/// test_NAME [TOPIC [QtTest arguments]]; without a topic, all of them.
int main(int argc, char** argv)
{
    if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
        qputenv("RC_PARAMS", "seed=1");
    }
    qputenv("TABLEWRIGHT_IO", tablewright::test::binaryPath("bin/tablewright-io").c_str());
    const auto& registry = tablewright::test::registry();
    const std::unique_ptr<QObject> application(registry.makeApplication(argc, argv));
    QStringList arguments = QCoreApplication::arguments();
    const std::string wanted = arguments.size() > 1 ? arguments.takeAt(1).toStdString() : "";

    int ran = 0;
    int failed = 0;
    for (const auto& [topic, make] : registry.tests) {
        if (wanted.empty() || wanted == topic) {
            const std::unique_ptr<QObject> test(make());
            failed += QTest::qExec(test.get(), arguments);
            ++ran;
        }
    }
    return ran > 0 && failed == 0 ? 0 : 1;
}
