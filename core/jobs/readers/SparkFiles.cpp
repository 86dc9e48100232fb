// SPDX-License-Identifier: MIT
// spark-defaults.conf and core-site.xml.
#include "jobs/readers/Readers.h"

#include "common/Encoding.h"
#include "common/Log.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "options/forms/JavaProperties.h"

#include <QXmlStreamReader>

#include <algorithm>
#include <deque>

namespace tablewright::readers {
namespace {

/// Reads XML, and tells where it is in bytes.
class XmlCursor {
public:
    XmlCursor(std::string_view text, Span span)
        : m_text(text.substr(0, span.end)), m_reader(QString::fromUtf8(m_text.substr(span.begin))), m_offset(span.begin)
    {
        m_reader.setNamespaceProcessing(false);
    }

    QXmlStreamReader* operator->() { return &m_reader; }

    /// Just after what was read last.
    std::size_t offset()
    {
        while (m_units < m_reader.characterOffset() && m_offset < m_text.size()) {
            const std::size_t size = firstCodePoint(m_text.substr(m_offset)).value_or(CodePoint{0, 1}).size;
            m_offset += size;
            m_units += size == 4 ? 2 : 1;
        }
        return m_offset;
    }

    /// Reads the element that has just started.
    std::string readText(Span& span)
    {
        span.begin = offset();
        std::string text = m_reader.readElementText(QXmlStreamReader::SkipChildElements).toStdString();
        span.end = std::max(span.begin, std::min(m_text.rfind('<', offset() - 1), m_text.size()));
        return text;
    }

private:
    std::string_view m_text;
    QXmlStreamReader m_reader;
    std::size_t m_offset;
    qint64 m_units = 0;
};

void readHadoopProperty(const SourceFile& file, XmlCursor& xml, Job& job)
{
    OptionSite site{.key = {&file},
                    .entry = {std::min(file.text().rfind('<', xml.offset() - 1), xml.offset())},
                    .notation = Notation::Xml};
    std::string name;
    std::string value;
    while (xml->readNextStartElement()) {
        if (xml->name() == u"name") {
            name = trimmed(xml.readText(site.key.span));
        } else if (xml->name() == u"value") {
            value = xml.readText(site.value);
        } else {
            xml->skipCurrentElement();
        }
    }
    site.entry.end = xml.offset();
    site.unread = name.starts_with("spark.hadoop.");
    // Hadoop passes over a property without a value, and its file systems trim what they read.
    if (!value.empty()) {
        putSparkOption(job, writtenOption(std::move(name), std::string(trimmed(value)), site));
    }
}

Job jobOfProperties(const SourceFile& file, const std::deque<Node>& pairs)
{
    Job job = sparkJob({&file, {}});
    for (const Node& pair : pairs) {
        JobOption option = writtenOption(pair.key, pair.text,
                                         {.key = {&file, pair.keySpan},
                                          .value = pair.valueSpan,
                                          .entry = {pair.begin, pair.valueSpan.end},
                                          .notation = Notation::Properties,
                                          .unread = pair.key.starts_with("fs.")});
        if (const JobOption* earlier = job.find(pair.key); earlier != nullptr && earlier->text != option.text) {
            option.hiddenLines = {earlier->place().origin().line};
        }
        putSparkOption(job, std::move(option));
    }
    return job;
}

std::vector<Job> jobsOfXml(const SourceFile& file, Span span)
{
    XmlCursor xml(file.text(), span);
    Job job = sparkJob({&file, {}});
    if (xml->readNextStartElement() && xml->name() != u"configuration") {
        return {};
    }
    while (xml->readNextStartElement()) {
        if (xml->name() == u"property") {
            readHadoopProperty(file, xml, job);
        } else {
            job.openEnded = job.openEnded || xml->qualifiedName().endsWith(u"include");
            xml->skipCurrentElement();
        }
    }
    if (xml->hasError()) {
        file.source().fail(xml.offset(), "not well-formed XML");
    }
    return {std::move(job)};
}

Job jobOfPropertiesWithin(const SourceFile& file, Span span)
{
    const SourceText alone(file.name(), std::string(file.source().slice(span)));
    std::deque<Node> pairs = parseJavaProperties(alone, TrailingBlanks::Drop);
    for (Node& pair : pairs) {
        for (std::size_t* offset :
             {&pair.begin, &pair.keySpan.begin, &pair.keySpan.end, &pair.valueSpan.begin, &pair.valueSpan.end}) {
            *offset += span.begin;
        }
    }
    return jobOfProperties(file, pairs);
}

/// What a shell or a template has yet to fill in need not parse, and must not hide the file's other jobs.
std::vector<Job> jobsWithin(const SourceFile& file, std::string_view name, Span span)
{
    const std::string_view text = file.source().slice(span);
    try {
        if (contains(name, "spark-defaults.conf")) {
            return {jobOfPropertiesWithin(file, span)};
        }
        if (contains(name, "core-site.xml") && contains(text, "<")) {
            return jobsOfXml(file, {span.begin + text.find('<'), span.end});
        }
    } catch (const Error& error) {
        logDetail(error.what());
    }
    return {};
}

/// The shell, or envsubst, fills in $NAME and `command` wherever they stand.
void noteExpansions(JobOption& option)
{
    if (const std::size_t first = option.text.find_first_of("$`"); first != std::string::npos) {
        option.expression = SourcePlace{option.place().file, option.sites.front().value}.text();
        option.text = option.text.substr(0, first).append(unknownPart);
        option.kind = JobOption::Kind::RunTime;
        option.literal = {};
    }
}

/// Whether a line of its own makes lines, or decides on them.
bool hasGeneratedLines(std::string_view text)
{
    return std::ranges::any_of(split(text, '\n'),
                               [](std::string_view line) { return trimmed(line).find_first_of("{$`") == 0; });
}

} // namespace

std::vector<Job> sparkDefaults(const SourceFile& file)
{
    const std::deque<Node> pairs = parseJavaProperties(file.source(), TrailingBlanks::Drop);
    // Other programs have a .conf or a .properties file too, in which quotes and braces mean something.
    const bool onlySpark = std::ranges::all_of(
        pairs, [](const Node& pair) { return pair.key.starts_with("spark.") && !pair.text.starts_with('"'); });
    const bool braces = std::ranges::any_of(pairs, [](const Node& pair) { return pair.key == "}"; });
    if (braces || (!onlySpark && !contains(toLower(fileName(file.name())), "spark"))) {
        return {};
    }
    return {jobOfProperties(file, pairs)};
}

std::vector<Job> hadoopXml(const SourceFile& file)
{
    return jobsOfXml(file, {0, file.text().size()});
}

std::vector<Job> embeddedFile(const SourceFile& file, Span heading, Span content)
{
    const std::string_view name = file.source().slice(heading);
    std::vector<Job> jobs = jobsWithin(file, name, content);
    for (Job& job : jobs) {
        job.place.span = heading;
        std::ranges::for_each(job.options, noteExpansions);
        job.openEnded = job.openEnded || contains(name, ">>") || contains(name, "tee -a");
        if (hasGeneratedLines(file.source().slice(content))) {
            // Any key may be left out, so none is known to meet another.
            job.openEnded = true;
            for (JobOption& option : job.options) {
                option.conditional = true;
                option.hiddenLines.clear();
            }
        }
    }
    return jobs;
}

} // namespace tablewright::readers
