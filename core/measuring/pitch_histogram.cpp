#include "measuring/pitch_histogram.h"

#include "music/pitch.h"

#include <cmath>
#include <map>

namespace pitchlens {
namespace {

constexpr int middleC = 60;
constexpr double binWidth = PitchHistogram::binWidth;
constexpr double foldedStart = -50 - binWidth / 2; // cents, so that the tonic's peak is whole

class Tally {
public:
    explicit Tally(const HistogramOptions& options) : m_options(options) {}

    void add(double pitch, Range time) {
        const double seconds =
            std::min(time.to, m_options.passage.to) - std::max(time.from, m_options.passage.from);
        double cents = 100 * (pitch - m_options.tuning - middleC - m_options.scale.tonic);
        if (m_options.isFolded)
            cents -= std::floor((cents - foldedStart) / period()) * period();
        if (seconds > 0)
            m_bins[std::lround(cents / binWidth)] += seconds;
    }

    PitchHistogram histogram() {
        constexpr long margin = 10; // bins
        PitchHistogram result;
        if (m_bins.empty())
            return result;
        const bool isFolded = m_options.isFolded;
        const long first = isFolded ? -margin : m_bins.begin()->first - margin;
        const long last =
            isFolded ? std::ceil(period() / binWidth) - margin - 1 : m_bins.rbegin()->first + margin;
        for (long bin = first; bin <= last; ++bin) {
            result.cents.push_back(bin * binWidth);
            result.seconds.push_back(m_bins[bin]);
        }
        for (const double degree : m_options.scale.cents)
            for (int turn = std::ceil((first * binWidth - degree) / period());
                 degree + turn * period() <= last * binWidth; ++turn)
                result.degrees.push_back(degree + turn * period());
        std::ranges::sort(result.degrees);
        return result;
    }

private:
    double period() const { return m_options.scale.period(); }

    const HistogramOptions& m_options;
    std::map<long, double> m_bins;
};

} // namespace

PitchHistogram histogramOf(const Notes& notes, const HistogramOptions& options) {
    Tally tally(options);
    for (const Note& note : notes) {
        const Range time{note.onset, note.offset};
        const double slices = note.bend.size();
        if (note.bend.empty())
            tally.add(note.pitch, time);
        for (int slice = 0; slice < slices; ++slice)
            tally.add(note.pitch + note.bend[slice],
                      {time.at(slice / slices), time.at((slice + 1) / slices)});
    }
    return tally.histogram();
}

PitchHistogram histogramOf(const F0Track& curve, const HistogramOptions& options) {
    Tally tally(options);
    for (std::size_t index = 1; index < curve.size(); ++index)
        if (const F0Point& point = curve[index - 1]; point.voiced)
            tally.add(pitchFromHz(point.frequency), {point.time, curve[index].time});
    return tally.histogram();
}

} // namespace pitchlens
