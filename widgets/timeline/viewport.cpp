#include "timeline/viewport.h"

namespace pitchlens {
namespace {

constexpr double shortestTime = 0.2;
constexpr double narrowestPitch = 4;
constexpr double openingTime = 30;
constexpr Range openingPitch{39.5, 88.5};

Range fitted(Range wanted, double shortest, Range bounds) {
    return Range{wanted.from, std::max(wanted.to, wanted.from + shortest)}.keptWithin(bounds);
}

Range zoomed(Range range, double factor, double anchor, double shortest) {
    return range.scaled(std::max(1 / factor, shortest / range.length()), anchor);
}

} // namespace

void Viewport::reset(double duration) {
    m_time = {0, openingTime};
    m_pitch = openingPitch;
    select({});
    setCursor(0);
    setDuration(duration);
}

void Viewport::setDuration(double seconds) {
    m_duration = seconds;
    setTime(m_time);
}

void Viewport::setTime(Range seconds) {
    m_time = fitted(seconds, shortestTime, {0, std::max(m_duration, shortestTime)});
    Q_EMIT rangeChanged();
}

void Viewport::setPitch(Range midi) {
    m_pitch = fitted(midi, narrowestPitch, allPitches);
    Q_EMIT rangeChanged();
}

void Viewport::setTuning(double tuning) {
    if (std::exchange(m_tuning, tuning) != tuning)
        Q_EMIT rangeChanged();
}

void Viewport::zoomTime(double factor, double anchor) {
    setTime(zoomed(m_time, factor, anchor, shortestTime));
}

void Viewport::zoomPitch(double factor, double anchor) {
    setPitch(zoomed(m_pitch, factor, anchor, narrowestPitch));
}

void Viewport::reveal(double seconds) {
    if (!m_time.contains(seconds))
        setTime(m_time.shifted(seconds - m_time.at(0.03)));
}

void Viewport::revealNote(double onset, double pitch) {
    if (!m_time.scaled(0.9, m_time.at(0.5)).contains(onset))
        setTime(m_time.shifted(onset - m_time.at(0.5)));
    const double reach = m_pitch.length() - std::min(2.0, m_pitch.length() / 2); // leaves two keys beside it
    setPitch(m_pitch.keptWithin({pitch - reach, pitch + reach}));
}

void Viewport::select(std::optional<Range> seconds) {
    if (seconds)
        seconds = Range{std::max(seconds->from, 0.0), std::min(seconds->to, m_duration)};
    m_selection = seconds && seconds->length() > 0 ? seconds : std::nullopt;
    Q_EMIT selectionChanged();
}

void Viewport::setCursor(double seconds) {
    m_cursor = std::clamp(seconds, 0.0, m_duration);
    Q_EMIT cursorChanged();
}

void Viewport::seek(double seconds) {
    setCursor(seconds);
    Q_EMIT sought();
}

} // namespace pitchlens
