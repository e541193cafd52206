#include "timeline/tile_cache.h"

#include <algorithm>

namespace pitchlens {
namespace {

constexpr int previewLevels = 3; // a view that needs sketches first gets one with an eighth of the columns

} // namespace

TileCache::TileCache(TileSource source)
    : m_source(std::move(source)), m_frameCount(std::floor(m_source.grid.frames(m_source.duration)) + 2) {
    while (std::int64_t{tileColumns} << m_topLevel < m_frameCount)
        ++m_topLevel;
    connect(&m_task, &BackgroundTask::failed, this, [this](const QString& message) {
        store(m_running.key, {.generation = m_generation}); // empty, so that it is not tried for ever
        Q_EMIT failed(message);
    });
}

void TileCache::request(int level, std::int64_t firstColumn, std::int64_t lastColumn) {
    const auto tilesOf = [&](int tileLevel, int margin) {
        const std::int64_t frames = std::int64_t{tileColumns} << tileLevel;
        const std::int64_t first = std::max<std::int64_t>(0, (firstColumn << level) / frames - margin);
        const std::int64_t last =
            std::min((m_frameCount - 1) / frames, (lastColumn << level) / frames + margin);
        std::vector<Order> orders;
        for (std::int64_t index = first; index <= last; ++index)
            orders.push_back(quickest({tileLevel, index}));
        return orders;
    };
    const auto add = [this](const std::vector<Order>& orders) {
        m_orders.insert(m_orders.end(), orders.begin(), orders.end());
    };
    ++m_clock;
    m_inView = tilesOf(level, 0);
    m_orders.clear();
    if (!isFilled() && quickest({level + previewLevels - 1}).sketch)
        add(tilesOf(level + previewLevels, 0));
    add(m_inView);
    const bool runningIsUrgent = std::ranges::count(m_orders, m_running) > 0;
    add(tilesOf(level, 2));
    add({quickest({m_topLevel, 0})});
    for (const Order& order : m_inView)
        add({{order.key, false}});

    if (isFilled() ? std::ranges::count(m_orders, m_running) == 0 : !runningIsUrgent)
        m_task.cancel();
    startNext();
}

void TileCache::computeNow(int level, std::int64_t firstColumn, std::int64_t lastColumn, const Job& job) {
    const std::int64_t first = firstColumn / tileColumns;
    const std::int64_t last = std::min(lastColumn, (m_frameCount - 1) >> level) / tileColumns;
    for (std::int64_t index = first; index <= last; ++index)
        store({level, index},
              {m_source.compute(columnsOf({level, index}), job.step(index - first, last - first + 1))});
}

std::span<const std::uint8_t> TileCache::column(int level, std::int64_t index) {
    const std::int64_t middleFrame = (index << level) + (std::int64_t{1} << level) / 2;
    for (int distance = 0; distance <= std::max(level, m_topLevel) + previewLevels; ++distance) {
        for (const int other : {level - distance, level + distance}) {
            if (other < 0)
                continue;
            const std::int64_t otherIndex = middleFrame >> other;
            const auto found = m_tiles.find({other, otherIndex / tileColumns});
            const std::size_t offset = otherIndex % tileColumns * m_source.rows;
            if (found != m_tiles.end() && offset < found->second.values.size()) {
                found->second.lastUse = m_clock;
                return std::span(found->second.values).subspan(offset, m_source.rows);
            }
        }
    }
    return {};
}

void TileCache::refresh() {
    ++m_generation;
}

bool TileCache::isFilled() const {
    return !m_inView.empty() &&
           std::ranges::all_of(m_inView, [this](const Order& order) { return isDone(order); });
}

TileCache::Order TileCache::quickest(Key key) const {
    return {key, m_source.sketch && std::int64_t{1} << key.level >= m_source.narrowestSketch};
}

ColumnRun TileCache::columnsOf(Key key) const {
    const std::int64_t framesEach = std::int64_t{1} << key.level;
    const std::int64_t first = key.index * tileColumns * framesEach;
    const std::int64_t remaining = (m_frameCount - first + framesEach - 1) / framesEach;
    return {first, framesEach, static_cast<int>(std::min<std::int64_t>(tileColumns, remaining))};
}

bool TileCache::isDone(const Order& order) const {
    const auto found = m_tiles.find(order.key);
    if (found == m_tiles.end())
        return false;
    const Tile& tile = found->second;
    const bool whole = std::ssize(tile.values) == columnsOf(order.key).count * m_source.rows;
    return (order.sketch || !tile.sketch) && (whole || tile.generation == m_generation);
}

void TileCache::startNext() {
    const auto next = std::ranges::find_if(m_orders, [this](const Order& order) { return !isDone(order); });
    if (m_task.isRunning() || next == m_orders.end())
        return;
    m_running = *next;
    m_task.start([compute = next->sketch ? m_source.sketch : m_source.compute,
                  columns = columnsOf(next->key)](const Job& job) { return compute(columns, job); },
                 [this, generation = m_generation](std::vector<std::uint8_t> values) {
                     store(m_running.key, {std::move(values), m_running.sketch, generation});
                 });
}

void TileCache::store(Key key, Tile tile) {
    if (!tile.values.empty())
        m_highest = std::max(m_highest, std::ranges::max(tile.values));
    if (m_tiles.size() >= capacity)
        m_tiles.erase(
            std::ranges::min_element(m_tiles, {}, [](const auto& kept) { return kept.second.lastUse; }));
    tile.lastUse = m_clock;
    m_tiles[key] = std::move(tile);
    startNext();
    Q_EMIT tileArrived();
}

} // namespace pitchlens
