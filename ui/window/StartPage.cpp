// SPDX-License-Identifier: MIT
#include "window/StartPage.h"

#include "session/Preferences.h"
#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"
#include "workspace/Workspace.h"

#include <QAbstractButton>
#include <QAction>
#include <QFileInfo>
#include <QKeyEvent>
#include <QPainter>

namespace tablewright {
namespace {

constexpr int tileWidth = 440;

/// A wide button with a title and a line about it. QCommandLinkButton has no frame, and smears the title with a bold
/// weight that the font lacks.
class Tile : public QAbstractButton {
public:
    Tile(const QString& name, const QIcon& icon, const QString& title, const QString& detail)
    {
        setObjectName(name);
        setIcon(icon);
        setAccessibleName(title);
        setAccessibleDescription(detail);
        setFixedSize(tileWidth, 56);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        const Colours& c = colours();
        const bool focused = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        drawBox(painter, rect(), underMouse() ? c.hover : c.surface, focused ? c.ink(Tone::Accent) : c.line, 8);
        icon().paint(&painter, {gap::section, 18, 20, 20});
        const QRect line(2 * gap::section + 18, 10, width() - 3 * gap::section - 14, 18);
        drawText(painter, line, accessibleName(), TextStyle::Strong, Tone::Plain);
        drawText(painter, line.translated(0, 18), accessibleDescription(), TextStyle::Small, Tone::Muted, Qt::AlignLeft,
                 Qt::ElideMiddle);
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            click();
        } else {
            QAbstractButton::keyPressEvent(event);
        }
    }
};

Label* startCaption(const QString& text)
{
    return new Label(text, TextStyle::Caption, Tone::Muted);
}

} // namespace

QString demoTitle(const std::string& name)
{
    return name == "estate"  ? QObject::tr("Many tables and jobs")
           : name == "delta" ? QObject::tr("A Delta table")
           : name == "clean" ? QObject::tr("A clean Lance dataset")
                             : QObject::tr("A Lance dataset with %1").arg(qt(name));
}

StartPage::StartPage(const QList<QAction*>& ways, const Preferences* preferences, QWidget* parent)
    : QWidget(parent), m_preferences(preferences), m_ways(column({})), m_recent(column({}))
{
    named(this, "start", tr("Start"));
    QBoxLayout* open = column({startCaption(tr("Start")), m_ways, Slot::spring()});
    for (QAction* action : ways) {
        addWay(action);
    }

    QBoxLayout* examples = column({startCaption(tr("Try a demo"))});
    for (const auto& [name, description] : demos()) {
        examples->addWidget(
            makeOpeningTile("demo-" + qt(name), demoTitle(name), capitalised(qt(description)), {.demo = name}));
    }
    examples->addSpacing(gap::normal);
    examples->addLayout(m_recent);
    examples->addStretch();

    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(56));
    QBoxLayout* title = row(
        {logo,
         {column({new Label("tablewright", TextStyle::Title),
                  new Label(tr("See what each store of a Lance or Delta table will really get, before any job runs."),
                            TextStyle::Body, Tone::Muted)},
                 0),
          1}},
        gap::section);
    auto* hint = new Label({}, TextStyle::Small);
    hint->setState(Icon::Note, Tone::Muted,
                   tr("You can drop a table's folder, a workspace or option files anywhere on this window. Tables are "
                      "never written."));
    QBoxLayout* content = column({title, row({open, examples}, 2 * gap::wide), hint}, 28);
    setLayout(column({Slot::spring(), row({Slot::spring(), content, Slot::spring()}), Slot::spring()}, 0, barMargins));
}

void StartPage::addWay(QAction* action)
{
    auto* tile =
        new Tile(action->objectName() + "Tile", action->icon(), action->text().remove('&'), action->whatsThis());
    connect(tile, &Tile::clicked, action, &QAction::trigger);
    m_ways->addWidget(tile);
}

QWidget* StartPage::makeOpeningTile(const QString& name, const QString& title, const QString& detail,
                                    const OpenRequest& request)
{
    auto* tile = new Tile(name, makeIcon(Icon::Table), title, detail);
    connect(tile, &Tile::clicked, this, [this, request] { emit openRequested(request); });
    return tile;
}

void StartPage::showEvent(QShowEvent* event)
{
    clearLayout(m_recent);
    const QStringList recent = m_preferences->recentWorkspaces().mid(0, 3);
    if (!recent.isEmpty()) {
        m_recent->addWidget(startCaption(tr("Recent workspaces")));
    }
    for (int number = 1; const QString& path : recent) {
        const QFileInfo file(path);
        m_recent->addWidget(makeOpeningTile(QString("recent-%1").arg(number++), file.baseName(), file.path(),
                                            requestToOpen(path.toStdString())));
    }
    QWidget::showEvent(event);
}

} // namespace tablewright
