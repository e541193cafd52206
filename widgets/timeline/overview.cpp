#include "timeline/overview.h"

#include "theme.h"
#include "timeline/wheel_turn.h"

#include <QMouseEvent>
#include <QPainter>

namespace pitchlens {
namespace {

constexpr double narrowestWindow = 6; // pixels
constexpr double edgeReach = 5;
constexpr float quietestPeak = 1e-5F; // what is quieter is not enlarged to full height

} // namespace

Overview::Overview(Viewport& viewport) : m_viewport(viewport) {
    setFixedHeight(54);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    for (const auto change : {&Viewport::rangeChanged, &Viewport::selectionChanged, &Viewport::cursorChanged})
        connect(&viewport, change, this, qOverload<>(&QWidget::update));
}

void Overview::setPeaks(WaveformPeaks peaks) {
    m_peaks = std::move(peaks);
    m_highestPeak = quietestPeak;
    for (const auto& slice : m_peaks.slices)
        m_highestPeak = std::max(m_highestPeak, slice.peak);
    update();
}

Mapping Overview::mapping() const {
    return {QRectF(rect()).adjusted(8, 5, -8, -5),
            {0, std::max(m_viewport.duration(), m_viewport.time().to)},
            {-1, 1}};
}

void Overview::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Theme& theme = Theme::current();
    const Mapping place = mapping();
    const QRectF window = windowBox();
    painter.fillRect(rect(), theme.window);
    painter.fillRect(0, height() - 1, width(), 1, theme.border);
    painter.fillRect(window, withAlpha(theme.accent, 0.1));
    if (const auto selection = m_viewport.selection())
        painter.fillRect(place.boxOf(*selection, place.pitch), withAlpha(theme.accent, 0.25));
    paintWaveform(painter, window);
    painter.fillRect(QRectF(place.xOf(m_viewport.cursor()), place.area.top(), 1, place.area.height()),
                     theme.text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.accent);
    painter.drawRoundedRect(QRectF(window.toRect()).adjusted(-0.5, -0.5, 0.5, 0.5), 3, 3);
}

void Overview::paintWaveform(QPainter& painter, const QRectF& window) const {
    const Theme& theme = Theme::current();
    const Mapping place = mapping();
    const double fullHeight = place.area.height() - 4;
    const double step = 1 / devicePixelRatio();
    for (int column = 0; column * step < place.area.width(); ++column) {
        const double x = place.area.left() + column * step;
        const std::size_t first = place.timeAt(x) / m_peaks.sliceSeconds;
        const std::size_t last = place.timeAt(x + step) / m_peaks.sliceSeconds;
        if (first >= m_peaks.slices.size())
            break;
        WaveformPeaks::Slice most;
        for (std::size_t index = first; index <= last && index < m_peaks.slices.size(); ++index)
            most = {std::max(most.peak, m_peaks.slices[index].peak),
                    std::max(most.rms, m_peaks.slices[index].rms)};
        const QColor& colour = x >= window.left() && x < window.right() ? theme.accent : theme.muted;
        for (const float level : {most.peak, most.rms}) {
            const double bar = std::max(1.0, fullHeight * level / m_highestPeak);
            painter.fillRect(QRectF(x, place.area.center().y() - bar / 2, step, bar),
                             withAlpha(colour, 0.55));
        }
    }
}

void Overview::mousePressEvent(QMouseEvent* event) {
    m_held = partAt(event->position().x());
    m_heldTime = mapping().timeAt(event->position().x());
    if (m_held == Part::Outside)
        m_viewport.setTime(m_viewport.time().shifted(m_heldTime - m_viewport.time().at(0.5)));
    m_heldRange = m_viewport.time();
}

void Overview::mouseMoveEvent(QMouseEvent* event) {
    const double x = event->position().x();
    if (event->buttons() == Qt::NoButton) {
        const Part part = partAt(x);
        setCursor(part == Part::Outside  ? Qt::ArrowCursor
                  : part == Part::Middle ? Qt::OpenHandCursor
                                         : Qt::SizeHorCursor);
        return;
    }
    const double time = std::clamp(mapping().timeAt(x), 0.0, m_viewport.duration());
    if (m_held == Part::Start || m_held == Part::End)
        m_viewport.setTime(Range::between(time, m_held == Part::Start ? m_heldRange.to : m_heldRange.from));
    else
        m_viewport.setTime(m_heldRange.shifted(time - m_heldTime));
}

void Overview::wheelEvent(QWheelEvent* event) {
    const WheelTurn turn(*event);
    if (turn.zooms)
        m_viewport.zoomTime(turn.factor, m_viewport.time().at(0.5));
    else
        m_viewport.scrollTime(-turn.pages);
}

QRectF Overview::windowBox() const {
    const QRectF exact = mapping().boxOf(m_viewport.time(), {-1, 1});
    const double extra = std::max(0.0, narrowestWindow - exact.width()) / 2;
    return exact.adjusted(-extra, 0, extra, 0);
}

Overview::Part Overview::partAt(double x) const {
    const QRectF window = windowBox();
    if (x < window.left() - edgeReach || x > window.right() + edgeReach)
        return Part::Outside;
    const double inward = window.width() > 4 * edgeReach ? edgeReach : 0; // a narrow window keeps its middle
    if (x < window.left() + inward)
        return Part::Start;
    return x > window.right() - inward ? Part::End : Part::Middle;
}

} // namespace pitchlens
