#pragma once

#include "background_task.h"

#include "dsp/spectrogram.h"

#include <map>

namespace pitchlens {

/// A picture of time against pitch that is too large to hold, and how to compute its parts.
struct TileSource {
    /// Gives `rows` bytes for each column, the lowest pitch first, and fewer columns if the rest are not
    /// known yet. It is called off the GUI thread.
    using Compute = std::function<std::vector<std::uint8_t>(ColumnRun, const Job&)>;

    FrameGrid grid;
    double duration = 0; ///< seconds
    int rows = 0;
    double lowestPitch = 0; ///< of the middle of row 0
    int rowsPerSemitone = 1;
    Compute compute;
    Compute sketch;                   ///< optional: a quicker, rougher `compute`, shown until that is done
    std::int64_t narrowestSketch = 0; ///< frames per column from which `sketch` is used
};

/// Computes tiles of a source in the background, those in view first, and keeps the most recently used.
/// At level L a column sums up 2^L frames.
class TileCache : public QObject {
    Q_OBJECT

public:
    static constexpr int tileColumns = 128;
    static constexpr std::size_t capacity = 512; ///< tiles

    explicit TileCache(TileSource source);

    const TileSource& source() const { return m_source; }

    /// Says which columns are in view, in place of what was said before.
    void request(int level, std::int64_t firstColumn, std::int64_t lastColumn);

    /// Computes those columns exactly, on this thread. Throws Error or Cancelled.
    void computeNow(int level, std::int64_t firstColumn, std::int64_t lastColumn, const Job& job);

    /// A column's bytes, or those of the nearest level that has some for that moment, or nothing.
    std::span<const std::uint8_t> column(int level, std::int64_t index);

    /// The source knows more now: tiles that came out short are computed again.
    void refresh();

    /// Whether every column in view has been computed or sketched at its own level.
    bool isFilled() const;

    bool isIdle() const { return !m_task.isRunning(); }
    std::size_t size() const { return m_tiles.size(); }

    /// The highest byte computed so far.
    std::uint8_t highestValue() const { return m_highest; }

Q_SIGNALS:
    void tileArrived();
    void failed(const QString& message);

private:
    struct Key {
        int level = 0;
        std::int64_t index = 0;

        auto operator<=>(const Key&) const = default;
    };
    struct Order {
        Key key;
        bool sketch = false;

        bool operator==(const Order&) const = default;
    };
    struct Tile {
        std::vector<std::uint8_t> values;
        bool sketch = false;
        int generation = 0; ///< how many refreshes preceded it
        std::uint64_t lastUse = 0;
    };

    Order quickest(Key key) const;
    ColumnRun columnsOf(Key key) const;
    bool isDone(const Order& order) const;
    void startNext();
    void store(Key key, Tile tile);

    TileSource m_source;
    std::int64_t m_frameCount;
    int m_topLevel = 0; ///< where one tile holds everything
    std::map<Key, Tile> m_tiles;
    std::vector<Order> m_inView;
    std::vector<Order> m_orders; ///< the most urgent first
    Order m_running;
    int m_generation = 0;
    std::uint64_t m_clock = 0;
    std::uint8_t m_highest = 0;
    BackgroundTask m_task;
};

} // namespace pitchlens
