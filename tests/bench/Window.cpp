// SPDX-License-Identifier: MIT
#include "ManyBases.h"

#include "scenario/Driver.h"
#include "scenario/RepeatableApplication.h"
#include "window/MainWindow.h"

#include <QApplication>
#include <QDir>
#include <QScrollBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QTreeView>

#include <benchmark/benchmark.h>

namespace tablewright {
namespace {

std::unique_ptr<MainWindow> emptyWindow()
{
    static int argc = 1;
    static char name[] = "benchmarks";
    static char* argv[] = {name, nullptr};
    // Never destroyed: Qt's own statics are gone by the time that ours are.
    [[maybe_unused]] static const QApplication* application = makeRepeatableApplication(argc, argv).release();

    auto window = std::make_unique<MainWindow>(RunSettings{.fixedNow = benchmarkNow});
    window->resize(1280, 800);
    window->show();
    return window;
}

std::unique_ptr<MainWindow> windowWithBases(const benchmark::State& state, const char* file)
{
    auto window = emptyWindow();
    window->session().reset({.inputs = inputsWithBases(static_cast<BaseId>(state.range(0)), file)});
    Driver(*window).settle();
    return window;
}

/// From an edit until the window has painted its findings. Every other edit is an error.
void editInTheWindow(benchmark::State& state, const char* file)
{
    const auto window = windowWithBases(state, file);
    for (bool bad = true; [[maybe_unused]] const auto iteration : state) {
        window->session().apply("Edit", {{KeyEdit::set("base_7.timeout", bad ? "soon" : "90s")}});
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        bad = !bad;
    }
}

/// Paints one page of the grid in each iteration, at the position that `next` gives.
void scroll(benchmark::State& state, int (*next)(const QScrollBar&))
{
    const auto window = windowWithBases(state, "options.json");
    QScrollBar* bar = window->findChild<QTableView*>("grid")->verticalScrollBar();
    for ([[maybe_unused]] const auto iteration : state) {
        bar->setValue(next(*bar));
        QApplication::processEvents();
    }
}

/// The last page and the first in turn.
void scrollTheGrid(benchmark::State& state)
{
    scroll(state, [](const QScrollBar& bar) { return bar.maximum() - bar.value(); });
}

/// Page after page, whose texts have not been shaped yet.
void scrollToNewRows(benchmark::State& state)
{
    scroll(state, [](const QScrollBar& bar) { return (bar.value() + bar.pageStep()) % bar.maximum(); });
}

/// A folder of 10,000 Delta tables, which lasts as long as the program.
std::string manyTables()
{
    static const QTemporaryDir root;
    for (int number = 0; number < 10'000 && !QDir(root.path()).exists("done"); ++number) {
        const QDir log(root.filePath(QString("team%1/t%2/_delta_log").arg(number % 20).arg(number)));
        QFile commit(log.filePath("00000000000000000000.json"));
        if (log.mkpath(".") && commit.open(QIODevice::WriteOnly)) {
            commit.write(R"({"protocol":{"minReaderVersion":1,"minWriterVersion":2}})"
                         "\n"
                         R"({"metaData":{"schemaString":"{\"fields\":[]}"}})");
        }
    }
    QDir(root.path()).mkdir("done");
    return root.path().toStdString();
}

/// From opening a root until its first rows are painted.
void showTheFirstTables(benchmark::State& state)
{
    const std::string root = manyTables();
    for ([[maybe_unused]] const auto iteration : state) {
        state.PauseTiming();
        auto window = emptyWindow();
        state.ResumeTiming();
        window->open({"--all", root});
        while (window->findChild<QTreeView*>("estateRows")->model()->rowCount() == 0) {
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QApplication::processEvents();
        state.PauseTiming();
        window.reset();
        state.ResumeTiming();
    }
}

void scrollTheTables(benchmark::State& state)
{
    const auto window = emptyWindow();
    window->open({"--all", manyTables()});
    Driver(*window).settle();
    QScrollBar* bar = window->findChild<QTreeView*>("estateRows")->verticalScrollBar();
    for ([[maybe_unused]] const auto iteration : state) {
        bar->setValue((bar->value() + bar->pageStep()) % bar->maximum());
        QApplication::processEvents();
    }
}

void atBothSizes(benchmark::internal::Benchmark* benchmark)
{
    benchmark->ArgName("bases")->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(editInTheWindow, json, "options.json")->Apply(atBothSizes);
BENCHMARK_CAPTURE(editInTheWindow, yaml, "options.yaml")->Apply(atBothSizes);
BENCHMARK_CAPTURE(editInTheWindow, toml, "options.toml")->Apply(atBothSizes);
BENCHMARK_CAPTURE(editInTheWindow, properties, "options.properties")->Apply(atBothSizes);
BENCHMARK(showTheFirstTables)->Iterations(5)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(scrollTheTables)->Unit(benchmark::kMillisecond);
BENCHMARK(scrollTheGrid)->ArgName("bases")->Arg(100)->Arg(1000)->Arg(10000)->Unit(benchmark::kMillisecond);
BENCHMARK(scrollToNewRows)->ArgName("bases")->Arg(10000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tablewright
