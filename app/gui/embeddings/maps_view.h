#pragma once

#include "clip_player.h"
#include "embeddings/colouring.h"
#include "embeddings/map_order.h"
#include "workspace.h"

class QComboBox;
class QLabel;

namespace pitchlens {

class Plot;

/// One map, or two of the same frames with one selection, and a bar about the frame that is picked.
class MapsView : public QWidget {
    Q_OBJECT

public:
    explicit MapsView(const Shell& shell);

    /// Starts empty maps of these frames.
    void begin(const MapOrder& order, std::shared_ptr<const FrameSample> sample);

    /// A map on its way has only places.
    void setMap(std::size_t side, FrameMap map, bool isFinished);

    /// Says of the maps that are not finished that they will stay so.
    void markStopped();

    struct Side {
        ModelLayer layer;
        FrameMap map;
        bool isFinished = false;
    };

    const std::shared_ptr<const FrameSample>& sample() const { return m_sample; }
    const Side& side(std::size_t index) const { return m_sides[index]; }

Q_SIGNALS:
    void exportWanted(std::size_t side);

private:
    void recolour();
    void redraw(std::size_t side);
    void pick(const QList<int>& points);
    void play(const Moment& moment);
    void openPicked() const;

    const Shell& m_shell;
    std::shared_ptr<const FrameSample> m_sample;
    std::array<Side, 2> m_sides;
    Cloud m_cloud; ///< what both maps share: all but the places
    std::array<QWidget*, 2> m_columns{};
    std::array<Plot*, 2> m_plots{};
    std::array<QLabel*, 2> m_captions{};
    std::array<QAction*, 2> m_exports{};
    QComboBox* m_colouring;
    QLabel* m_about;
    QLabel* m_picked;
    QAction* m_open;
    ClipPlayer m_player;
};

} // namespace pitchlens
