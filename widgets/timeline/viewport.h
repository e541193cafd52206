#pragma once

#include "support/range.h"

#include <QObject>

#include <optional>

namespace pitchlens {

/// What the views of one recording share: the part in view, the selection and the playback cursor.
/// Setters keep everything within the recording.
class Viewport : public QObject {
    Q_OBJECT

public:
    static constexpr Range allPitches{20.5, 120.5};

    /// For a new recording: shows its first half minute.
    void reset(double duration);

    double duration() const { return m_duration; }
    void setDuration(double seconds);

    Range time() const { return m_time; }
    Range pitch() const { return m_pitch; }
    void setTime(Range seconds);
    void setPitch(Range midi);

    /// Of the keyboard.
    double tuning() const { return m_tuning; }
    void setTuning(double tuning);

    /// A factor above 1 zooms in; `anchor` stays where it is.
    void zoomTime(double factor, double anchor);
    void zoomPitch(double factor, double anchor);

    /// In lengths of the part in view.
    void scrollTime(double pages) { setTime(m_time.shifted(pages * m_time.length())); }
    void scrollPitch(double pages) { setPitch(m_pitch.shifted(pages * m_pitch.length())); }

    /// Turns the page if that moment is out of view.
    void reveal(double seconds);

    /// Scrolls to a note that is out of view, or near an edge.
    void revealNote(double onset, double pitch);

    std::optional<Range> selection() const { return m_selection; }
    void select(std::optional<Range> seconds);

    double cursor() const { return m_cursor; }

    /// Playback moves the cursor with setCursor(); the user's seek() makes playback jump there.
    void setCursor(double seconds);
    void seek(double seconds);

Q_SIGNALS:
    void rangeChanged();
    void selectionChanged();
    void cursorChanged();
    void sought();

private:
    double m_duration = 0;
    Range m_time{0, 1};
    Range m_pitch = allPitches;
    std::optional<Range> m_selection;
    double m_cursor = 0;
    double m_tuning = 0;
};

} // namespace pitchlens
