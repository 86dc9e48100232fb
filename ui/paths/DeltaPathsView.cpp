// SPDX-License-Identifier: MIT
#include "paths/DeltaPathsView.h"

#include "common/Text.h"
#include "paths/DeltaPreview.h"
#include "paths/FolderChart.h"
#include "paths/FolderTree.h"
#include "paths/LancePreview.h"
#include "paths/PartitionFields.h"
#include "paths/PrefixControls.h"
#include "paths/WriterCard.h"
#include "session/Jobs.h"
#include "session/Session.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/ScrollPanel.h"
#include "widgets/Strings.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPointer>
#include <QScrollArea>
#include <QSpinBox>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::size_t filesInDeltaTree = 8;
constexpr const char* sampleJob = "partition sample";

Label* makeBarTitle(const QString& text)
{
    auto* label = new Label(text, TextStyle::Caption, Tone::Muted);
    label->setFixedWidth(44);
    return label;
}

} // namespace

DeltaPathsView::DeltaPathsView(Session* session, Jobs* jobs, QWidget* parent)
    : Pane(session, parent), m_jobs(jobs), m_prefix(new PrefixControls(session)), m_values(new PartitionFields),
      m_kind(named(new QComboBox, "fileKind", tr("Kind of file"))),
      m_timeZone(named(new QLineEdit("UTC"), "timeZone", tr("Spark's time zone"))),
      m_problem(named(new Banner, "pathsProblem", {})), m_consequences(named(new Banner, "pathsConsequences", {})),
      m_pictured(named(new QComboBox, "picturedWriter", tr("Writer of the simulated write"))),
      m_count(named(new QSpinBox, "spreadCount", tr("Files in the simulated write"))),
      m_foldersNow(named(new FolderChart, "spreadNow", tr("Files in each folder now"))),
      m_foldersAfter(named(new FolderChart, "spreadPending", tr("Files in each folder after the change"))),
      m_tree(named(new FolderTree, "deltaTree", tr("The first files of the simulated write")))
{
    QLayout* bars = makeBars();
    QWidget* cards = makeCards();
    setLayout(column(
        {bars,
         makeDivider(),
         {row({{column({m_problem, m_consequences, {cards, 1}}, 0), 2}, makeDivider(Qt::Vertical), {makePictures(), 1}},
              0),
          1}},
        0));

    connect(m_values, &PartitionFields::edited, this, &DeltaPathsView::invalidate);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &DeltaPathsView::invalidate);
    connect(m_timeZone, &QLineEdit::textEdited, this, &DeltaPathsView::invalidate);
    connect(m_pictured, &QComboBox::currentIndexChanged, this, &DeltaPathsView::invalidate);
    connect(m_count, &QSpinBox::valueChanged, this, &DeltaPathsView::invalidate);
}

QLayout* DeltaPathsView::makeBars()
{
    m_kind->addItems({tr("Data file"), tr("Change data"), tr("Deletion vector")});
    m_timeZone->setFixedWidth(140);
    m_timeZoneField = wrap(row({new Label(tr("Spark's time zone")), m_timeZone}));
    return column({row({makeBarTitle(tr("Try")), m_prefix, Slot::spring()}),
                   row({makeBarTitle(tr("Write")), m_kind, m_values, Slot::spring(), m_timeZoneField})},
                  gap::normal, barMargins);
}

QWidget* DeltaPathsView::makeCards()
{
    QBoxLayout* cards = column({}, 0);
    for (const Engine& writer : Engine::all(Engine::Role::Writer, Format::Delta)) {
        if (!m_cards.empty()) {
            cards->addWidget(makeDivider());
        }
        cards->addWidget(m_cards.emplace_back(new WriterCard(writer)));
        connect(m_cards.back(), &WriterCard::versionChosen, this, &DeltaPathsView::invalidate);
        m_pictured->addItem(qt(writer.writerTitle()));
    }
    m_cardList = wrap(cards);
    return named(makeScrollPanel(column({m_cardList, Slot::spring()}, 0)), "writerCards",
                 tr("Each writer's next file"));
}

QWidget* DeltaPathsView::makePictures()
{
    m_count->setRange(1, static_cast<int>(mostPreviewedFiles));
    m_count->setSingleStep(100);
    m_count->setValue(1'000);
    const auto nameUnit = [this](int count) { m_count->setSuffix(tr(" file(s)", nullptr, count)); };
    nameUnit(m_count->value());
    connect(m_count, &QSpinBox::valueChanged, this, nameUnit);
    m_count->setKeyboardTracking(false);
    QWidget* pictures = wrap(column({column({new Label(tr("Simulated write"), TextStyle::Caption, Tone::Muted),
                                             row({{m_pictured, 1}, {m_count, 1}}), m_foldersNow, m_foldersAfter},
                                            gap::normal, {gap::wide, gap::wide, gap::wide, gap::normal}),
                                     makeDivider(),
                                     {m_tree, 1}},
                                    0));
    pictures->setMinimumWidth(280);
    pictures->setMaximumWidth(460);
    return pictures;
}

void DeltaPathsView::adoptTable()
{
    m_table = session().inputs().table;
    const std::vector<Column> columns = partitionColumnsOf(*m_table);
    m_values->setColumns(columns);
    m_timeZoneField->setVisible(std::ranges::count(columns, "timestamp", &Column::type) > 0);
    m_timeZone->setText("UTC");

    const std::shared_ptr<const TableSource> source = session().workspace().source;
    if (!source || columns.empty()) {
        return;
    }
    m_jobs->run(
        sampleJob, tr("Reading sample partition values"),
        [source](Progress& progress) { return source->samplePartition(progress); },
        [view = QPointer(this), table = m_table](const PartitionValues& sample) {
            if (view && view->m_table == table) {
                view->m_values->setSample(sample);
                view->invalidate();
            }
        },
        [](const std::exception&) {}); // The examples in the fields serve as well.
}

WriteRequest DeltaPathsView::request() const
{
    return {.seed = session().settings().seed,
            .kind = static_cast<FileKind>(m_kind->currentIndex()),
            .values = m_values->values(),
            .timeZone = m_timeZone->text().trimmed().toStdString()};
}

void DeltaPathsView::refresh()
{
    if (session().inputs().table->format != Format::Delta) {
        return;
    }
    if (m_table != session().inputs().table) {
        adoptTable();
    }
    m_prefix->follow();
    QString problem;
    try {
        presentWriters(request());
    } catch (const Error& error) {
        problem = capitalised(shown(error.what())) + '.';
    }
    m_problem->say(Severity::Error, problem);
    m_cardList->setVisible(problem.isEmpty());
    if (!problem.isEmpty()) {
        m_foldersNow->present(tr("Now"), {});
        m_foldersAfter->hide();
        m_tree->present({});
    }
}

void DeltaPathsView::presentWriters(const WriteRequest& request)
{
    const Inputs& inputs = session().inputs();
    std::vector<Engine> writers;
    std::ranges::transform(m_cards, std::back_inserter(writers), &WriterCard::writer);
    const std::vector<std::string> consequences = describeLayoutChange(inputs, writers);
    const bool edited = !consequences.empty();

    const Inputs stored = withoutPropertyEdits(inputs);
    std::vector<std::string> unmoved; // Of the writers that the table's commits name.
    std::vector<std::string> moved;
    for (WriterCard* card : m_cards) {
        const Engine writer = card->writer();
        const WritePreview before = previewWrite(stored, writer, request).front();
        const WritePreview after = previewWrite(inputs, writer, request).front();
        card->present(edited ? &before : nullptr, after);
        if (after.hasPath() && after.uri != before.uri) {
            moved.push_back(writer.writerTitle());
        } else if (after.hasPath() && std::ranges::any_of(inputs.writers, [&](const Client& own) {
                       return own.engine.id() == writer.id();
                   })) {
            unmoved.push_back(writer.writerTitle());
        }
    }
    const bool inVain = !unmoved.empty() && !moved.empty();
    const QString warning =
        tr("This table is written by %1, and the change does nothing there. It works only with %2. ")
            .arg(qt(listInWords(unmoved)), qt(listInWords(moved)));
    m_consequences->say(inVain ? Severity::Warning : Severity::Note,
                        (inVain ? warning : QString()) + shown(join(consequences, " ")));
    presentPictures(request, edited);
}

void DeltaPathsView::presentPictures(WriteRequest request, bool edited)
{
    const Inputs& inputs = session().inputs();
    const Engine writer = m_cards.at(static_cast<std::size_t>(m_pictured->currentIndex()))->writer();
    request.count = static_cast<std::size_t>(m_count->value());
    m_foldersNow->present(tr("Now"),
                          simulateDistribution(edited ? withoutPropertyEdits(inputs) : inputs, writer, request));
    m_foldersAfter->setVisible(edited);
    if (edited) {
        m_foldersAfter->present(tr("After the change"), simulateDistribution(inputs, writer, request));
    }

    request.count = std::min(request.count, filesInDeltaTree);
    std::vector<FolderTree::File> files;
    for (const WritePreview& preview : previewWrite(inputs, writer, request)) {
        files.push_back({storeRoot(inputs, {}), preview.directory + preview.file});
    }
    m_tree->present(files);
}

} // namespace tablewright
