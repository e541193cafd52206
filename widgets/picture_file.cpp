#include "picture_file.h"

#include "support/error.h"

#include <QBuffer>
#include <QImage>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace pitchlens {

QList<FileType> pictureTypes() {
    return {{QObject::tr("PNG image"), {".png"}},
            {QObject::tr("SVG drawing"), {".svg"}},
            {QObject::tr("PDF document"), {".pdf"}}};
}

QByteArray drawPicture(PictureFormat format, QSizeF inches, int dpi, const QString& title,
                       const std::function<void(QPaintDevice&)>& draw) {
    const QSize pixels = (inches * dpi).toSize();
    QBuffer bytes;
    bytes.open(QBuffer::WriteOnly);
    if (format == PictureFormat::Png) {
        QImage image(pixels, QImage::Format_RGB32);
        if (image.isNull())
            throw Error("there is not enough memory for so large a picture");
        draw(image);
        image.setDotsPerMeterX(qRound(dpi / 0.0254));
        image.setDotsPerMeterY(image.dotsPerMeterX());
        image.save(&bytes, "PNG");
    } else if (format == PictureFormat::Svg) {
        QSvgGenerator drawing;
        drawing.setOutputDevice(&bytes);
        drawing.setSize(pixels);
        drawing.setResolution(dpi);
        drawing.setViewBox(QRect({}, pixels));
        drawing.setTitle(title.toHtmlEscaped()); // Qt 6.4 writes it as it is
        drawing.setDescription({});
        draw(drawing);
    } else {
        QPdfWriter document(&bytes);
        document.setTitle(title);
        document.setPageSize(QPageSize(inches, QPageSize::Inch, {}, QPageSize::ExactMatch));
        document.setPageMargins({});
        draw(document);
    }
    return bytes.data();
}

} // namespace pitchlens
