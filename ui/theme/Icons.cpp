// SPDX-License-Identifier: MIT
#include "theme/Icons.h"

#include <QIconEngine>
#include <QMetaEnum>
#include <QPainter>
#include <QSvgRenderer>

#include <map>

namespace tablewright {
namespace {

QImage renderIcon(Icon icon, int side, const QColor& colour, qreal scale)
{
    const QString name = QMetaEnum::fromType<Icon>().valueToKey(static_cast<int>(icon));
    QImage image(QSize(side, side) * scale, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    QSvgRenderer(":/icons/" + name.toLower() + ".svg").render(&painter);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(image.rect(), colour);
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
    // Rendering is slow, and a grid has an icon in most cells.
    static std::map<std::tuple<Icon, int, QRgb, qreal>, QImage> drawn;
    const qreal scale = painter.device()->devicePixelRatio();
    QImage& image = drawn[{icon, rect.width(), colour.rgba(), scale}];
    if (image.isNull()) {
        image = renderIcon(icon, rect.width(), colour, scale);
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
    return QIcon(new VectorIcon([](QPainter& painter, const QRect& rect, QIcon::Mode) {
        QSvgRenderer(QString(":/desktop/tablewright.svg")).render(&painter, rect);
    }));
}

} // namespace tablewright
