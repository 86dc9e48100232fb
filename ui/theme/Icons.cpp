// SPDX-License-Identifier: MIT
#include "theme/Icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QTextStream>

#include <map>

namespace tablewright {
namespace {

/// Outlines on a 16 by 16 grid. M, L, C and Z are SVG's; O is a circle (x y radius) and R a rounded rectangle.
const std::map<Icon, const char*>& outlines()
{
    static const std::map<Icon, const char*> all = {
        {Icon::Error, "O 8 8 6.3 M 5.8 5.8 L 10.2 10.2 M 10.2 5.8 L 5.8 10.2"},
        {Icon::Warning, "M 8 2 L 14.5 13.5 L 1.5 13.5 Z M 8 6.5 L 8 9.2 O 8 11.4 0.15"},
        {Icon::Note, "O 8 8 6.3 M 8 7.5 L 8 11 O 8 5.1 0.15"},
        {Icon::Good, "O 8 8 6.3 M 5.2 8.2 L 7.2 10.2 L 10.8 6"},
        {Icon::Unknown, "O 8 8 6.3 M 6.1 6.3 C 6.3 4 9.9 4.1 9.9 6.3 C 9.9 7.7 8 7.7 8 9 O 8 11.3 0.15"},
        {Icon::Random, "R 2 2 12 12 O 5.3 5.3 0.35 O 8 8 0.35 O 10.7 10.7 0.35"},
        {Icon::Own, "O 8 8 0.6 O 8 8 1.9"},
        {Icon::Lock, "R 3 7 10 7 M 5.3 7 L 5.3 5 C 5.3 1.3 10.7 1.3 10.7 5 L 10.7 7"},
        {Icon::Key, "O 5 11 3 M 7.2 8.8 L 13.5 2.5 M 11.5 4.5 L 13.7 6.7"},
        {Icon::Link, "M 6.3 4.5 L 5 4.5 C 0.4 4.5 0.4 11.5 5 11.5 L 6.3 11.5 M 9.7 4.5 L 11 4.5 C 15.6 4.5 15.6 11.5 "
                     "11 11.5 L 9.7 11.5 M 5.5 8 L 10.5 8"},
        {Icon::Terminal, "M 2.5 4 L 6.5 8 L 2.5 12 M 8.5 12.5 L 13.5 12.5"},
        {Icon::Clock, "O 8 8 6.3 M 8 4.5 L 8 8 L 10.5 9.5"},
        {Icon::Cloud, "M 4.5 12.5 C 0.5 12.5 0.5 7.3 4 7 C 4.3 2.3 10.8 2.2 11.4 6.4 C 15.6 6.5 15.6 12.5 11.5 12.5 Z"},
        {Icon::Disk, "R 1.5 4.5 13 7 O 4.5 8 0.2 M 8.5 8 L 11.5 8"},
        {Icon::Table, "R 2 2.5 12 11 M 2 6.5 L 14 6.5 M 6.5 6.5 L 6.5 13.5"},
        {Icon::Layers, "M 8 2 L 14 5.5 L 8 9 L 2 5.5 Z M 2 10 L 8 13.5 L 14 10"},
        {Icon::File, "M 3.5 1.7 L 9 1.7 L 12.5 5.2 L 12.5 14.3 L 3.5 14.3 Z M 8.7 2 L 8.7 5.5 L 12.3 5.5"},
        {Icon::Folder, "M 1.7 3 L 6 3 L 7.7 5 L 14.3 5 L 14.3 13 L 1.7 13 Z"},
        {Icon::Paste, "M 5.5 3 L 3 3 L 3 14.3 L 13 14.3 L 13 3 L 10.5 3 R 5.5 1.7 5 3"},
        {Icon::Copy, "R 5.5 5.5 8.5 8.5 M 3 10.5 L 2 10.5 L 2 2 L 10.5 2 L 10.5 3"},
        {Icon::Save,
         "M 2.5 2.5 L 11 2.5 L 13.5 5 L 13.5 13.5 L 2.5 13.5 Z M 5 13.5 L 5 9 L 11 9 L 11 13.5 M 5 5.5 L 9 5.5"},
        {Icon::Export, "M 8 10 L 8 2 M 5 5 L 8 2 L 11 5 M 2.5 9.5 L 2.5 13.5 L 13.5 13.5 L 13.5 9.5"},
        {Icon::Add, "M 8 3 L 8 13 M 3 8 L 13 8"},
        {Icon::Remove, "M 2.5 4.5 L 13.5 4.5 M 6 4.5 L 6 2 L 10 2 L 10 4.5 M 4 4.5 L 4.6 14 L 11.4 14 L 12 4.5"},
        {Icon::Close, "M 4 4 L 12 12 M 12 4 L 4 12"},
        {Icon::Edit, "M 2.5 13.5 L 3.2 10.3 L 11 2.5 L 13.5 5 L 5.7 12.8 Z M 9.3 4.2 L 11.8 6.7"},
        {Icon::Fix, "M 2.5 13.5 L 9 7 M 11.5 1.8 L 11.5 7.2 M 8.8 4.5 L 14.2 4.5 O 5 3.5 0.2 O 12.5 11 0.2"},
        {Icon::Shield, "M 8 1.7 L 13.3 3.7 L 13.3 8 C 13.3 11.3 11 13.2 8 14.4 C 5 13.2 2.7 11.3 2.7 8 L 2.7 3.7 Z M "
                       "5.7 8 L 7.4 9.7 L 10.4 6.3"},
        {Icon::Probe, "M 1.5 8 L 4.3 8 L 6.2 2.8 L 9.8 13.2 L 11.7 8 L 14.5 8"},
        {Icon::Undo, "M 5.5 3 L 2.5 6 L 5.5 9 M 2.5 6 L 10 6 C 14.7 6 14.7 13 10 13 L 7 13"},
        {Icon::Redo, "M 10.5 3 L 13.5 6 L 10.5 9 M 13.5 6 L 6 6 C 1.3 6 1.3 13 6 13 L 9 13"},
        {Icon::Reload, "M 13.5 8.5 C 13 15 2.5 15.4 2.5 8 C 2.5 2.3 10 0.3 13.3 5.6 M 13.5 2.2 L 13.5 5.8 L 9.9 5.8"},
        {Icon::Search, "O 7 7 4.5 M 10.4 10.4 L 13.7 13.7"},
        {Icon::Eye, "M 1.3 8 C 4.5 1.8 11.5 1.8 14.7 8 C 11.5 14.2 4.5 14.2 1.3 8 Z O 8 8 1.9"},
        {Icon::More, "O 3.3 8 0.45 O 8 8 0.45 O 12.7 8 0.45"},
        {Icon::Tick, "M 3.2 8.4 L 6.5 11.6 L 12.8 4.6"},
        {Icon::Up, "M 3.5 10.3 L 8 5.7 L 12.5 10.3"},
        {Icon::Down, "M 3.5 5.7 L 8 10.3 L 12.5 5.7"},
        {Icon::Right, "M 5.7 3.5 L 10.3 8 L 5.7 12.5"},
        {Icon::Arrow, "M 2.5 8 L 13.5 8 M 9.5 4 L 13.5 8 L 9.5 12"},
    };
    return all;
}

QPainterPath tracePath(QString outline)
{
    QPainterPath path;
    QTextStream words(&outline);
    const auto number = [&] {
        double value = 0;
        words >> value;
        return value;
    };
    const auto point = [&] { return QPointF{number(), number()}; };
    for (QString command; !(words >> command, command.isEmpty());) {
        if (command == "Z") {
            path.closeSubpath();
            continue;
        }
        const QPointF first = point();
        if (command == "M") {
            path.moveTo(first);
        } else if (command == "L") {
            path.lineTo(first);
        } else if (command == "C") {
            const QPointF second = point();
            path.cubicTo(first, second, point());
        } else if (command == "O") {
            const double radius = number();
            path.addEllipse(first, radius, radius);
        } else {
            path.addRoundedRect(QRectF(first, first + point()), 1.5, 1.5);
        }
    }
    return path;
}

QImage strokeIcon(Icon icon, int side, const QColor& colour, qreal scale)
{
    QImage image(QSize(side, side) * scale, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(image.width() / 16.0, image.height() / 16.0);
    const double width = side < 14 ? 1.8 : 1.4;
    painter.strokePath(tracePath(outlines().at(icon)), QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.end();
    image.setDevicePixelRatio(scale);
    return image;
}

class VectorIcon : public QIconEngine {
public:
    using Paint = std::function<void(QPainter&, const QRect&, QIcon::Mode)>;
    explicit VectorIcon(Paint paint) : m_paint(std::move(paint)) {}

    QIconEngine* clone() const override { return new VectorIcon(m_paint); }
    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override
    {
        const int side = std::min(rect.width(), rect.height());
        const QPoint margin((rect.width() - side) / 2, (rect.height() - side) / 2);
        m_paint(*painter, {rect.topLeft() + margin, QSize(side, side)}, mode);
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    Paint m_paint;
};

} // namespace

Icon iconOf(Severity severity)
{
    return severity == Severity::Error ? Icon::Error : severity == Severity::Warning ? Icon::Warning : Icon::Note;
}

void drawIcon(QPainter& painter, const QRect& rect, Icon icon, const QColor& colour)
{
    if (icon == Icon::None || rect.isEmpty()) {
        return;
    }
    // Stroking is slow, and a grid has an icon in most cells.
    static std::map<std::tuple<Icon, int, QRgb, qreal>, QImage> drawn;
    const qreal scale = painter.device()->devicePixelRatio();
    QImage& image = drawn[{icon, rect.width(), colour.rgba(), scale}];
    if (image.isNull()) {
        image = strokeIcon(icon, rect.width(), colour, scale);
    }
    painter.drawImage(rect.topLeft(), image);
}

QIcon makeIcon(Icon icon, Tone tone)
{
    if (icon == Icon::None) {
        return {};
    }
    return QIcon(new VectorIcon([=](QPainter& painter, const QRect& rect, QIcon::Mode mode) {
        drawIcon(painter, rect, icon, mode == QIcon::Disabled ? colours().outline : colours().ink(tone));
    }));
}

QIcon applicationIcon()
{
    // The same drawing as resources/desktop/tablewright.svg.
    return QIcon(new VectorIcon([](QPainter& painter, const QRect& rect, QIcon::Mode) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(rect.topLeft());
        painter.scale(rect.width() / 64.0, rect.height() / 64.0);
        painter.setPen(Qt::NoPen);
        const auto tile = [&](const QRectF& area, const QColor& colour, double radius) {
            painter.setBrush(colour);
            painter.drawRoundedRect(area, radius, radius);
        };
        tile({2, 2, 60, 60}, 0x2456cf, 14);
        tile({14, 15, 36, 9}, Qt::white, 2.5);
        for (const QPointF& corner : {QPointF(14, 28), QPointF(14, 41), QPointF(34, 28)}) {
            tile({corner, QSizeF(16, 9)}, 0x9dbbff, 2.5);
        }
        tile({34, 41, 16, 9}, 0xffc857, 2.5);
        painter.restore();
    }));
}

} // namespace tablewright
