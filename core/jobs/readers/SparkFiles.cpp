// SPDX-License-Identifier: MIT
// spark-defaults.conf and core-site.xml.
#include "jobs/readers/Readers.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "options/forms/JavaProperties.h"

#include <QXmlStreamReader>

namespace tablewright::readers {
namespace {

/// Reads XML, and tells where it is in bytes.
class XmlCursor {
public:
    explicit XmlCursor(std::string_view text) : m_text(text), m_reader(QString::fromUtf8(text))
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
    std::size_t m_offset = 0;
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
    return {std::move(job)};
}

std::vector<Job> hadoopXml(const SourceFile& file)
{
    XmlCursor xml(file.text());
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

} // namespace tablewright::readers
