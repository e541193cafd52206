#pragma once

#include "dialogs.h"

#include <QSizeF>

#include <functional>

class QPaintDevice;

namespace pitchlens {

enum class PictureFormat { Png, Svg, Pdf };

/// In the order of PictureFormat.
QList<FileType> pictureTypes();

/// The bytes of a file that `draw` fills. Any thread may call this. An SVG ignores clipping.
QByteArray drawPicture(PictureFormat format, QSizeF inches, int dpi, const QString& title,
                       const std::function<void(QPaintDevice&)>& draw);

} // namespace pitchlens
