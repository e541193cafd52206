#include "datasets/track_check.h"

#include "datasets/label_shift.h"
#include "music/pitch.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

namespace pitchlens {
namespace {

class TrackCheck {
public:
    TrackCheck(const Track& track, CheckDepth depth) : m_track(track), m_depth(depth) {
        attempt([this] { checkAudio(); });
        if (track.loadNotes)
            attempt([this] { checkNotes(m_track.loadNotes()); });
        if (track.loadF0)
            attempt([this] { checkCurve(m_track.loadF0()); });
    }

    TrackReport report;

private:
    void attempt(const std::function<void()>& check) try { check(); } catch (const Error& error) {
        report.problems.push_back({Problem::Kind::Unreadable, error.what()});
    }

    void add(Problem::Kind kind, const std::string& cause) {
        report.problems.push_back({kind, Error(m_track.audio, cause).what()});
    }

    void checkAudio() {
        const auto reader = openAudio(m_track.audio);
        const AudioInfo info = reader->info();
        if (m_track.channel >= info.channels)
            throw Error(m_track.audio, fmt::format("it has no channel {}", *m_track.channel + 1));
        if (const auto warning = reader->warning())
            report.problems.push_back({Problem::Kind::Unreadable, *warning});
        report.seconds = info.seconds();
        m_hasAudio = true;
    }

    void checkNotes(const Notes& notes) {
        report.noteCount = notes.size();
        if (!m_track.hasUnisons)
            checkDoubles(notes);
        checkAgainstAudio(notes, "its notes are");
    }

    void checkCurve(const F0Track& curve) {
        report.voicedFrameCount = std::ranges::count_if(curve, &F0Point::voiced);
        checkAgainstAudio(steadyStretches(curve), "its pitch curve is");
    }

    /// Two players in unison differ by more than this, in start or in tuning.
    void checkDoubles(const Notes& notes) {
        constexpr double sameTime = 0.005;  // seconds
        constexpr double samePitch = 0.005; // semitones
        std::map<int, const Note*> latest;
        std::vector<const Note*> doubles;
        for (const Note& note : notes) {
            const Note* other = std::exchange(latest[nearestKey(note.pitch)], &note);
            if (other && note.onset - other->onset < sameTime &&
                std::abs(note.pitch - other->pitch) < samePitch)
                doubles.push_back(&note);
        }
        if (!doubles.empty())
            add(Problem::Kind::Doubled,
                fmt::format("its labels have {}, first {} at {:.3f} s",
                            counted(doubles.size(), "doubled note"),
                            keyName(nearestKey(doubles.front()->pitch)), doubles.front()->onset));
    }

    void checkAgainstAudio(const Notes& notes, std::string_view subject) {
        constexpr double harmlessOverrun = 0.25; // seconds
        if (!m_hasAudio || notes.empty())
            return;
        if (const double end = std::ranges::max_element(notes, {}, &Note::offset)->offset;
            end > report.seconds + harmlessOverrun)
            add(Problem::Kind::PastTheEnd,
                fmt::format("{} labelled up to {:.2f} s, but the audio ends at {:.2f} s", subject, end,
                            report.seconds));
        if (m_depth != CheckDepth::Sound)
            return;
        const auto [seconds, semitones] = findLabelShift(m_track.audio, m_track.channel, notes);
        if (seconds != 0)
            add(Problem::Kind::ShiftedInTime,
                fmt::format("{} shifted in time: about {:.2f} s {} than the sound", subject,
                            std::abs(seconds), seconds > 0 ? "later" : "earlier"));
        if (semitones != 0)
            add(Problem::Kind::ShiftedInPitch,
                fmt::format("{} shifted in pitch: {} {} the sound", subject,
                            counted(std::abs(semitones), "semitone"), semitones > 0 ? "above" : "below"));
    }

    const Track& m_track;
    CheckDepth m_depth;
    bool m_hasAudio = false;
};

} // namespace

std::vector<TrackReport> checkTracks(std::span<const Track> tracks, CheckDepth depth, const Job& job) {
    std::vector<TrackReport> reports(tracks.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(tracks.size(), [&](std::size_t index) {
        reports[index] = TrackCheck(tracks[index], depth).report;
        job.progress(static_cast<double>(++done) / tracks.size());
    });
    return reports;
}

} // namespace pitchlens
