// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Error.h"
#include "common/Files.h"
#include "common/Uri.h"

#include <QDebug>
#include <QDir>
#include <QProcess>

namespace tablewright::test {

std::string sourcePath(std::string_view relative)
{
    return joinPath(TW_SOURCE_DIR, relative);
}

std::string dataPath(std::string_view relative)
{
    return joinPath(sourcePath("tests/data"), relative);
}

std::string binaryPath(std::string_view relative)
{
    return joinPath(TW_BINARY_DIR, relative);
}

std::string contentOf(const std::string& path)
{
    return readFile(path, UINT32_MAX);
}

std::string errorOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

std::string unlessItHolds(std::string_view text, std::string_view part)
{
    if (text.find(part) != std::string_view::npos) {
        return {};
    }
    qInfo().noquote() << "The text is:" << std::string(text).c_str();
    return "it lacks: " + std::string(part);
}

std::string Scratch::path(std::string_view name) const
{
    return joinPath(m_folder.path().toStdString(), name);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const
{
    std::string file = path(name);
    QDir().mkpath(QFileInfo(QString::fromStdString(file)).path());
    // The product's own way to write refuses a table's folder, which tests build.
    QFile out(QString::fromStdString(file));
    if (!out.open(QIODevice::WriteOnly) || out.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
        throw Error({file}, "cannot be written");
    }
    return file;
}

Finished runProgram(const std::string& program, const std::vector<std::string>& arguments, const Launch& launch)
{
    QProcessEnvironment environment;
    for (const char* name : {"PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS"}) {
        environment.insert(name, qEnvironmentVariable(name));
    }
    environment.insert("LANG", "C.UTF-8");
    environment.insert("AWS_EC2_METADATA_DISABLED", "true");
    for (const auto& [name, value] : launch.environment) {
        environment.insert(QString::fromStdString(name), QString::fromStdString(value));
    }
    QStringList words;
    for (const std::string& argument : arguments) {
        words << QString::fromStdString(argument);
    }

    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(launch.folder));
    process.start(QString::fromStdString(program), words);
    process.write(QByteArray::fromStdString(launch.input));
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

Finished runTablewright(const std::vector<std::string>& arguments, const Launch& launch)
{
    return runProgram(binaryPath("bin/tablewright"), arguments, launch);
}

} // namespace tablewright::test
