// SPDX-License-Identifier: MIT
#include "scenario/Recorder.h"

#include "catalog/Secrecy.h"
#include "options/OptionsPane.h"
#include "scenario/ControlNames.h"
#include "widgets/Controls.h"
#include "window/MainWindow.h"
#include "window/Workbench.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTabBar>
#include <QToolButton>

namespace tablewright {
namespace {

constexpr auto recordActionName = "recordScenario";
constexpr auto cellEditorName = "cellEditor";

/// The part that Qt makes inside a control goes by that control's name.
QString stepNameOf(const QWidget* widget)
{
    const QString name = widget->objectName().isEmpty() ? labelOf(widget) : widget->objectName();
    const bool inner = name.isEmpty() || name.startsWith("qt_");
    return inner && widget->parentWidget() ? stepNameOf(widget->parentWidget()) : name;
}

QLineEdit* lineEditOf(QWidget* widget)
{
    auto* line = qobject_cast<QLineEdit*>(widget);
    return line || !(widget->inherits("QAbstractSpinBox") || widget->inherits("QComboBox"))
               ? line
               : widget->findChild<QLineEdit*>();
}

/// It shows that a recording runs, for as long as the recorder lasts.
void addStopButton(MainWindow& window, QAction* action, const Recorder* recorder)
{
    auto* stop = named(new QToolButton, "stopRecording", QObject::tr("Stop recording"));
    stop->setText(QObject::tr("Stop recording"));
    stop->setIcon(makeIcon(Icon::Own, Tone::Error));
    stop->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    stop->setFont(fontOf(TextStyle::Small));
    stop->setFixedHeight(22);
    stop->setAutoRaise(true);
    window.statusBar()->addPermanentWidget(stop);
    QObject::connect(stop, &QToolButton::clicked, action, &QAction::trigger);
    QObject::connect(recorder, &QObject::destroyed, stop, &QObject::deleteLater);
}

} // namespace

Recorder::Recorder(MainWindow& window) : QObject(&window), m_window(window), m_recording(Recording::startingAt(window))
{
    QApplication::instance()->installEventFilter(this);
}

Recording Recorder::finish()
{
    m_action = recordActionName; // The input that ends the recording is no part of it.
    endInput();
    endTyping();
    return m_recording;
}

bool Recorder::eventFilter(QObject* receiver, QEvent* event)
{
    const QEvent::Type type = event->type();
    const bool click = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonRelease;
    if ((!click && type != QEvent::KeyPress && type != QEvent::ShortcutOverride) || !receiver->isWidgetType()) {
        return false;
    }
    auto* widget = static_cast<QWidget*>(receiver);
    // An event that nobody takes goes on to the parents. Menus and pop-up lists are known by what they trigger.
    if (widget->window()->inherits("QFileDialog") ||
        (!click && widget != widget->window()->focusWidget() && widget != widget->window())) {
        return false;
    }
    if (type != QEvent::MouseButtonRelease && !widget->isWindow()) {
        endInput();
    }
    watch(widget);
    if (widget->window()->windowType() == Qt::Popup) {
        return false;
    }
    if (type == QEvent::MouseButtonRelease) {
        noteClick(widget, *static_cast<QMouseEvent*>(event));
    } else if (type == QEvent::KeyPress && !widget->isWindow()) {
        noteKey(widget, *static_cast<QKeyEvent*>(event));
    }
    return false;
}

void Recorder::watch(QWidget* widget)
{
    for (const QAction* action : m_window.findChildren<QAction*>()) {
        connect(action, &QAction::triggered, this, &Recorder::noteAction, Qt::UniqueConnection);
    }
    if (const auto* box = qobject_cast<QComboBox*>(widget)) {
        connect(box, &QComboBox::textActivated, this, &Recorder::noteChoice, Qt::UniqueConnection);
    }
    if (const QLineEdit* line = lineEditOf(widget)) {
        connect(line, &QLineEdit::textEdited, this, &Recorder::noteText, Qt::UniqueConnection);
    } else if (const auto* area = qobject_cast<QPlainTextEdit*>(widget); area && !area->isReadOnly()) {
        connect(area, &QPlainTextEdit::textChanged, this, &Recorder::noteText, Qt::UniqueConnection);
    }
}

void Recorder::noteClick(QWidget* widget, const QMouseEvent& event)
{
    const QPoint point = event.position().toPoint();
    if (event.button() != Qt::LeftButton || !widget->rect().contains(point)) {
        return;
    }
    const auto choose = [this](const QWidget* control, const QString& item) {
        add({{"choose", {{"name", stepNameOf(control).toStdString()}, {"item", masked(item, "item", false)}}}});
    };
    const auto* view = qobject_cast<QAbstractItemView*>(widget->parentWidget());
    const auto* tool = qobject_cast<QToolButton*>(widget);
    if (const auto* tabs = qobject_cast<QTabBar*>(widget); tabs && tabs->tabAt(point) >= 0) {
        choose(tabs, tabs->tabText(tabs->tabAt(point)));
    } else if (view && view->objectName() == "grid") {
        m_selects = true;
    } else if (view && view->viewport() == widget && view->indexAt(point).isValid()) {
        choose(view, view->indexAt(point).siblingAtColumn(0).data().toString());
    } else if (qobject_cast<QAbstractButton*>(widget) && widget->isEnabled() && !(tool && tool->menu())) {
        m_step = {{"click", stepNameOf(widget).toStdString()}};
    }
}

void Recorder::noteKey(QWidget* widget, const QKeyEvent& event)
{
    const int key = event.key();
    const bool leaves = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab || key == Qt::Key_Backtab ||
                        key == Qt::Key_Escape;
    const bool types = lineEditOf(widget) || qobject_cast<QPlainTextEdit*>(widget);
    if (widget->objectName() == cellEditorName && leaves) {
        m_typing = key == Qt::Key_Escape ? std::nullopt : m_typing;
        m_selects = true;
        return;
    }
    // A letter is never written down by itself, since it may be the first of a secret.
    const bool letter = !event.text().trimmed().isEmpty() && event.text().front().isPrint();
    const bool modifier = key >= Qt::Key_Shift && key <= Qt::Key_ScrollLock;
    if (leaves || (!types && !letter && !modifier && !qobject_cast<QComboBox*>(widget))) {
        const QKeyCombination combination(event.modifiers() & ~Qt::KeypadModifier, static_cast<Qt::Key>(key));
        m_step = {{"key", QKeySequence(combination).toString().toStdString()}};
    }
}

void Recorder::noteAction()
{
    m_action = sender()->objectName().isEmpty() ? labelOf(sender()) : sender()->objectName();
}

void Recorder::noteChoice(const QString& item)
{
    add({{"choose",
          {{"name", stepNameOf(static_cast<QWidget*>(sender())).toStdString()},
           {"item", masked(item, "item", false)}}}});
}

void Recorder::noteText()
{
    const auto* widget = static_cast<QWidget*>(sender());
    const auto* line = qobject_cast<const QLineEdit*>(widget);
    const QString field = stepNameOf(widget);
    if (m_typing && m_typing->field != field) {
        endTyping();
    }
    // The step "edit" opens the editor itself.
    StepJson& steps = m_recording.scenario["steps"];
    if (field == cellEditorName && !m_typing &&
        (steps.back() == StepJson{{"click", "editValue"}} || steps.back() == StepJson{{"key", "F2"}} ||
         steps.back() == StepJson{{"key", "Return"}})) {
        steps.erase(steps.size() - 1);
    }
    m_typing = {field, line ? line->text() : static_cast<const QPlainTextEdit*>(widget)->toPlainText(),
                field == cellEditorName ? currentKey() : field.toStdString(),
                line && line->echoMode() != QLineEdit::Normal};
}

void Recorder::endInput()
{
    if (std::exchange(m_selects, false)) {
        add(stepToCurrentCell(m_window));
    }
    const QString action = std::exchange(m_action, {});
    StepJson step = std::exchange(m_step, nullptr);
    if (action.contains("paste", Qt::CaseInsensitive)) {
        add({{"clipboard", masked(QGuiApplication::clipboard()->text(), currentKey(), false)}});
    }
    if (action.isEmpty()) {
        add(std::move(step));
    } else if (action != recordActionName && action != "reveal") {
        add({{"click", action.toStdString()}});
    }
}

void Recorder::endTyping()
{
    if (const std::optional<Typing> typing = std::exchange(m_typing, std::nullopt)) {
        const std::string text = masked(typing->text, typing->key, typing->blind);
        add(typing->field == cellEditorName
                ? StepJson{{"edit", text}}
                : StepJson{{"type", {{"name", typing->field.toStdString()}, {"text", text}}}});
    }
}

void Recorder::add(StepJson step)
{
    if (!step.is_null()) {
        endTyping();
        m_recording.scenario["steps"].push_back(std::move(step));
    }
}

std::string Recorder::masked(const QString& text, const std::string& key, bool blind)
{
    std::string typed = text.toStdString();
    if (typed.empty() || (!blind && !classifyValue(key, typed).isSecret())) {
        return typed;
    }
    return placeholderFor(Value::secret(typed), m_window.session());
}

std::string Recorder::currentKey() const
{
    const std::optional<CellRef> cell = m_window.workbench().options()->currentCell();
    return cell ? cell->row.name : "value";
}

QAction* makeRecordAction(MainWindow& window)
{
    QAction* action = makeAction(&window, recordActionName, QObject::tr("&Record a scenario"));
    action->setCheckable(true);
    QObject::connect(action, &QAction::triggered, &window, [&window, action](bool starts) {
        if (const std::unique_ptr<Recorder> recorder(window.findChild<Recorder*>()); recorder) {
            askToSaveScenario(window, recorder->finish());
        } else if (starts && window.session().isOpen()) {
            addStopButton(window, action, new Recorder(window));
        } else {
            action->setChecked(false);
            emit window.session().noticed(QObject::tr("Open a table first: a recording starts from what is open."));
        }
    });
    return action;
}

} // namespace tablewright
