// SPDX-License-Identifier: MIT
// The spark-submits that Python puts together for a shell, a subprocess or PySpark's own launcher.
#include "jobs/code/Evaluator.h"

#include "common/Text.h"
#include "jobs/readers/Readers.h"
#include "options/Quoting.h"

namespace tablewright::code {
namespace {

/// The text with a variable that no script sets in place of each part that is not known.
std::string commandTextOf(const Object* value)
{
    const bool known = value->isScalar() || (value->is(Object::Kind::Unknown) && !value->text.empty());
    return replaceAll(known ? std::string_view(value->text) : unknownPart, unknownPart, "${_}");
}

/// What the shell's reader knows of quotes and gaps does not hold within Python's strings.
void fixInPlace(JobOption& option)
{
    option.sites.front().notation = Notation::Fixed;
    option.literal = {};
    if (!option.isKnown() && option.place().span.empty()) {
        option.expression = option.text; // Its key is not written out, so neither can its value be found.
    } else if (option.expression.ends_with("\",") || option.expression.ends_with("',")) {
        option.expression.resize(option.expression.size() - 2);
    }
}

} // namespace

/// A text is a command only where it is run, since help texts and messages quote such commands too.
void Evaluator::sightCommandIn(const Object* callee, const Passed& passed)
{
    const bool runs = callee->package == "subprocess" || (callee->package == "os" && callee->name == "system");
    if (runs || (callee->package == "airflow" && callee->name == "BashOperator")) {
        const Object* command = single(runs ? argument(passed, 0, "args") : argument(passed, {}, "bash_command"));
        sightCommand(commandTextOf(command), command->place, false);
    }
}

void Evaluator::sightLauncherArguments(Object* value)
{
    const Object* arguments = single(value);
    // Where they were joined from a list, that has been seen already.
    if (contains(arguments->place.text(), "--conf")) {
        sightCommand("pyspark " + commandTextOf(arguments), arguments->place, false);
    }
}

/// A list is taken where it is written, so more words may follow.
void Evaluator::sightWords(const Object* list)
{
    const auto isConf = [](const Alternative& word) { return word.value->text == "--conf"; };
    if (std::ranges::none_of(list->items, isConf)) {
        return;
    }
    std::string line = list->items.front().value->text.starts_with("--") ? "spark-submit" : "";
    for (const Alternative& word : list->items) {
        line += ' ' + shellQuoted(commandTextOf(single(word.value)));
    }
    sightCommand(line, list->place, true);
}

void Evaluator::sightCommand(const std::string& line, SourcePlace place, bool openEnded)
{
    if (!place || !contains(line, "--conf")) {
        return;
    }
    noteJob();
    for (Job& job : m_muted ? std::vector<Job>() : readers::commandLine(*place.file, line, place.span)) {
        m_steps += line.size();
        std::ranges::for_each(job.options, fixInPlace);
        job.openEnded = job.openEnded || openEnded;
        job.sources = m_sources;
        m_commands.push_back({std::move(job), m_premise.assumed, m_premise.unreachable});
    }
}

} // namespace tablewright::code
