// SPDX-License-Identifier: MIT
#include "paths/PathsPane.h"

#include "paths/DeltaPathsView.h"
#include "paths/LancePathsView.h"
#include "session/Session.h"
#include "widgets/Controls.h"

namespace tablewright {

PathsPane::PathsPane(Session* session, Jobs* jobs, QWidget* parent) : QWidget(parent)
{
    named(this, "pathsPane", tr("Write paths"));
    auto* delta = new DeltaPathsView(session, jobs);
    auto* lance = new LancePathsView(session);
    setLayout(column({delta, lance}, 0));

    const auto showFormat = [=] {
        const bool isDelta = session->isOpen() && session->inputs().table->format == Format::Delta;
        delta->setVisible(isDelta);
        lance->setVisible(!isDelta);
    };
    connect(session, &Session::changed, this, showFormat);
    showFormat();
}

} // namespace tablewright
