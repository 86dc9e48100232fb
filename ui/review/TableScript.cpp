// SPDX-License-Identifier: MIT
#include "review/TableScript.h"

#include "widgets/Banner.h"
#include "widgets/CodeView.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QPushButton>

namespace tablewright {

TableScript::TableScript(Session* session, QAction* reload, QWidget* parent)
    : Pane(session, parent), m_format(named(new QComboBox, "scriptFormat", tr("Language of the script"))),
      m_refusal(named(new Banner, "scriptVerdict", {})),
      m_force(named(new QCheckBox(tr("Copy it anyway")), "scriptForce", tr("Copy it anyway"))),
      m_copy(makeButton("copyScript", tr("Copy"), Icon::Copy)),
      m_copyReverse(makeButton("copyReverse", tr("Copy"), Icon::Copy)),
      m_forward(named(new CodeView, "script", tr("The script that changes the table"))),
      m_reverse(named(new CodeView, "reverseScript", tr("The script that takes the change back")))
{
    m_format->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_refusal->addControl(m_force);
    m_copyReverse->setAccessibleName(tr("Copy the way back"));
    QPushButton* ranIt = makeButton("checkTable", tr("I ran it: check the table"), Icon::Reload);
    setLayout(column(
        {makeSection(tr("Run this to change the table"), wrap(column({m_refusal, m_forward})), {}, {m_format, m_copy}),
         makeSection(tr("The way back"), m_reverse, {}, {m_copyReverse}), row({ranIt, Slot::spring()})},
        gap::section));

    connect(m_format, &QComboBox::activated, this, &TableScript::invalidate);
    connect(m_force, &QCheckBox::clicked, this, &TableScript::invalidate);
    connect(m_copy, &QPushButton::clicked, this, [this] { copy(false); });
    connect(m_copyReverse, &QPushButton::clicked, this, [this] { copy(true); });
    connect(ranIt, &QPushButton::clicked, reload, &QAction::trigger);
    connect(session, &Session::changed, this, [this](Session::Parts parts) {
        if (parts.testAnyFlags(Session::Table | Session::Setup)) {
            listFormats();
        }
        // A yes to one set of errors is no yes to the next.
        m_force->setChecked(false);
        invalidate();
    });
}

void TableScript::listFormats()
{
    const Inputs& inputs = session().inputs();
    m_format->clear();
    if (inputs.table->format == Format::Lance) {
        m_format->addItem("pylance", "pylance");
    } else {
        m_format->addItem("Spark SQL", "sql");
        m_format->addItem("delta-rs", "delta-rs");
        m_format->setCurrentIndex(inputs.engine.dialect() == Dialect::Spark ? 0 : 1);
    }
}

ExportRequest TableScript::request(bool reverse) const
{
    return {
        .format = m_format->currentData().toString().toStdString(), .secretsFromEnvironment = true, .reverse = reverse};
}

void TableScript::refresh()
{
    const std::vector<Finding> noWayBack = blockingFindings(session().inputs(), session().findings(), request(true));

    bool rendered = true;
    for (CodeView* view : {m_forward, m_reverse}) {
        try {
            view->showText(
                view == m_reverse && !noWayBack.empty()
                    ? "# " + shown(noWayBack.front().message)
                    : qt(renderExport(*session().resolution(), request(view == m_reverse), &session().masker()).text));
        } catch (const Error& error) {
            rendered = false;
            view->showText("# " + capitalised(shown(error.what())));
        }
        view->fitHeight(60);
    }
    const std::vector<Finding> errors = blockingFindings(session().inputs(), session().findings(), request(false));
    m_refusal->say(Severity::Error,
                   errors.empty() ? QString() : shown(errors.front().title) + ". " + shown(errors.front().message));
    m_copy->setEnabled(rendered && (errors.empty() || m_force->isChecked()));
    m_copyReverse->setEnabled(rendered && noWayBack.empty());
}

void TableScript::copy(bool reverse)
{
    session().attempt([&] {
        QGuiApplication::clipboard()->setText(qt(renderExport(*session().resolution(), request(reverse)).text));
        emit session().noticed(tr("Copied the script."));
    });
}

} // namespace tablewright
