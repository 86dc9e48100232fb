// SPDX-License-Identifier: MIT
#include "scenario/ControlNames.h"

#include "common/Text.h"

#include <QAbstractButton>
#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QRegularExpression>

namespace tablewright {
namespace {

QString bareLabel(QString text)
{
    static const QRegularExpression decoration("&(?!&)|(…|\\.\\.\\.|:)$");
    return text.remove(decoration).trimmed();
}

template <typename Control, typename Usable>
Control* firstLabelled(const QWidget* root, const QString& label, Usable usable)
{
    const QString wanted = bareLabel(label);
    for (Control* control : wanted.isEmpty() ? QList<Control*>() : root->findChildren<Control*>()) {
        if (usable(control) && labelOf(control).compare(wanted, Qt::CaseInsensitive) == 0) {
            return control;
        }
    }
    return nullptr;
}

} // namespace

QString labelOf(const QObject* control)
{
    if (const auto* action = qobject_cast<const QAction*>(control)) {
        return bareLabel(action->text());
    }
    const auto* widget = qobject_cast<const QWidget*>(control);
    if (!widget || !widget->parentWidget() || qobject_cast<const QLabel*>(widget)) {
        return {};
    }
    if (const auto* button = qobject_cast<const QAbstractButton*>(widget); button && !button->text().isEmpty()) {
        return bareLabel(button->text());
    }
    for (const QLabel* label : widget->parentWidget()->findChildren<QLabel*>(Qt::FindDirectChildrenOnly)) {
        if (label->buddy() == widget) {
            return bareLabel(label->text());
        }
    }
    const auto* line = qobject_cast<const QLineEdit*>(widget);
    return bareLabel(line && widget->accessibleName().isEmpty() ? line->placeholderText() : widget->accessibleName());
}

QWidget* widgetLabelled(const QWidget* root, const QString& label)
{
    return firstLabelled<QWidget>(root, label, [](const QWidget* widget) { return widget->isVisible(); });
}

QAction* actionLabelled(const QWidget* root, const QString& label)
{
    return firstLabelled<QAction>(root, label,
                                  [](const QAction* action) { return action->isVisible() && !action->menu(); });
}

std::string suggestControl(const QWidget* root, const QString& wanted)
{
    const std::string lower = wanted.toLower().toStdString();
    std::size_t least = lower.size() / 2 + 1;
    QString nearest;
    for (const QObject* control : root->findChildren<QObject*>()) {
        const auto* widget = qobject_cast<const QWidget*>(control);
        if (widget ? !widget->isVisible() : !control->inherits("QAction")) {
            continue;
        }
        for (const QString& name : {control->objectName(), labelOf(control)}) {
            const std::size_t distance = editDistance(lower, name.toLower().toStdString());
            if (distance < least && !name.isEmpty()) {
                least = distance;
                nearest = name;
            }
        }
    }
    return nearest.isEmpty() ? "" : "; did you mean \"" + nearest.toStdString() + "\"?";
}

} // namespace tablewright
