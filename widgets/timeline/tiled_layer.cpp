#include "timeline/tiled_layer.h"

#include <QPainter>

namespace pitchlens {

void TiledLayer::clear() {
    m_tiles.reset();
    Q_EMIT changed();
}

void TiledLayer::setSource(TileSource source) {
    m_tiles = std::make_unique<TileCache>(std::move(source));
    connect(m_tiles.get(), &TileCache::tileArrived, this, &Layer::changed);
    connect(m_tiles.get(), &TileCache::failed, this, &TiledLayer::failed);
    Q_EMIT changed();
}

void TiledLayer::complete(const Mapping& mapping, const Job& job) {
    const auto [first, last] = columnsIn(mapping);
    m_tiles->computeNow(levelFor(mapping), first, last, job);
}

void TiledLayer::paintTiles(QPainter& painter, const Mapping& mapping, const ColourTable& colours) {
    if (!m_tiles)
        return;
    // The columns in view go into one image, so that smoothing leaves no seams between tiles.
    const TileSource& source = m_tiles->source();
    const int level = levelFor(mapping);
    const auto [first, last] = columnsIn(mapping);
    const int lowest = std::max(0, rowAt(mapping.pitch.from) - 1);
    const int highest = std::min(source.rows - 1, rowAt(mapping.pitch.to) + 1);
    if (lowest > highest)
        return;
    if (!mapping.isPage())
        m_tiles->request(level, first, last);

    const std::vector<std::uint8_t> blank(source.rows);
    std::vector<const std::uint8_t*> columns;
    for (std::int64_t index = first; index <= last; ++index) {
        const auto column = m_tiles->column(level, index);
        columns.push_back(column.empty() ? blank.data() : column.data());
    }
    QImage image(columns.size(), highest - lowest + 1,
                 qAlpha(colours[0]) == 255 ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    for (int row = lowest; row <= highest; ++row) {
        auto* pixel = reinterpret_cast<QRgb*>(image.scanLine(highest - row));
        for (const std::uint8_t* column : columns)
            *pixel++ = colours[column[row]];
    }

    const auto startOf = [&](std::int64_t column) { return source.grid.seconds((column << level) - 0.5); };
    const auto footOf = [&](int row) { return source.lowestPitch + (row - 0.5) / source.rowsPerSemitone; };
    painter.drawImage(
        mapping.boxOf({startOf(first), startOf(last + 1)}, {footOf(lowest), footOf(highest + 1)}), image);
}

std::optional<std::uint8_t> TiledLayer::valueAt(const Mapping& mapping, QPointF point) const {
    if (!m_tiles || !mapping.area.contains(point))
        return {};
    const int level = levelFor(mapping);
    const auto column = m_tiles->column(level, columnAt(mapping.timeAt(point.x()), level));
    const int row = rowAt(mapping.pitchAt(point.y()));
    return row >= 0 && row < std::ssize(column) ? std::optional(column[row]) : std::nullopt;
}

std::pair<std::int64_t, std::int64_t> TiledLayer::columnsIn(const Mapping& mapping) const {
    const int level = levelFor(mapping);
    return {std::max<std::int64_t>(0, columnAt(mapping.time.from, level) - 1),
            columnAt(mapping.time.to, level) + 1};
}

/// Columns are one to two pixels wide, or wider at level 0.
int TiledLayer::levelFor(const Mapping& mapping) const {
    return std::max(0.0, std::ceil(std::log2(m_tiles->source().grid.frames(mapping.secondsPerPixel()))));
}

std::int64_t TiledLayer::columnAt(double seconds, int level) const {
    return std::llround(m_tiles->source().grid.frames(seconds)) >> level;
}

int TiledLayer::rowAt(double pitch) const {
    return qRound((pitch - m_tiles->source().lowestPitch) * m_tiles->source().rowsPerSemitone);
}

} // namespace pitchlens
