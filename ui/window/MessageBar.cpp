// SPDX-License-Identifier: MIT
#include "window/MessageBar.h"

#include "widgets/Controls.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QPushButton>
#include <QToolButton>

namespace tablewright {

MessageBar::MessageBar(Session* session, QAction* dismiss, QWidget* parent)
    : Banner(parent), m_session(session), m_remedies(row({}))
{
    named(this, "banner", {});
    addControl(wrap(m_remedies));
    addControl(makeToolButton(dismiss));
    connect(dismiss, &QAction::triggered, this, &Banner::clear);
    connect(session, &Session::failed, this, &MessageBar::showError);
    connect(session, &Session::remediesOffered, this, &MessageBar::offer);
    connect(session, &Session::recovered, this, &MessageBar::dropError);
    connect(session, &Session::changed, this, [this](Session::Parts parts) {
        if (parts.testFlag(Session::Table)) {
            showTableWarnings();
        } else if (parts.testAnyFlags(Session::Options | Session::Properties | Session::Setup | Session::Saved)) {
            dropError();
        }
    });
}

void MessageBar::showError(const QString& message)
{
    m_showsError = true;
    offer({});
    say(Severity::Error, withoutFlags(message));
}

void MessageBar::dropError()
{
    if (std::exchange(m_showsError, false)) {
        clear();
    }
}

void MessageBar::offer(const std::vector<Remedy>& remedies)
{
    clearLayout(m_remedies);
    for (const Remedy& remedy : remedies) {
        QPushButton* button = makeButton(remedy.name, remedy.text);
        clickOnReturn(button);
        connect(button, &QPushButton::clicked, this, remedy.run);
        m_remedies->addWidget(button);
    }
}

void MessageBar::showTableWarnings()
{
    constexpr int mostWarnings = 3;
    QStringList sentences;
    for (const auto* warnings : {&m_session->workspace().notices, &m_session->inputs().table->warnings}) {
        for (const std::string& warning : *warnings) {
            sentences << shown(warning) + (warning.ends_with('.') ? "" : ".");
        }
    }
    if (sentences.size() > mostWarnings) {
        sentences = sentences.mid(0, mostWarnings) << tr("Overview lists the rest.");
    }
    m_showsError = false;
    offer({});
    say(Severity::Warning, sentences.join(' '));
}

} // namespace tablewright
