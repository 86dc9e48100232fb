// SPDX-License-Identifier: MIT
#include "widgets/EnginePicker.h"

#include "resolve/EngineChoice.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QStyleOptionComboBox>

#include <algorithm>
#include <iterator>

namespace tablewright {
namespace {

/// "deltalake 1.6.3". Until a version is chosen, what older ones pick at random still counts as an error.
QString packageTitle(const Engine& engine)
{
    const QString title = shown(engine.package() + engine.title().substr(engine.name().size()));
    return engine.version() ? title : QObject::tr("%1 (assumed)").arg(title);
}

} // namespace

EnginePicker::EnginePicker(const char* objectName, QWidget* parent) : QComboBox(parent)
{
    named(this, objectName, tr("The library that will read the options"));
    setMaxVisibleItems(20);
    connect(this, &QComboBox::activated, this, [this] {
        const QVariant engine = currentData();
        // The choice shows once it has been made, which a question on the way can still prevent.
        showCurrent();
        if (engine.isValid()) {
            emit chosen(Engine::parse(engine.toString().toStdString()));
        } else {
            askForVersion();
        }
    });
}

void EnginePicker::present(const std::set<Format>& formats, const std::optional<Engine>& current)
{
    if (formats == m_formats && current == m_current) {
        return;
    }
    m_formats = formats;
    m_current = current;
    std::vector<Engine> engines;
    for (const Engine& library : libraries()) {
        std::ranges::copy(library.offeredVersions(Engine::Role::Options), std::back_inserter(engines));
    }
    if (current && std::ranges::count(engines, *current) == 0) {
        engines.push_back(*current);
    }
    clear();
    for (const Engine& engine : engines) {
        addItem(makeIcon(engine.basis() == Basis::Guess ? Icon::Unknown : Icon::None), packageTitle(engine),
                qt(engine.text()));
        setItemData(count() - 1, plainTip(shown(engine.describeBasis())), Qt::ToolTipRole);
    }
    addItem(tr("Another version…"));
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + gap::section);
    showCurrent();
    updateGeometry();
}

QSize EnginePicker::sizeHint() const
{
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const int text = fontMetrics().horizontalAdvance(currentIndex() < 0 ? placeholderText() : currentText());
    return style()->sizeFromContents(QStyle::CT_ComboBox, &option,
                                     {text + iconSize().width() + gap::tight, fontMetrics().height()}, this);
}

std::vector<Engine> EnginePicker::libraries() const
{
    std::vector<Engine> libraries = Engine::all(Engine::Role::Options);
    std::erase_if(libraries, [this](const Engine& library) {
        return std::ranges::none_of(m_formats, [&](Format format) { return library.takes(format); });
    });
    return libraries;
}

void EnginePicker::showCurrent()
{
    setCurrentIndex(m_current ? findData(qt(m_current->text())) : -1);
}

void EnginePicker::askForVersion()
{
    auto* form = new Form(this, "versionForm", tr("Check against another version"),
                          tr("Type the version that your jobs install, or will after an upgrade."));
    auto* library = form->addField("library", tr("Library"), new QComboBox);
    for (const Engine& each : libraries()) {
        library->addItem(qt(each.package()), qt(each.id()));
    }
    library->setCurrentIndex(m_current ? std::max(0, library->findData(qt(m_current->id()))) : 0);
    QLineEdit* version = form->addText("version", tr("Version"), "1.2.3");
    form->onAccept(tr("Use it"), [=, this] {
        if (textOf(version).empty()) {
            refuse(tr("Type a version, such as 1.5.0."));
        }
        emit chosen(Engine::parse(library->currentData().toString().toStdString() + '@' + textOf(version)));
    });
    form->setFirstField(version);
    form->present(440);
}

void useEngine(Session& session, const Engine& engine)
{
    Inputs inputs = session.inputs();
    chooseEngine(inputs, engine);
    session.replaceInputs(QObject::tr("Check against %1").arg(qt(engine.title())), std::move(inputs));
    emit session.noticed(shown(engine.describeBasis()));
}

} // namespace tablewright
