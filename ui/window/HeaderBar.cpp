// SPDX-License-Identifier: MIT
#include "window/HeaderBar.h"

#include "catalog/Secrecy.h"
#include "common/Uri.h"
#include "rules/Check.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QComboBox>
#include <QPushButton>
#include <QToolButton>

namespace tablewright {
namespace {

QString describeTableKind(const Table& table)
{
    const QString format = table.format == Format::Lance ? "Lance" : "Delta";
    if (table.isNew) {
        return format + " · described, not read";
    }
    return format + (table.branch ? " · " + shown(*table.branch) : "") + QString(" · version %1").arg(table.version);
}

} // namespace

HeaderBar::HeaderBar(Session* session, const QList<QAction*>& actions, QWidget* parent)
    : Pane(session, parent), m_name(named(new Label({}, TextStyle::Heading), "tableName", {})),
      m_kind(new Label({}, TextStyle::Small, Tone::Muted)), m_location(new Label({}, TextStyle::Small, Tone::Muted)),
      m_verdict(named(new Label({}, TextStyle::SmallStrong), "verdict", {})),
      m_engine(named(new QComboBox, "engine", "Engine to check against"))
{
    named(this, "header", "Table");
    setBackgroundRole(QPalette::Window);
    m_verdict->setPill(true);
    m_kind->setContentsMargins(0, 3, 0, 0);
    m_kind->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_engine->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_engine->setToolTip("The library that will read the options");

    QBoxLayout* buttons = row({}, 2);
    for (QAction* action : actions.first(actions.size() - 1)) {
        buttons->addWidget(makeToolButton(action, action->priority() == QAction::LowPriority
                                                      ? Qt::ToolButtonIconOnly
                                                      : Qt::ToolButtonTextBesideIcon));
    }
    QPushButton* primary = makeButton("primaryButton", actions.last()->iconText());
    primary->setIcon(actions.last()->icon());
    connect(primary, &QPushButton::clicked, actions.last(), &QAction::trigger);
    setLayout(row(
        {{column({row({m_name, m_kind, Slot::spring()}), m_location}, 0), 1}, m_verdict, m_engine, buttons, primary},
        gap::wide, {gap::wide, 6, gap::wide, gap::normal}));
    primary->setDefault(true);

    connect(m_engine, &QComboBox::currentIndexChanged, this, [this, session] {
        Inputs inputs = session->inputs();
        inputs.engine = Engine::parse(m_engine->currentData().toString().toStdString());
        const QString title = "Check against " + qt(inputs.engine.title());
        session->replaceInputs(title, std::move(inputs));
    });
}

void HeaderBar::refresh()
{
    const Inputs& inputs = session().inputs();
    const std::string location = redact(inputs.location);
    m_name->setText(shown(fileName(location)));
    m_kind->setText(describeTableKind(*inputs.table));
    m_location->setText(shown(location));
    showEngines();
    showVerdict();
}

void HeaderBar::showEngines()
{
    const Inputs& inputs = session().inputs();
    std::vector<Engine> engines = Engine::known();
    std::erase_if(engines, [&](const Engine& engine) { return !engine.takes(inputs.table->format); });
    if (std::ranges::count(engines, inputs.engine) == 0) {
        engines.push_back(inputs.engine);
    }
    const QSignalBlocker quiet(m_engine);
    m_engine->clear();
    for (const Engine& engine : engines) {
        m_engine->addItem(shown(engine.title()), qt(engine.text()));
    }
    m_engine->setCurrentIndex(m_engine->findData(qt(inputs.engine.text())));
}

void HeaderBar::showVerdict()
{
    const std::vector<Finding>& findings = session().findings();
    for (const Severity severity : {Severity::Error, Severity::Warning}) {
        if (countFindings(findings, severity) > 0) {
            return m_verdict->setState(iconOf(severity), toneOf(severity), describeCounts(findings));
        }
    }
    // Not green: a clean check is no proof of access.
    m_verdict->setState(Icon::Tick, Tone::Plain, "No conflicts");
}

} // namespace tablewright
