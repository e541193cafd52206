#pragma once

#include "timeline/mapping.h"
#include "timeline/viewport.h"

#include "audio/waveform_peaks.h"

#include <QWidget>

namespace pitchlens {

/// The whole recording's waveform, with the part in view as a window to drag by its middle or its edges.
class Overview : public QWidget {
public:
    explicit Overview(Viewport& viewport);

    void setPeaks(WaveformPeaks peaks);

    /// Its pitch axis is the waveform's amplitude, from -1 to 1.
    Mapping mapping() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    enum class Part { Outside, Middle, Start, End };

    QRectF windowBox() const;
    Part partAt(double x) const;
    void paintWaveform(QPainter& painter, const QRectF& window) const;

    Viewport& m_viewport;
    WaveformPeaks m_peaks;
    float m_highestPeak = 0;
    Part m_held = Part::Outside;
    Range m_heldRange;
    double m_heldTime = 0;
};

} // namespace pitchlens
