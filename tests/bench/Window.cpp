// SPDX-License-Identifier: MIT
#include "ManyBases.h"

#include "scenario/Driver.h"
#include "scenario/RepeatableApplication.h"
#include "window/MainWindow.h"

#include <QApplication>
#include <QScrollBar>
#include <QTableView>

#include <benchmark/benchmark.h>

namespace tablewright {
namespace {

std::unique_ptr<MainWindow> windowWithBases(const benchmark::State& state, const char* file)
{
    static int argc = 1;
    static char name[] = "benchmarks";
    static char* argv[] = {name, nullptr};
    // Never destroyed: Qt's own statics are gone by the time that ours are.
    [[maybe_unused]] static const QApplication* application = makeRepeatableApplication(argc, argv).release();

    auto window = std::make_unique<MainWindow>(RunSettings{.fixedNow = benchmarkNow});
    window->resize(1280, 800);
    window->show();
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

void atBothSizes(benchmark::internal::Benchmark* benchmark)
{
    benchmark->ArgName("bases")->Arg(100)->Arg(1000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(editInTheWindow, json, "options.json")->Apply(atBothSizes);
BENCHMARK_CAPTURE(editInTheWindow, yaml, "options.yaml")->Apply(atBothSizes);
BENCHMARK_CAPTURE(editInTheWindow, toml, "options.toml")->Apply(atBothSizes);
BENCHMARK_CAPTURE(editInTheWindow, properties, "options.properties")->Apply(atBothSizes);
BENCHMARK(scrollTheGrid)->ArgName("bases")->Arg(100)->Arg(1000)->Arg(10000)->Unit(benchmark::kMillisecond);
BENCHMARK(scrollToNewRows)->ArgName("bases")->Arg(10000)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tablewright
