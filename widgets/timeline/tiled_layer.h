#pragma once

#include "colour_map.h"
#include "timeline/layer.h"
#include "timeline/tile_cache.h"

namespace pitchlens {

/// A layer that shows a TileSource. Painting never waits: it draws what is there and asks for the rest.
class TiledLayer : public Layer {
    Q_OBJECT

public:
    void clear();

    /// For a page, which is not painted twice: computes all that the mapping shows. Throws Error or
    /// Cancelled.
    void complete(const Mapping& mapping, const Job& job);

    /// Null without a source.
    TileCache* tiles() const { return m_tiles.get(); }

Q_SIGNALS:
    void failed(const QString& message);

protected:
    void setSource(TileSource source);

    /// Columns that are not there yet take the colour of 0.
    void paintTiles(QPainter& painter, const Mapping& mapping, const ColourTable& colours);

    /// The byte that is drawn at a point of the mapping's area.
    std::optional<std::uint8_t> valueAt(const Mapping& mapping, QPointF point) const;

private:
    std::pair<std::int64_t, std::int64_t> columnsIn(const Mapping& mapping) const;
    int levelFor(const Mapping& mapping) const;
    std::int64_t columnAt(double seconds, int level) const;
    int rowAt(double pitch) const;

    std::unique_ptr<TileCache> m_tiles;
};

} // namespace pitchlens
