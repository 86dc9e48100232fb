// SPDX-License-Identifier: MIT
#include "window/HeaderBar.h"

#include "catalog/Secrecy.h"
#include "common/Uri.h"
#include "problems/Verdict.h"
#include "session/Prober.h"
#include "widgets/Controls.h"
#include "widgets/EnginePicker.h"
#include "widgets/Label.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QToolButton>

namespace tablewright {
namespace {

QString describeTableKind(const Session& session)
{
    const Table& table = *session.inputs().table;
    const QString format = table.format == Format::Lance ? "Lance" : "Delta";
    if (standsForMany(session)) {
        return QObject::tr("many tables");
    }
    if (isUnread(session)) {
        return QObject::tr("not read");
    }
    if (hasStandInTable(session)) {
        return QObject::tr("%1 · not read").arg(format);
    }
    if (table.isNew) {
        return QObject::tr("%1 · described, not read").arg(format);
    }
    return QObject::tr("%1 · version %2")
        .arg(format + (table.branch ? " · " + shown(*table.branch) : ""))
        .arg(table.version);
}

} // namespace

HeaderBar::HeaderBar(Session* session, const Prober* prober, QAction* back, const QList<QAction*>& actions,
                     QWidget* parent)
    : Pane(session, parent), m_prober(prober), m_name(named(new Label({}, TextStyle::Heading), "tableName", {})),
      m_kind(new Label({}, TextStyle::Small, Tone::Muted)), m_location(new Label({}, TextStyle::Small, Tone::Muted)),
      m_verdict(named(new Label({}, TextStyle::SmallStrong), "verdict", {})), m_engine(new EnginePicker("engine"))
{
    named(this, "header", tr("Table"));
    setBackgroundRole(QPalette::Window);
    m_verdict->setPill(true);
    m_kind->setContentsMargins(0, 3, 0, 0);
    m_kind->makeOptional();

    QToolButton* backButton = makeToolButton(back);
    backButton->hide();
    connect(back, &QAction::enabledChanged, backButton, &QWidget::setVisible);
    QBoxLayout* buttons = row({}, 2);
    for (QAction* action : actions) {
        buttons->addWidget(makeToolButton(action, action->priority() == QAction::LowPriority
                                                      ? Qt::ToolButtonIconOnly
                                                      : Qt::ToolButtonTextBesideIcon));
    }
    setLayout(row({backButton, {column({row({m_name, m_kind}), m_location}, 0), 1}, m_verdict, m_engine, buttons},
                  gap::wide, {gap::wide, 4, gap::normal, 6}));

    connect(m_engine, &EnginePicker::chosen, this, [session](const Engine& engine) { useEngine(*session, engine); });
    connect(prober, &Prober::changed, this, &HeaderBar::invalidate);
}

void HeaderBar::refresh()
{
    const Inputs& inputs = session().inputs();
    const std::string location = redact(inputs.location);
    m_name->setText(shown(fileName(location)));
    m_kind->setText(describeTableKind(session()));
    m_location->setText(shown(location));
    const Badge verdict = verdictOf(session(), *m_prober);
    m_verdict->setState(verdict.icon, verdict.tone, verdict.text);
    m_engine->present({inputs.table->format}, inputs.engine);
    m_engine->setToolTip(plainTip(describeEngine(inputs)));
}

} // namespace tablewright
