// SPDX-License-Identifier: MIT
#include "overview/TableFacts.h"

#include "catalog/Secrecy.h"
#include "common/Files.h"
#include "common/Text.h"
#include "problems/Verdict.h"
#include "session/Jobs.h"
#include "session/Pending.h"
#include "session/Prober.h"
#include "widgets/Controls.h"
#include "widgets/ItemList.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QFormLayout>
#include <QPointer>

#include <algorithm>

namespace tablewright {
namespace {

QString describeWriters(const std::vector<CommitInfo>& commits)
{
    std::vector<std::pair<std::string, std::size_t>> counts;
    for (const CommitInfo& commit : commits) {
        const auto known = std::ranges::find(counts, commit.engine, &std::pair<std::string, std::size_t>::first);
        ++(known == counts.end() ? counts.emplace_back(commit.engine, 0) : *known).second;
    }
    QStringList lines;
    for (const auto& [engine, count] : counts) {
        const QString name = engine.empty() ? QObject::tr("A writer that does not name itself") : shown(engine);
        lines << (counts.size() == 1 ? name
                                     : QObject::tr("%1 (%2 of the last %n commit(s))", nullptr, asCount(commits.size()))
                                           .arg(name, QString::number(count)));
    }
    if (!commits.empty() && commits.front().timestamp) {
        lines << QObject::tr("last on %1").arg(qt(describeInstant(*commits.front().timestamp)));
    }
    return lines.isEmpty() ? QObject::tr("The commits do not say.") : lines.join("; ");
}

} // namespace

TableFacts::TableFacts(Session* session, Jobs* jobs, const Prober* prober, QWidget* parent)
    : Pane(session, Session::Options | Session::Table | Session::Setup, parent), m_jobs(jobs), m_prober(prober),
      m_facts(new QFormLayout(this))
{
    named(this, "tableFacts", tr("About the table"));
    m_facts->setContentsMargins({});
    m_facts->setHorizontalSpacing(gap::section);
    m_facts->setVerticalSpacing(6);
    connect(prober, &Prober::changed, this, &TableFacts::invalidate);
}

void TableFacts::readCommits()
{
    constexpr std::size_t recent = 20;
    m_source = session().workspace().source;
    m_writers = m_source ? tr("Reading the commits…") : QString();
    if (!m_source) {
        return;
    }
    const auto show = [pane = QPointer(this), source = m_source](const QString& text) {
        if (pane && pane->m_source == source) {
            pane->m_writers = text;
            pane->invalidate();
        }
    };
    m_jobs->run(
        "commits", tr("Reading the last commits"),
        [source = m_source](Progress& progress) { return source->recentCommits(recent, progress); },
        [show](const std::vector<CommitInfo>& commits) { show(describeWriters(commits)); },
        [show](const std::exception& error) { show(tr("The commits were not read: %1").arg(shown(error.what()))); });
}

void TableFacts::refresh()
{
    if (m_source != session().workspace().source) {
        readCommits();
    }
    while (m_facts->rowCount() > 0) {
        m_facts->removeRow(0);
    }
    const Inputs& inputs = session().inputs();
    const Table& table = *inputs.table;
    if (!table.isNew && inputs.location != table.location && !isBuiltIn(table.location)) {
        addFact(tr("Read from"), plainCell(shown(redact(table.location))));
    }
    if (!hasStandInTable(session())) {
        addFormatFacts(table);
    }
    addFact(tr("Written by"), plainCell(m_writers));

    std::vector<std::string> files;
    for (const Layer& layer : inputs.layers) {
        if (layer.enabled) {
            files.push_back(layerName(layer).toStdString());
        }
    }
    addFact(tr("Options"), files.empty() ? quietCell(tr("No option file is loaded."))
                                         : plainCell(tr("%n key(s) from %1", nullptr,
                                                        asCount(session().resolution()->flatMap().size()))
                                                         .arg(qt(listInWords(files)))));
    addFact(tr("Engine"), plainCell(describeEngine(inputs)));
    addFact(tr("Access"), accessBadge(session(), *m_prober));
    for (const auto* warnings : {&session().workspace().notices, &table.warnings}) {
        for (const std::string& warning : *warnings) {
            addFact(tr("Warning"), {Icon::Warning, Tone::Warning, shown(warning)});
        }
    }
}

void TableFacts::addFormatFacts(const Table& table)
{
    const auto list = [](const std::vector<std::string>& names) { return plainCell(shown(join(names, ", "))); };
    if (table.format == Format::Lance) {
        const std::size_t planned = session().inputs().plannedBases.size();
        addFact(tr("Bases"), plainCell(planned == 0 ? QString::number(table.bases.size())
                                                    : tr("%1, and %2 planned").arg(table.bases.size()).arg(planned)));
        addFact(tr("File format"), plainCell(shown(table.lanceProtocol.fileVersion)));
        addFact(tr("Branches"), list(table.branches));
    } else if (!table.isNew) {
        const Protocol& protocol = table.protocol;
        addFact(tr("Protocol"), plainCell(tr("Reader version %1, writer version %2")
                                              .arg(protocol.minReaderVersion)
                                              .arg(protocol.minWriterVersion)));
        addFact(tr("Reader features"), list(protocol.readerFeatures));
        addFact(tr("Writer features"), list(protocol.writerFeatures));
    }
    addFact(tr("Partitioned by"), list(table.partitionColumns));
}

/// A fact without text is left out.
void TableFacts::addFact(const QString& name, const Badge& fact)
{
    if (!fact.text.isEmpty()) {
        Label* title = Label::paragraph(name);
        title->setFixedWidth(116);
        Label* text = Label::paragraph();
        text->setState(fact.icon, fact.tone, fact.text);
        m_facts->addRow(title, text);
    }
}

} // namespace tablewright
