#include "music/beats.h"

#include "support/error.h"
#include "support/range.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace pitchlens {

Metre parseMetre(std::string_view text) {
    constexpr int mostUnits = 24;
    const std::size_t slash = std::min(text.find('/'), text.size());
    const double count = parseNumber(trimmed(text.substr(0, slash))).value_or(0);
    const double unit = parseNumber(trimmed(text.substr(std::min(slash + 1, text.size())))).value_or(0);
    if (count < 1 || count > mostUnits || count != std::floor(count) || (unit != 2 && unit != 4 && unit != 8))
        throw Error(fmt::format("\"{:.20}\" is not a metre such as 3/4, 2/2 or 6/8", text));
    return {static_cast<int>(count), static_cast<int>(unit)};
}

double Beats::beatAt(double seconds) const {
    const auto next = std::upper_bound(times.begin() + 1, times.end() - 1, seconds);
    return (next - times.begin() - 1) + Range{next[-1], *next}.fractionOf(seconds);
}

double Beats::secondsAt(double beat) const {
    const auto before = static_cast<std::size_t>(std::clamp(beat, 0.0, times.size() - 2.0));
    return Range{times[before], times[before + 1]}.at(beat - before);
}

double Beats::snapped(double seconds, int divisions) const {
    return secondsAt(std::round(beatAt(seconds) * divisions) / divisions);
}

double Beats::usualTempo() const {
    std::vector<double> periods;
    for (std::size_t beat = 1; beat < times.size(); ++beat)
        periods.push_back(times[beat] - times[beat - 1]);
    std::ranges::nth_element(periods, periods.begin() + periods.size() / 2);
    return 60 / periods[periods.size() / 2];
}

int Beats::placeInBar(int beat) const {
    const int count = metre.beatsPerBar();
    return (beat % count - downbeat % count + 2 * count) % count;
}

int Beats::nearest(double seconds) const {
    return hasTempo() ? std::lround(std::clamp(beatAt(seconds), 0.0, times.size() - 1.0)) : 0;
}

void Beats::replace(double from, double to, const std::vector<double>& others) {
    if (!others.empty()) {
        from = std::min(from, others.front() - closest);
        to = std::max(to, others.back() + closest);
    }
    const auto first = std::ranges::lower_bound(times, from);
    const auto last = std::ranges::upper_bound(times, to);
    if (first == times.begin() && last != times.end()) // none lie before, so those after them stay
        downbeat += std::ssize(others) - (last - first);
    times.insert(times.erase(first, last), others.begin(), others.end());
}

void quantise(Notes& notes, const Beats& beats, int divisions) {
    const double earliest = std::ceil(beats.beatAt(0) * divisions - 1e-9);
    for (Note& note : notes) {
        const double start = std::max(earliest, std::round(beats.beatAt(note.onset) * divisions));
        const double end = std::max(start + 1, std::round(beats.beatAt(note.offset) * divisions));
        note.onset = std::max(0.0, beats.secondsAt(start / divisions));
        note.offset = beats.secondsAt(end / divisions);
    }
    sortNotes(notes);
}

} // namespace pitchlens
