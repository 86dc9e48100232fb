// SPDX-License-Identifier: MIT
#include "estate/HistoryList.h"

#include "catalog/Secrecy.h"
#include "session/Jobs.h"
#include "session/Session.h"
#include "widgets/CellTable.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QHeaderView>
#include <QPushButton>

#include <algorithm>

namespace tablewright {

HistoryList::HistoryList(Session* session, Jobs* jobs, QWidget* parent)
    : Pane(session, Session::Table | Session::Masking, parent), m_jobs(jobs),
      m_read(makeButton("readHistory", tr("Show history"), Icon::Clock)),
      m_remark(new Label(tr("Who changed the properties, the protocol and the bases, and when."), TextStyle::Small,
                         Tone::Muted)),
      m_list(named(new CellTable({{tr("Change"), 0}, {tr("Before"), 0}, {tr("After"), 0}}), "history", tr("History")))
{
    m_list->setFrameShape(QFrame::StyledPanel);
    m_list->setUniformRowHeights(false);
    setLayout(column({row({m_read, {m_remark, 1}}), m_list}, 0));
    connect(m_read, &QPushButton::clicked, this, &HistoryList::read);
}

void HistoryList::read()
{
    const std::shared_ptr<const TableSource> source = session().workspace().source;
    m_jobs->run(
        "history", tr("Reading the history"), [source](Progress& progress) { return source->history(progress); },
        [this, source](std::vector<TableChange> changes) {
            m_source = source;
            m_changes = std::move(changes);
            invalidate();
            m_list->setFocus();
        });
}

void HistoryList::refresh()
{
    const bool isRead = m_source && m_source == session().workspace().source;
    m_read->setEnabled(session().workspace().source != nullptr);
    m_read->setVisible(!isRead);
    m_remark->setVisible(!isRead);
    m_list->setVisible(isRead);
    m_list->clear();
    if (!isRead) {
        m_source.reset();
        m_changes.clear();
    }
    for (auto change = m_changes.rbegin(); change != m_changes.rend(); ++change) {
        const CommitInfo& commit = change->commit;
        if (change == m_changes.rbegin() || change[-1].commit.version != commit.version) {
            QStringList facts{tr("Version %1").arg(commit.version),
                              commit.timestamp ? qt(describeInstant(*commit.timestamp)) : "", shown(commit.operation),
                              shown(commit.engine)};
            facts.removeAll(QString());
            m_list->addRow({{.text = facts.join(" · "), .style = TextStyle::SmallStrong, .shaded = true}})
                ->setFirstColumnSpanned(true);
        }
        const auto cell = [&](const std::optional<std::string>& value, Tone tone) {
            return !value ? Cell{tr("not set"), Tone::Muted}
                          : Cell{session().show(classifyProperty(change->key, *value)), tone};
        };
        m_list->addRow(
            {{change->kind == TableChange::Kind::Base ? tr("base %1").arg(shown(change->key)) : shown(change->key)},
             cell(change->before, Tone::Muted),
             cell(change->after, Tone::Plain)});
    }
    constexpr int mostRows = 12;
    int height = m_list->header()->sizeHint().height() + 2 * m_list->frameWidth();
    for (int row = 0; row < std::min(m_list->topLevelItemCount(), mostRows); ++row) {
        height += std::max(m_list->sizeHintForRow(row), rowHeight);
    }
    m_list->setFixedHeight(height);
}

} // namespace tablewright
