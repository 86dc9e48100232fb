// SPDX-License-Identifier: MIT
#include "properties/EditCopier.h"

#include "export/PropertyExport.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QPushButton>

namespace tablewright {

EditCopier::EditCopier(Session* session, const QString& name, QWidget* parent)
    : QWidget(parent), m_session(session),
      m_format(named(new QComboBox, qPrintable(name + "Format"), "Copy the edits as")),
      m_forward(makeButton(qPrintable(name + "CopyEdits"), "Copy edits", Icon::Copy)),
      m_reverse(makeButton(qPrintable(name + "CopyReverse"), "Copy reverse", Icon::Undo))
{
    m_format->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_forward->setToolTip("The code that makes the pending edits. tablewright never writes to the table.");
    m_reverse->setToolTip("The code that restores the stored values afterwards.");
    setLayout(row({m_format, m_forward, m_reverse}));
    connect(session, &Session::changed, this, &EditCopier::follow);
    connect(m_format, &QComboBox::activated, this, &EditCopier::follow);
    connect(m_forward, &QPushButton::clicked, this, [this] { copy(m_forward, false); });
    connect(m_reverse, &QPushButton::clicked, this, [this] { copy(m_reverse, true); });
    follow();
}

void EditCopier::follow()
{
    const bool lance = m_session->isOpen() && m_session->inputs().table->format == Format::Lance;
    if (m_format->count() == 0 || lance != (m_format->currentData() == "pylance")) {
        m_format->clear();
        if (lance) {
            m_format->addItem("pylance", "pylance");
        } else {
            m_format->addItem("Spark SQL", "sql");
            m_format->addItem("delta-rs", "delta-rs");
        }
    }
    m_forward->setIcon(makeIcon(Icon::Copy));
    m_reverse->setIcon(makeIcon(Icon::Undo));
    setEnabled(m_session->isOpen() && !m_session->inputs().propertyEdits.empty());
}

void EditCopier::copy(QPushButton* button, bool reverse)
{
    try {
        const std::string format = m_format->currentData().toString().toStdString();
        QGuiApplication::clipboard()->setText(qt(renderPropertyEdits(m_session->inputs(), format, reverse)));
        follow();
        button->setIcon(makeIcon(Icon::Tick, Tone::Good));
    } catch (const Error& error) {
        emit m_session->failed(shown(error.what()));
    }
}

} // namespace tablewright
