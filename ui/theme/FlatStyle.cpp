// SPDX-License-Identifier: MIT
#include "theme/FlatStyle.h"

#include "theme/Painting.h"

#include <QPainter>
#include <QStyleOption>

namespace tablewright {
namespace {

constexpr int controlHeight = 28;
constexpr int labelGap = 6;

bool hasKeyboardFocus(const QStyleOption* option)
{
    return option->state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isHot(const QStyleOption* option)
{
    return option->state.testFlag(QStyle::State_Enabled) &&
           option->state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_Sunken);
}

bool isPrimary(const QStyleOption* option)
{
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    return button && button->features.testFlag(QStyleOptionButton::DefaultButton) &&
           button->state.testFlag(QStyle::State_Enabled);
}

/// An icon and a text side by side, centred. Fusion sets them too close together.
void drawButtonLabel(const QStyleOption* option, QPainter* painter, const QIcon& icon, const QString& text)
{
    const bool enabled = option->state.testFlag(QStyle::State_Enabled);
    const QColor ink = isPrimary(option) ? colours().onAccent : option->palette.color(QPalette::ButtonText);
    const int lead = icon.isNull() ? 0 : iconSize + labelGap;
    const int width = lead + option->fontMetrics.size(Qt::TextHideMnemonic, text).width();
    const QRect area = option->rect.adjusted(std::max(0, (option->rect.width() - width) / 2), 0, 0, 0);
    if (!icon.isNull()) {
        QPixmap pixmap = icon.pixmap(QSize(iconSize, iconSize), painter->device()->devicePixelRatio(),
                                     enabled ? QIcon::Normal : QIcon::Disabled);
        if (isPrimary(option)) {
            QPainter tinting(&pixmap);
            tinting.setCompositionMode(QPainter::CompositionMode_SourceIn);
            tinting.fillRect(pixmap.rect(), ink);
        }
        painter->drawPixmap(area.left(), area.top() + (area.height() - iconSize) / 2, pixmap);
    }
    painter->save();
    painter->setPen(ink);
    painter->drawText(area.adjusted(lead, 0, 0, 0), Qt::AlignVCenter | Qt::TextHideMnemonic, text);
    painter->restore();
}

void drawButtonFace(const QStyleOption* option, QPainter* painter, bool outlined)
{
    const Colours& c = colours();
    const bool on = option->state.testFlag(QStyle::State_On);
    const QColor accent = c.ink(Tone::Accent);
    if (isPrimary(option)) {
        drawBox(*painter, option->rect, isHot(option) ? accent.darker(112) : accent);
    } else if (outlined || on || isHot(option)) {
        const QColor edge = !outlined ? QColor() : option->state.testFlag(QStyle::State_Enabled) ? c.outline : c.line;
        drawBox(*painter, option->rect,
                on              ? c.tint(Tone::Accent)
                : isHot(option) ? c.hover
                                : c.surface,
                on ? accent : edge);
    }
    if (hasKeyboardFocus(option)) {
        drawBox(*painter, option->rect, {}, accent);
        drawBox(*painter, option->rect.adjusted(1, 1, -1, -1), {}, isPrimary(option) ? c.onAccent : accent);
    }
}

void drawField(const QStyleOption* option, QPainter* painter)
{
    const Colours& c = colours();
    const bool enabled = option->state.testFlag(QStyle::State_Enabled);
    const QColor edge = option->state.testFlag(QStyle::State_HasFocus) ? c.ink(Tone::Accent) : c.outline;
    drawBox(*painter, option->rect, enabled ? c.surface : c.window, enabled ? edge : c.line);
}

void drawCheck(const QStyleOption* option, QPainter* painter)
{
    const Colours& c = colours();
    const bool on = option->state.testFlag(QStyle::State_On);
    drawBox(*painter, option->rect, on ? c.ink(Tone::Accent) : c.surface, on ? QColor() : c.ink(Tone::Muted), 3);
    if (on) {
        drawIcon(*painter, option->rect.adjusted(1, 1, -1, -1), Icon::Tick, c.onAccent);
    }
}

void drawTab(const QStyleOptionTab* tab, QPainter* painter)
{
    const bool selected = tab->state.testFlag(QStyle::State_Selected);
    if (hasKeyboardFocus(tab)) {
        drawBox(*painter, tab->rect.adjusted(2, 4, -2, -5), {}, colours().ink(Tone::Accent));
    }
    drawText(*painter, tab->rect, tab->text, selected ? TextStyle::Strong : TextStyle::Body,
             selected || isHot(tab) ? Tone::Plain : Tone::Muted, Qt::AlignHCenter);
    if (selected) {
        painter->fillRect(tab->rect.adjusted(10, tab->rect.height() - 2, -10, 0), colours().ink(Tone::Accent));
    }
}

void drawProgress(const QStyleOptionProgressBar* bar, QPainter* painter)
{
    QRect track(bar->rect.left(), bar->rect.center().y() - 2, bar->rect.width(), 6);
    drawBox(*painter, track, colours().line, {}, 3);
    if (bar->maximum > bar->minimum) {
        track.setWidth(QStyle::sliderPositionFromValue(bar->minimum, bar->maximum, bar->progress, track.width()));
    } else {
        // Without a total, a third of the track moves back and forth with the bar's "beat" property.
        constexpr int beats = 8;
        const int beat = bar->styleObject ? bar->styleObject->property("beat").toInt() + beats / 2 : 0;
        const int room = track.width() * 2 / 3;
        const int offset = room * std::abs(beat % (2 * beats) - beats) / beats;
        track.adjust(offset, 0, offset - room, 0);
    }
    drawBox(*painter, track, colours().ink(Tone::Accent), {}, 3);
}

void drawChevron(QPainter* painter, const QRect& area, Icon icon)
{
    drawIcon(*painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {12, 12}, area), icon,
             colours().ink(Tone::Muted));
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool:
        return drawButtonFace(option, painter,
                              element == PE_PanelButtonCommand || !option->state.testFlag(State_AutoRaise));
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option); frame && frame->lineWidth > 0) {
            return drawField(option, painter);
        }
        break;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
        return drawCheck(option, painter);
    case PE_Frame:
        return drawBox(*painter, option->rect, {}, colours().line, 0);
    case PE_FrameFocusRect:
        if (hasKeyboardFocus(option) && !(widget && widget->inherits("QPushButton"))) {
            drawBox(*painter, option->rect, {}, colours().ink(Tone::Accent), 2);
        }
        return;
    case PE_PanelScrollAreaCorner:
        return painter->fillRect(option->rect, colours().surface);
    case PE_FrameTabBarBase:
        return;
    default:
        break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    const QRect rect = option->rect;
    switch (element) {
    case CE_PushButtonLabel:
        if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option); !button->text.isEmpty()) {
            return drawButtonLabel(option, painter, button->icon, button->text);
        }
        break;
    case CE_ToolButtonLabel:
        if (const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
            tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon) {
            return drawButtonLabel(option, painter, tool->icon, tool->text);
        }
        break;
    case CE_TabBarTab:
        return drawTab(qstyleoption_cast<const QStyleOptionTab*>(option), painter);
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        painter->fillRect(rect, colours().window);
        if (element == CE_HeaderEmptyArea && !option->state.testFlag(State_Horizontal)) {
            painter->fillRect(rect.adjusted(rect.width() - 1, 0, 0, 0), colours().line);
        } else {
            painter->fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), colours().line);
        }
        return;
    case CE_HeaderLabel:
        if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option)) {
            // In line with the text of the cells below it.
            QStyleOptionHeader label = *header;
            const int margin = pixelMetric(PM_HeaderMargin, option, widget);
            label.rect.adjust((header->section == 0 ? gap::wide : gap::normal) - margin, 0, margin - gap::tight, 0);
            return QProxyStyle::drawControl(element, &label, painter, widget);
        }
        break;
    case CE_Splitter:
        return painter->fillRect(rect, colours().line);
    case CE_ProgressBar:
        return drawProgress(qstyleoption_cast<const QStyleOptionProgressBar*>(option), painter);
    default:
        break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    switch (control) {
    case CC_ComboBox:
        drawField(option, painter);
        return drawChevron(painter, part(SC_ComboBoxArrow), Icon::Down);
    case CC_SpinBox:
        drawField(option, painter);
        drawChevron(painter, part(SC_SpinBoxUp), Icon::Up);
        return drawChevron(painter, part(SC_SpinBoxDown), Icon::Down);
    case CC_ScrollBar:
        painter->fillRect(option->rect, option->palette.base());
        return drawBox(*painter, part(SC_ScrollBarSlider).adjusted(2, 2, -2, -2),
                       isHot(option) ? colours().ink(Tone::Muted) : colours().outline, {}, 3);
    default:
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const
{
    const QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    switch (type) {
    case CT_PushButton:
        return {std::max(contents.width() + 24, 64), controlHeight};
    case CT_ToolButton:
        return {std::max(size.width() + 4, controlHeight), controlHeight};
    case CT_LineEdit:
    case CT_ComboBox:
    case CT_SpinBox:
        return {size.width() + 8, controlHeight};
    case CT_TabBarTab:
        return {contents.width() + 6, 38};
    case CT_ItemViewItem:
    case CT_HeaderSection:
        return {size.width() + 8, std::max(size.height(), rowHeight)};
    default:
        return size;
    }
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const
{
    const QRect rect = QProxyStyle::subElementRect(element, option, widget);
    return element == SE_LineEditContents && rect != option->rect ? rect.adjusted(6, 0, -4, 0) : rect;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    const QRect rect = QProxyStyle::subControlRect(control, option, part, widget);
    const bool isText = (control == CC_ComboBox && part == SC_ComboBoxEditField) ||
                        (control == CC_SpinBox && part == SC_SpinBoxEditField);
    return isText ? rect.adjusted(4, 0, 0, 0) : rect;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 10;
    case PM_FocusFrameHMargin:
        return widget && widget->inherits("QListWidget") ? gap::normal : 2;
    case PM_SplitterWidth:
        return 1;
    case PM_ButtonIconSize:
    case PM_SmallIconSize:
    case PM_ToolBarIconSize:
        return iconSize;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return gap::normal;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const
{
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText:
    case SH_ComboBox_Popup:
    case SH_Widget_Animation_Duration:
    case SH_ItemView_ActivateItemOnSingleClick:
        return 0;
    case SH_Table_GridLineColor:
        return static_cast<int>(colours().line.rgba());
    default:
        return QProxyStyle::styleHint(hint, option, widget, result);
    }
}

} // namespace tablewright
