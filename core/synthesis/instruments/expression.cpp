#include "synthesis/instruments/expression.h"

#include "music/pitch.h"
#include "synthesis/signal.h"

#include <numeric>

namespace pitchlens::synthesis {

namespace {

bool joins(const Note& before, const Note& note) {
    return note.onset - before.offset < 1e-3;
}

/// Detunes the notes, and decides which are slurred and which cut short.
void articulate(Gesture& gesture, const Manner& manner, double tuning, Random& random) {
    Notes& notes = gesture.notes;
    gesture.slurred.resize(notes.size());
    for (std::size_t n = 1; n < notes.size(); ++n) {
        Note& before = notes[n - 1];
        if (!joins(before, notes[n]))
            continue;
        if (before.duration() > 0.12 && random.chance(manner.detached))
            before.offset -= std::min(before.duration() * random.uniform(0.15, 0.55), 0.25);
        else
            gesture.slurred[n] = before.pitch != notes[n].pitch && random.chance(manner.slurs);
    }
    double written = 0;
    double error = 0;
    for (std::size_t n = 0; n < notes.size(); ++n) {
        // A repeated note repeats most of its error, and a slurred step must stay a step.
        const double kept = notes[n].pitch == written ? 0.9 : gesture.slurred[n] ? 0.8 : 0.4;
        error = kept * error + std::sqrt(1 - kept * kept) * manner.intonation * whiteNoise(random);
        written = notes[n].pitch;
        notes[n].pitch += tuning + error;
    }
}

/// Each note's own pitch, with its scoop, vibrato and fall, until the next note takes over.
void drawPitches(Gesture& gesture, const Manner& manner, Random& random) {
    const std::size_t frames = gesture.pitch.size();
    const std::vector<float> drift = wander(frames, random.uniform(0.12, 0.35) * controlRate, random);
    const std::vector<float> flutter = wander(frames, 0.05 * controlRate, random);
    const std::vector<float> unevenness = wander(frames, 0.35 * controlRate, random);

    double from = 0;
    for (std::size_t n = 0; n < gesture.notes.size(); ++n) {
        const Note& note = gesture.notes[n];
        const Note* next = n + 1 < gesture.notes.size() ? &gesture.notes[n + 1] : nullptr;
        const double until = next ? (note.offset + next->onset) / 2 : 1e9;
        const double scoop = gesture.slurred[n] ? 0 : manner.scoop * random.normal(0.7, 0.8);
        const double settling = std::min(random.logUniform(0.015, 0.08), note.duration() / 6);
        const double fall = manner.fall * random.normal(0.7, 0.7) * (next && joins(note, *next) ? 0.3 : 1);
        const double falling = std::min(random.uniform(0.04, 0.15), note.duration() / 4);
        const double lean = manner.drift * 1.3 * random.normal();
        const double arch = manner.drift * 2 * random.normal();
        const double depth = random.uniform(0.5, 1.3);
        const double delay = random.uniform(-0.15, 0.4) * std::min(note.duration(), 1.5);
        double phase = random.uniform(0, twoPi);
        forFrames(from, until, frames, [&](std::size_t frame, double time) {
            const double age = std::max(time - note.onset, -0.01);
            const double place = 2 * std::min(age / note.duration(), 1.0) - 1;
            phase += twoPi * manner.vibratoHz * (1 + 0.06 * unevenness[frame]) / controlRate;
            const double vibrato =
                depth * smoothStep((age - delay) / 0.3) * (1 + 0.2 * drift[frame]) * std::sin(phase);
            gesture.pitch[frame] = note.pitch + manner.vibrato * vibrato - scoop * std::exp(-age / settling) -
                                   fall * smoothStep(0.5 + (time - note.offset) / (2 * falling)) +
                                   lean * place + arch * (place * place - 0.2) +
                                   manner.drift * (drift[frame] + 0.4 * flutter[frame]);
            gesture.dynamics[frame] = manner.tremolo * vibrato;
        });
        from = until;
    }
}

/// Rounds off the steps between joined notes.
void drawGlides(Gesture& gesture, const Manner& manner, std::span<const double> anticipation,
                Random& random) {
    for (std::size_t n = 1; n < gesture.notes.size(); ++n) {
        const Note& before = gesture.notes[n - 1];
        const Note& note = gesture.notes[n];
        if (!joins(before, note))
            continue;
        const auto first =
            static_cast<std::size_t>(std::ceil((before.offset + note.onset) / 2 * controlRate));
        if (first >= gesture.pitch.size())
            break;
        const double jump = gesture.pitch[first] - gesture.pitch[first - 1];
        const double slowness =
            random.chance(manner.portamento) ? random.uniform(1.8, 3) : random.uniform(0.6, 1.4);
        const double glide =
            std::min(manner.glide * slowness, 0.7 * std::min(before.duration(), note.duration()));
        const double overshoot = std::clamp(manner.overshoot * jump * random.uniform(0, 2), -0.7, 0.7);
        const double settled = glide / 2 + std::min(0.14, note.duration() / 3);
        const double middle =
            note.onset - (anticipation.empty() ? 0 : std::min(anticipation[n], before.duration() / 4));
        forFrames(middle - glide / 2, std::max(middle + settled, note.onset + 0.01), gesture.pitch.size(),
                  [&](std::size_t frame, double time) {
                      const double age = time - middle;
                      gesture.pitch[frame] +=
                          jump * (smoothStep(0.5 + age / glide) - (frame >= first)) +
                          overshoot *
                              std::pow(std::sin(std::numbers::pi * std::clamp(age / settled, 0.0, 1.0)), 2);
                  });
    }
}

/// A note is a third open at its onset. Where two join, the level dips: a little in a slur, far otherwise.
void drawEnvelope(Gesture& gesture, const Manner& manner, Random& random) {
    std::vector<float>& envelope = gesture.envelope;
    const Notes& notes = gesture.notes;
    for (std::size_t n = 0; n < notes.size(); ++n) {
        const Note& note = notes[n];
        const double attack = std::min(manner.attack * random.logUniform(0.6, 1.7), note.duration() / 2);
        const double release = manner.release * random.logUniform(0.6, 1.7);
        const bool joined = n > 0 && joins(notes[n - 1], note);
        const bool joining = n + 1 < notes.size() && joins(note, notes[n + 1]);
        const double lead = joined ? 0 : std::min(0.35 * attack, 0.018);
        const double end = joining ? notes[n + 1].onset : note.offset + release;
        forFrames(note.onset - lead, end, envelope.size(), [&](std::size_t frame, double time) {
            const double rise = joined ? 1 : smoothStep((time - note.onset + lead) / attack);
            const double fall = joining ? 1 : smoothStep(0.6 + (note.offset - time) / release);
            envelope[frame] = std::max<float>(envelope[frame], rise * fall);
        });
        if (!joined)
            continue;
        const double dip = gesture.slurred[n] ? random.uniform(0, 0.5) : 1 - random.logUniform(0.02, 0.3);
        const double closing = std::min(release, notes[n - 1].duration() / 3);
        const double bottom = note.onset - 0.008;
        forFrames(bottom - closing, bottom + attack, envelope.size(), [&](std::size_t frame, double time) {
            envelope[frame] *=
                1 - dip * (1 - smoothStep(std::max((bottom - time) / closing, (time - bottom) / attack)));
        });
    }
}

/// Adds accents, swells and fades to the tremolo, in decibels, and turns the sum into gains.
void drawDynamics(Gesture& gesture, const Manner& manner, Random& random) {
    std::vector<float> decibels(gesture.dynamics.size());
    for (const Note& note : gesture.notes) {
        const double size = manner.swell * std::min(0.3 + note.duration(), 1.6);
        const double hump = size * random.normal(0.5, 0.6);
        const double slope = size * random.normal(-0.3, 0.9);
        const double accent = random.chance(0.2) ? size * random.uniform(0.5, 1.5) : 0;
        const double fade = manner.fade * random.uniform(0.3, 1.3);
        const double level = (note.velocity - 80) * 0.18;
        forFrames(note.onset - 0.03, note.offset + 1, decibels.size(), [&](std::size_t frame, double time) {
            const double x = std::clamp((time - note.onset) / note.duration(), 0.0, 1.0);
            const double shape =
                hump * (4 * x * (1 - x) - 0.6) + slope * (x - 0.4) + accent * (1 - smoothStep(4 * x));
            decibels[frame] = level + std::clamp(shape, -10.0, 7.0) - fade * x * x * x;
        });
    }
    addScaled(gesture.dynamics, wander(decibels.size(), 0.25 * controlRate, random), 0.35 * manner.swell);
    addScaled(gesture.dynamics, wander(decibels.size(), 0.04 * controlRate, random), 0.12 * manner.swell);
    float smoothed = 0;
    for (std::size_t frame = 0; frame < decibels.size(); ++frame) {
        smoothed += 0.18F * (decibels[frame] - smoothed);
        gesture.dynamics[frame] = gainFromDecibels(gesture.dynamics[frame] + smoothed);
    }
}

} // namespace

Manner randomManner(Action action, Random& random) {
    if (action == Action::Organ)
        return {.attack = random.logUniform(0.008, 0.06), .release = 0.03, .slurs = 0, .intonation = 0.01};
    Manner manner{.attack = random.logUniform(0.015, 0.07),
                  .release = random.logUniform(0.025, 0.09),
                  .slurs = random.uniform(0, 1),
                  .detached = random.chance(0.65) ? 0.03 : random.uniform(0.2, 0.9),
                  .glide = random.uniform(0.008, 0.03),
                  .scoop = random.logUniform(0.04, 0.5),
                  .fall = random.logUniform(0.02, 0.3),
                  .vibrato = random.chance(0.45) ? 0 : random.logUniform(0.04, 0.45),
                  .vibratoHz = random.uniform(4.5, 6.8),
                  .intonation = random.uniform(0.03, 0.14),
                  .drift = random.logUniform(0.01, 0.05),
                  .swell = random.uniform(1, 4.5),
                  .fade = random.chance(0.6) ? 0 : random.uniform(2, 10)};
    if (action == Action::Bowed) {
        manner.attack = random.logUniform(0.03, 0.12);
        manner.glide = random.uniform(0.015, 0.05);
        manner.portamento = random.uniform(0, 0.3);
        manner.vibrato = random.chance(0.15) ? 0 : random.uniform(0.08, 0.42);
    } else if (action == Action::Sung) {
        const bool trained = random.chance(0.4);
        manner.detached = random.chance(0.6) ? 0.03 : random.uniform(0.1, 0.7);
        manner.glide = random.uniform(0.06, 0.15);
        manner.portamento = random.uniform(0, 0.2);
        manner.overshoot = random.uniform(0, 0.15);
        manner.scoop = random.logUniform(0.25, 1.6) * (random.chance(0.4) ? -0.7 : 1);
        manner.fall = random.logUniform(0.2, 1.5) * (random.chance(0.35) ? -0.7 : 1);
        manner.fade = random.uniform(0, trained ? 6 : 14);
        manner.vibrato = trained ? random.uniform(0.2, 0.95) : random.uniform(0, 0.18);
        manner.intonation = trained ? random.uniform(0.05, 0.2) : random.uniform(0.12, 0.42);
        manner.drift = trained ? random.logUniform(0.06, 0.2) : random.logUniform(0.09, 0.32);
    }
    const bool pulses = random.chance(action == Action::Flute ? 0.7 : 0.12);
    manner.tremolo = pulses ? random.uniform(0.8, 3.5) : manner.vibrato * random.uniform(-3, 5);
    return manner;
}

void Gesture::labelPitches() {
    for (Note& note : notes) {
        std::vector<float> middle;
        const double margin = 0.15 * note.duration();
        forFrames(note.onset + margin, note.offset - margin, pitch.size(),
                  [&](std::size_t frame, double) { middle.push_back(pitch[frame]); });
        std::ranges::sort(middle);
        // The mean of the central half is deaf to scoops, and unlike the median is steady under vibrato.
        const auto central =
            std::span(middle).subspan(middle.size() / 4, middle.size() - middle.size() / 4 * 2);
        if (!central.empty())
            note.pitch = std::accumulate(central.begin(), central.end(), 0.0) / central.size();
        traceBend(note, [&](double time) { return curveAt(pitch, time); });
    }
}

F0Track Gesture::f0() const {
    F0Track track;
    for (std::size_t frame = 0; frame + 2 < pitch.size(); frame += 2) {
        const bool voiced = envelope[frame] > 0.08;
        track.push_back(
            {static_cast<double>(frame) / controlRate, voiced ? hzFromPitch(pitch[frame]) : 0, 1, voiced});
    }
    return track;
}

Gesture perform(const Notes& line, const Manner& manner, const Stage& stage, Random& random,
                std::span<const double> anticipation) {
    const std::vector<float> flat(stage.frameCount());
    Gesture gesture{
        .notes = notesWithin(line, stage.seconds + 0.1), .pitch = flat, .envelope = flat, .dynamics = flat};
    articulate(gesture, manner, stage.tuning, random);
    drawPitches(gesture, manner, random);
    drawGlides(gesture, manner, anticipation, random);
    drawEnvelope(gesture, manner, random);
    drawDynamics(gesture, manner, random);
    gesture.labelPitches();
    return gesture;
}

double curveAt(const std::vector<float>& curve, double time) {
    const double position = std::clamp(time * controlRate, 0.0, curve.size() - 1.001);
    const auto before = static_cast<std::size_t>(position);
    return curve[before] + (position - before) * (curve[before + 1] - curve[before]);
}

} // namespace pitchlens::synthesis
