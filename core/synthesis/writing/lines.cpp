#include "synthesis/writing/lines.h"

#include <algorithm>
#include <array>

namespace pitchlens::synthesis {

namespace {

using Rhythm = std::vector<double>; ///< lengths in beats

/// A few rhythms for one melody to draw on, none with a note under `shortest` beats.
std::vector<Rhythm> chooseRhythms(double shortest, Random& random) {
    static const std::vector<Rhythm> all{{1},
                                         {1},
                                         {1, 1},
                                         {2},
                                         {3},
                                         {1.5, 0.5},
                                         {0.5, 0.5},
                                         {0.5, 0.5},
                                         {0.5, 0.5, 1},
                                         {0.5, 1, 0.5},
                                         {0.75, 0.25},
                                         {0.5, 0.25, 0.25},
                                         {0.25, 0.25, 0.5},
                                         {0.25, 0.75},
                                         Rhythm(4, 0.25),
                                         Rhythm(8, 0.25),
                                         Rhythm(3, 1.0 / 3),
                                         {2.0 / 3, 1.0 / 3},
                                         Rhythm(6, 1.0 / 6),
                                         Rhythm(8, 0.125)};
    std::vector<Rhythm> chosen;
    while (chosen.size() < 5) {
        const Rhythm& rhythm = random.pick(all);
        if (std::ranges::min(rhythm) >= std::min(shortest, 1.0))
            chosen.push_back(rhythm);
    }
    return chosen;
}

struct MelodicWalk {
    int key = 0;
    int direction = 1;

    void advance(const Harmony& harmony, const MelodyStyle& style, double beat, Random& random) {
        if (random.chance(style.repeats))
            return;
        if (random.chance(0.35) || key + 2 * direction > style.range.high ||
            key + 2 * direction < style.range.low)
            direction = -direction;
        if (random.chance(style.leaps))
            key = harmony.nearestChordKey(beat, key + direction * random.pick(std::array{3, 4, 5, 7, 9, 12}));
        else
            key = random.chance(0.08) ? key + direction : harmony.step(key, direction);
        key = style.range.fold(key);
    }
};

/// A chord that all lines of a chorale reach together.
struct Station {
    double beat;
    double length;
    bool endsPhrase;
};

std::vector<Station> choraleStations(const Harmony& harmony, Random& random) {
    std::vector<Station> stations;
    for (double beat = 0; beat < harmony.beatCount();) {
        for (auto left = random.integer(4, 11); left >= 0; --left) {
            const double length = left == 0 ? random.integer(2, 4) : random.chance(0.12) ? 2 : 1;
            stations.push_back({beat, length, left == 0});
            beat += length;
        }
    }
    return stations;
}

Notes choraleLine(const Harmony& harmony, const std::vector<Station>& stations, Range range, bool isBass,
                  Random& random) {
    const double passing = random.uniform(0.05, 0.5);
    const double ties = random.uniform(0, 0.5);
    const double velocity = random.uniform(55, 100);
    const int centre = (range.low + range.high) / 2 + random.integer(-4, 4);
    Notes line;
    int key = centre;
    bool joined = false;
    for (const auto& [beat, length, endsPhrase] : stations) {
        const int aim = key + (centre - key) / 3 + random.integer(-2, 2);
        key = range.fold(isBass ? harmony.bassKey(beat, aim - 6) : harmony.nearestChordKey(beat, aim));
        const bool passes = !endsPhrase && random.chance(passing);
        const double held = endsPhrase ? length - random.uniform(0.4, 0.6) : passes ? length / 2 : length;
        if (joined && line.back().pitch == key && random.chance(ties))
            line.back().offset = harmony.time(beat + held);
        else
            line.push_back(harmony.note(beat, held, key, random.normal(velocity, 6)));
        const int pieces = !passes ? 0 : harmony.beatSeconds() > 0.55 && random.chance(0.15) ? 2 : 1;
        for (int piece = 0; piece < pieces; ++piece) {
            key = range.fold(harmony.step(key, random.chance(0.5) ? 1 : -1));
            line.push_back(harmony.note(beat + held + piece * held / pieces, held / pieces, key, velocity));
        }
        joined = !endsPhrase;
    }
    return line;
}

/// Moves the notes' starts at random, keeping joined notes joined.
void loosenLine(Notes& line, double deviation, Random& random) {
    for (std::size_t n = 0; n < line.size(); ++n) {
        const double limit = std::min(line[n].duration(), n > 0 ? line[n - 1].duration() : line[n].onset) / 4;
        const double onset = line[n].onset + std::clamp(random.normal(0, deviation), -limit, limit);
        if (n > 0 && line[n - 1].offset > std::min(onset, line[n].onset) - 1e-6)
            line[n - 1].offset = onset;
        line[n].onset = onset;
    }
}

} // namespace

Notes writeMelody(const Harmony& harmony, const MelodyStyle& style, Random& random) {
    const std::vector<Rhythm> rhythms = chooseRhythms(style.shortest / harmony.beatSeconds(), random);
    MelodicWalk walk{harmony.nearestChordKey(0, random.integer(style.range.low, style.range.high))};
    walk.key = style.range.fold(walk.key);
    const double loudness = random.uniform(60, 100);
    Notes line;
    for (double beat = random.chance(0.7) ? 0 : 1; beat < harmony.beatCount();) {
        const double phraseEnd = beat + random.uniform(1.5, 6) / harmony.beatSeconds();
        double velocity = random.normal(loudness, 8);
        const auto add = [&](double length) {
            walk.advance(harmony, style, beat, random);
            velocity = std::clamp(random.normal(velocity, 5), 40.0, 120.0);
            line.push_back(harmony.note(beat, length, walk.key, velocity));
            beat += length;
        };
        while (beat < phraseEnd)
            std::ranges::for_each(random.pick(rhythms), add);
        add(random.chance(0.15) ? std::round(random.uniform(2, 5) / harmony.beatSeconds()) - 0.5
                                : random.pick(std::array{0.5, 1.5, 1.5}));
        beat += random.pick(std::array{0.5, 0.5, 0.5, 1.5, 2.5});
    }
    loosenLine(line, random.uniform(0.005, 0.03), random);
    return line;
}

std::vector<Notes> writeChorale(const Harmony& harmony, const std::vector<Range>& ranges, Random& random) {
    const std::vector<Station> stations = choraleStations(harmony, random);
    const double looseness = random.uniform(0.008, 0.04);
    std::vector<Notes> lines;
    for (const Range range : ranges) {
        lines.push_back(choraleLine(harmony, stations, range, lines.empty(), random));
        loosenLine(lines.back(), looseness, random);
    }
    return lines;
}

Notes writeBassLine(const Harmony& harmony, Range range, Random& random) {
    const std::vector<Rhythm> rhythms = chooseRhythms(0.13 / harmony.beatSeconds(), random);
    const double wandering = random.uniform(0, 0.7);
    const double held = random.chance(0.5) ? 1 : random.uniform(0.55, 0.95);
    const int low = range.low + random.integer(0, 7);
    Notes line;
    for (double beat = 0; beat < harmony.beatCount();) {
        for (const double length : rhythms[random.integer(0, 1)]) {
            int key = harmony.bassKey(beat, low);
            if (random.chance(wandering))
                key = harmony.step(key, random.pick(std::array{-1, 1, 2, 4, 4, 7}));
            line.push_back(harmony.note(beat, length * held, range.fold(key), random.normal(90, 9)));
            beat += length;
        }
    }
    loosenLine(line, 0.008, random);
    return line;
}

} // namespace pitchlens::synthesis
