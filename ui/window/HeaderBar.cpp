// SPDX-License-Identifier: MIT
#include "window/HeaderBar.h"

#include "catalog/Secrecy.h"
#include "common/Uri.h"
#include "problems/Verdict.h"
#include "resolve/EngineChoice.h"
#include "session/Prober.h"
#include "widgets/Controls.h"
#include "widgets/Form.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

#include <algorithm>

namespace tablewright {
namespace {

QString describeTableKind(const Session& session)
{
    const Table& table = *session.inputs().table;
    const QString format = table.format == Format::Lance ? "Lance" : "Delta";
    if (isUnread(session)) {
        return QObject::tr("not read");
    }
    if (table.isNew) {
        return QObject::tr("%1 · described, not read").arg(format);
    }
    return QObject::tr("%1 · version %2")
        .arg(format + (table.branch ? " · " + shown(*table.branch) : ""))
        .arg(table.version);
}

/// "deltalake 1.6.3". Until a version is chosen, what older ones pick at random still counts as an error.
QString packageTitle(const Engine& engine)
{
    const QString title = shown(engine.package() + engine.title().substr(engine.name().size()));
    return engine.version() ? title : QObject::tr("%1 (assumed)").arg(title);
}

} // namespace

HeaderBar::HeaderBar(Session* session, const Prober* prober, QAction* back, const QList<QAction*>& actions,
                     QWidget* parent)
    : Pane(session, parent), m_prober(prober), m_name(named(new Label({}, TextStyle::Heading), "tableName", {})),
      m_kind(new Label({}, TextStyle::Small, Tone::Muted)), m_location(new Label({}, TextStyle::Small, Tone::Muted)),
      m_verdict(named(new Label({}, TextStyle::SmallStrong), "verdict", {})),
      m_engine(named(new QComboBox, "engine", tr("The library that will read the options")))
{
    named(this, "header", tr("Table"));
    setBackgroundRole(QPalette::Window);
    m_verdict->setPill(true);
    m_kind->setContentsMargins(0, 3, 0, 0);
    m_kind->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_engine->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_engine->setMaxVisibleItems(24);

    QToolButton* backButton = makeToolButton(back, Qt::ToolButtonTextBesideIcon);
    backButton->hide();
    connect(back, &QAction::enabledChanged, backButton, &QWidget::setVisible);
    QBoxLayout* buttons = row({}, 2);
    for (QAction* action : actions) {
        buttons->addWidget(makeToolButton(action, action->priority() == QAction::LowPriority
                                                      ? Qt::ToolButtonIconOnly
                                                      : Qt::ToolButtonTextBesideIcon));
    }
    setLayout(row(
        {backButton, {column({row({m_name, m_kind, Slot::spring()}), m_location}, 0), 1}, m_verdict, m_engine, buttons},
        gap::wide, {gap::wide, 4, gap::normal, 6}));

    connect(m_engine, &QComboBox::activated, this, &HeaderBar::chooseEngine);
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
    if (const std::pair wanted(inputs.table->format, inputs.engine); std::exchange(m_listedFor, wanted) != wanted) {
        listEngines();
    }
}

void HeaderBar::listEngines()
{
    const Inputs& inputs = session().inputs();
    std::vector<Engine> engines;
    for (const Engine& library : Engine::all(Engine::Role::Options, inputs.table->format)) {
        std::ranges::copy(library.offeredVersions(Engine::Role::Options), std::back_inserter(engines));
    }
    if (std::ranges::count(engines, inputs.engine) == 0) {
        engines.push_back(inputs.engine);
    }
    m_engine->clear();
    for (const Engine& engine : engines) {
        m_engine->addItem(makeIcon(engine.basis() == Basis::Guess ? Icon::Unknown : Icon::None), packageTitle(engine),
                          qt(engine.text()));
        m_engine->setItemData(m_engine->count() - 1, plainTip(shown(engine.describeBasis())), Qt::ToolTipRole);
    }
    m_engine->addItem(tr("Another version…"));
    m_engine->setCurrentIndex(m_engine->findData(qt(inputs.engine.text())));
    m_engine->setToolTip(plainTip(describeEngine(inputs)));
}

void HeaderBar::chooseEngine()
{
    if (m_engine->currentData().isValid()) {
        return useEngine(Engine::parse(m_engine->currentData().toString().toStdString()));
    }
    const Engine current = session().inputs().engine;
    m_engine->setCurrentIndex(m_engine->findData(qt(current.text())));
    auto* form = new Form(this, "versionForm", tr("Check against another version"),
                          tr("Type the version of %1 that your job installs.").arg(qt(current.package())));
    const QLineEdit* version = form->addText("version", tr("Version"), "1.2.3");
    form->onAccept(tr("Use it"), [=, this] { useEngine(Engine::parse(current.id() + '@' + textOf(version))); });
    form->present(440);
}

void HeaderBar::useEngine(const Engine& engine)
{
    Inputs inputs = session().inputs();
    tablewright::chooseEngine(inputs, engine);
    session().replaceInputs(tr("Check against %1").arg(qt(engine.title())), std::move(inputs));
    emit session().noticed(shown(engine.describeBasis()));
}

} // namespace tablewright
