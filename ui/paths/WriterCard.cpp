// SPDX-License-Identifier: MIT
#include "paths/WriterCard.h"

#include "paths/DeltaPreview.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QComboBox>

namespace tablewright {
namespace {

/// A one-line label on the same baseline as the wrapping ones beside it.
Label* makeLineLabel(const QString& text, TextStyle style, Tone tone)
{
    auto* label = new Label(text, style, tone);
    label->setFixedHeight(label->sizeHint().height());
    label->setContentsMargins(0, 0, 0, 2);
    return label;
}

QBoxLayout* makeCodeLine(std::initializer_list<Slot> entries)
{
    return row(entries, 0, {0, 1, 0, 0});
}

/// The folder is what matters, so it wraps, and the file's name gives way.
QBoxLayout* makePathLine(const std::string& folder, const std::string& file, Tone tone)
{
    Label* name = makeLineLabel(shown(file), TextStyle::Code, Tone::Muted);
    name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    name->setMinimumWidth(90);
    QBoxLayout* line = makeCodeLine({});
    if (!folder.empty()) {
        line->addWidget(Label::paragraph(shown(folder), tone, TextStyle::Code));
    }
    line->addWidget(name, 1, Qt::AlignBottom);
    return line;
}

} // namespace

QComboBox* makeVersionBox(const Engine& writer)
{
    auto* box = named(new QComboBox, ("version-" + writer.id()).c_str(),
                      QObject::tr("Version of %1").arg(qt(writer.writerTitle())));
    for (const Engine& each : writer.offeredVersions(Engine::Role::Writer)) {
        box->addItem(each.version() ? qt(each.text()).section('@', 1) : QObject::tr("Newest"));
    }
    return box;
}

void addWarningLines(QBoxLayout* layout, const std::vector<std::string>& warnings)
{
    for (const std::string& warning : warnings) {
        Label* line = Label::paragraph(shown(warning), Tone::Warning, TextStyle::Small);
        line->setIcon(Icon::Warning);
        layout->addWidget(line);
    }
}

WriterCard::WriterCard(Engine writer, QWidget* parent)
    : QWidget(parent), m_writer(std::move(writer)), m_version(makeVersionBox(m_writer)), m_lines(column({}, 2))
{
    named(this, ("writer-" + m_writer.id()).c_str(), qt(m_writer.writerTitle()));
    m_version->setFixedWidth(96);
    setLayout(
        row({column({new Label(qt(m_writer.writerTitle()), TextStyle::Strong), m_version, Slot::spring()}, gap::tight),
             {column({m_lines, Slot::spring()}, 0), 1}},
            gap::section, {gap::wide, 10, gap::wide, gap::normal}));
    connect(m_version, &QComboBox::currentIndexChanged, this, &WriterCard::versionChosen);
}

Engine WriterCard::writer() const
{
    return m_writer.offeredVersions(Engine::Role::Writer).at(static_cast<std::size_t>(m_version->currentIndex()));
}

void WriterCard::present(const WritePreview* before, const WritePreview& after)
{
    clearLayout(m_lines);
    if (before) {
        addPath(tr("Now"), *before, false);
    }
    if (before && before->hasPath() && before->uri == after.uri) {
        addLine(tr("After the change"), row({Label::paragraph(tr("No change."), Tone::Plain, TextStyle::Small)}));
    } else {
        addPath(before ? tr("After the change") : tr("Next file"), after, before != nullptr);
    }
    if (!after.hasPath()) {
        return;
    }
    if (!after.descriptor.empty()) {
        addLine(tr("Path in the log"),
                makeCodeLine({makeLineLabel(shown(after.descriptor), TextStyle::Code, Tone::Plain)}));
    } else if (const std::string folder = after.addPath.substr(0, after.addPath.size() - after.file.size());
               folder != after.directory) {
        addLine(tr("Path in the log"), makePathLine(folder, after.file, Tone::Plain));
    }
    if (!after.partitionValues.empty()) {
        addLine(tr("Values"),
                makeCodeLine({Label::paragraph(shown(describeRecorded(after)), Tone::Plain, TextStyle::Code)}));
    }
    addLine(tr("Why"), row({Label::paragraph(shown(after.reason), Tone::Muted, TextStyle::Small)}));
    addWarningLines(m_lines, after.warnings);
}

void WriterCard::addLine(const QString& title, QLayout* content)
{
    Label* label = makeLineLabel(title, TextStyle::SmallStrong, Tone::Muted);
    label->setFixedWidth(104);
    QBoxLayout* line = row({label, {content, 1}});
    line->setAlignment(label, Qt::AlignTop);
    m_lines->addLayout(line);
}

void WriterCard::addPath(const QString& title, const WritePreview& preview, bool changed)
{
    if (preview.hasPath()) {
        addLine(title, makePathLine(preview.directory, preview.file, changed ? Tone::Accent : Tone::Plain));
        return;
    }
    Label* why = Label::paragraph(shown(preview.error.value_or(preview.reason)),
                                  preview.error ? Tone::Error : Tone::Muted, TextStyle::Small);
    why->setIcon(preview.error ? Icon::Error : Icon::Note);
    addLine(title, row({why}));
}

} // namespace tablewright
