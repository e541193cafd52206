#include "synthesis/instruments/sustained.h"

#include "music/pitch.h"
#include "synthesis/instruments/expression.h"
#include "synthesis/instruments/harmonics.h"
#include "synthesis/recording.h"
#include "synthesis/signal.h"

#include <array>

namespace pitchlens::synthesis {

namespace {

/// A randomly built bowed or blown instrument: a source that brightens with force, heard through a body.
class WindModel {
public:
    WindModel(const Instrument& instrument, Random& random)
        : m_body(random.uniform(2, 6),
                 instrument.action == Action::Bowed ? random.uniform(3.5, 7) : random.uniform(1, 3.5),
                 random),
          m_formant(instrument.range.low + random.uniform(18, 36)),
          m_rise(random.uniform(-4, 5)),
          m_fall(random.uniform(9, 22)),
          m_brightening(random.uniform(0.2, 0.9)),
          m_unrest(instrument.action == Action::Organ ? 0.3 : random.uniform(0.5, 2.5)) {
        if (instrument.action == Action::Bowed || instrument.action == Action::Organ) {
            m_rise = random.uniform(-7, -1);
            m_formant = random.uniform(88, 104);
        } else if (instrument.action == Action::Flute) {
            m_rise = random.uniform(-18, -7);
        } else if (instrument.action == Action::Clarinet) {
            m_rise = random.uniform(-6, -1);
            m_formant = random.uniform(86, 96);
            m_hollowness = random.uniform(14, 32);
        }
    }

    void play(std::span<float> samples, int rate, const Gesture& gesture, Random& random) const {
        const std::size_t frames = gesture.pitch.size();
        std::vector<float> level(frames);
        std::ranges::transform(gesture.envelope, gesture.dynamics, level.begin(), std::multiplies());
        std::vector<float> pitch = gesture.pitch;
        addScaled(pitch, wander(frames, 1.5, random), 0.012 * m_unrest);
        std::array<std::vector<float>, 11> unrest;
        for (std::vector<float>& curve : unrest)
            curve = wander(frames, random.logUniform(0.06, 0.6) * controlRate, random);
        std::array<float, 96> intervals{};
        for (std::size_t k = 0; k < intervals.size(); ++k)
            intervals[k] = 12 * std::log2(k + 1.0);

        addHarmonics(samples, rate, pitch, level, [&](std::size_t frame, std::span<float> amplitudes) {
            const double force = 6 * std::log2(level[frame]) + 2 * m_unrest * unrest[10][frame];
            const double formant = m_formant + m_brightening * std::max(force, -20.0);
            for (std::size_t k = 0; k < amplitudes.size(); ++k) {
                const double at = pitch[frame] + intervals[k];
                const double above = (at - formant) / 12;
                // A cylindrical bore lacks its even harmonics, up to the cut-off of its tone holes.
                const double hollow = k % 2 * m_hollowness * std::clamp((m_formant + 3 - at) / 14, 0.0, 1.0);
                amplitudes[k] =
                    gainFromDecibels(above * (above < 0 ? m_rise : std::min(m_rise, -m_fall)) - hollow +
                                     m_body.decibelsAt(at) + m_unrest * unrest[k % 10][frame]);
            }
        });
    }

private:
    Colour m_body;
    double m_formant;        ///< the pitch of the spectrum's knee at medium force
    double m_rise;           ///< decibels per octave up to the knee
    double m_fall;           ///< and down from it
    double m_brightening;    ///< semitones that the knee moves for each decibel of force
    double m_unrest;         ///< decibels by which single harmonics waver
    double m_hollowness = 0; ///< decibels
};

/// Breath or bow hiss that follows the sound, and the scratch, chiff or key click of each attack.
void addPlayingNoise(std::span<float> samples, int rate, const Gesture& gesture, Action action,
                     Random& random) {
    const bool noisy = action == Action::Flute || action == Action::Bowed;
    const double hiss = gainFromDecibels(noisy ? random.uniform(-36, -17) : random.uniform(-48, -24));
    Filter band = Filter::noiseBand(random.logUniform(900, 3500) / rate, 0.6);
    const std::vector<float> gusts = wander(gesture.pitch.size(), 0.12 * controlRate, random);
    for (std::size_t frame = 0; frame < gusts.size(); ++frame) {
        const float level = hiss * std::sqrt(gesture.envelope[frame] * gesture.dynamics[frame]) *
                            std::exp(0.35 * gusts[frame]);
        if (level > 0)
            for (float& sample : frameSamples(samples, rate, frame))
                sample += level * band(whiteNoise(random));
    }
    const double chiff = gainFromDecibels(random.uniform(-34, -12));
    for (std::size_t n = 0; n < gesture.notes.size(); ++n) {
        const Note& note = gesture.notes[n];
        const double level = chiff * random.uniform(0.2, 1.3) * curveAt(gesture.dynamics, note.onset);
        const double hz = hzFromPitch(note.pitch) * random.logUniform(1, 6);
        const double decay = gesture.slurred[n] ? 0.005 : random.uniform(0.01, 0.035);
        addBurst(samples, rate, {note.onset - 0.012, level, hz, 1, 0.006, decay}, random);
    }
}

/// Returns false, having played nothing, unless the preset has a long enough tone for every note.
bool playSampledLine(std::span<float> samples, int rate, Gesture& gesture, const SampleLibrary& library,
                     const Preset& preset, Random& random) {
    const double size = random.uniform(-2.5, 2.5);
    std::vector<const Tone*> tones;
    for (const Note& note : gesture.notes) {
        tones.push_back(library.toneNear(preset, note.pitch + size, note.velocity));
        if (!tones.back() || tones.back()->end < std::min(note.duration(), 3.0))
            return false;
    }
    for (std::size_t n = 0; n < tones.size(); ++n) {
        Note& note = gesture.notes[n];
        const bool joining = n + 1 < tones.size() && gesture.notes[n + 1].onset < note.offset + 0.01;
        Touch touch{.release = joining ? random.uniform(0.008, 0.03) : 0.05};
        if (gesture.slurred[n] || random.chance(0.2)) {
            touch.skip = random.uniform(0.1, 0.4);
            touch.fadeIn = random.uniform(0.015, 0.04);
        }
        playTone(samples, rate, *tones[n], touch, note);
    }
    // The tone darkens as it softens, and wavers, as the steady samples do not.
    const std::vector<float> colour = wander(gesture.pitch.size(), 0.4 * controlRate, random);
    const double unrest = random.uniform(0, 0.35);
    const float pole = std::exp(-twoPi * random.logUniform(500, 2000) / rate);
    float low = 0;
    for (std::size_t frame = 0; frame + 1 < colour.size(); ++frame) {
        const float from = gesture.envelope[frame] * gesture.dynamics[frame];
        const float to = gesture.envelope[frame + 1] * gesture.dynamics[frame + 1];
        const float brightness = std::sqrt(gesture.dynamics[frame]) * std::exp(unrest * colour[frame]);
        const std::span<float> block = frameSamples(samples, rate, frame);
        for (std::size_t n = 0; n < block.size(); ++n) {
            low = pole * low + (1 - pole) * block[n] + 1e-20F;
            block[n] = (from + (to - from) * n / block.size()) * (low + brightness * (block[n] - low));
        }
    }
    return true;
}

/// Shares out overlapping notes among lines of one note at a time.
std::vector<Notes> separateLines(const Notes& notes) {
    std::vector<Notes> lines;
    for (const Note& note : notes) {
        const auto free = std::ranges::find_if(
            lines, [&](const Notes& line) { return line.back().offset + 0.05 < note.onset; });
        (free == lines.end() ? lines.emplace_back() : *free).push_back(note);
    }
    return lines;
}

/// Lifts each key a moment before it is struck again, or the repeat would not be heard.
void separateRepeats(Notes& notes) {
    for (auto note = notes.begin(); note != notes.end(); ++note)
        for (auto later = note + 1; later != notes.end() && later->onset < note->offset + 0.06; ++later)
            if (later->pitch == note->pitch)
                note->offset = std::max(later->onset - 0.06, (note->onset + later->onset) / 2);
}

} // namespace

Part playLine(const Notes& line, const Instrument& instrument, const SampleLibrary& library,
              const Stage& stage, Random& random) {
    Manner manner = randomManner(instrument.action, random);
    const std::vector<Preset> presets = library.presets(instrument.program);
    const bool sampled = !presets.empty() && random.chance(0.6);
    if (sampled) // many samples bring a vibrato of their own
        manner.vibrato *= random.uniform(0, 0.8);
    Gesture gesture = perform(line, manner, stage, random);
    Part part{stage.silence()};
    if (sampled &&
        playSampledLine(part.samples, stage.rate, gesture, library, random.pick(presets), random)) {
        recolour(part.samples, stage.rate, random);
    } else {
        WindModel(instrument, random).play(part.samples, stage.rate, gesture, random);
        part.f0 = gesture.f0(); // a sample wavers in ways that the gesture does not know
    }
    addPlayingNoise(part.samples, stage.rate, gesture, instrument.action, random);
    part.notes = std::move(gesture.notes);
    return part;
}

Part playHeld(Notes notes, const Instrument& instrument, const SampleLibrary& library, const Stage& stage,
              Random& random) {
    notes = mergeUnisons(notesWithin(std::move(notes), stage.seconds + 0.5));
    separateRepeats(notes);
    const std::vector<Preset> presets = library.presets(instrument.program);
    const Preset* preset = presets.empty() || random.chance(0.2) ? nullptr : &random.pick(presets);
    const double release = random.logUniform(0.012, 0.05);
    Part part{stage.silence()};
    Notes unsampled;
    for (Note& note : notes) {
        note.velocity = (note.velocity + 160) / 3;
        const Tone* tone = preset ? library.toneNear(*preset, note.pitch, note.velocity) : nullptr;
        if (!tone) {
            unsampled.push_back(note);
            continue;
        }
        note.pitch += stage.tuning + random.normal(0, 0.02);
        playTone(part.samples, stage.rate, *tone, {.gain = note.velocity / 80.0, .release = release}, note);
        part.notes.push_back(note);
    }
    const WindModel model(instrument, random);
    const Manner manner =
        randomManner(instrument.action == Action::Bowed ? Action::Bowed : Action::Organ, random);
    for (const Notes& line : separateLines(unsampled)) {
        const Gesture gesture = perform(line, manner, stage, random);
        model.play(part.samples, stage.rate, gesture, random);
        part.notes.insert(part.notes.end(), gesture.notes.begin(), gesture.notes.end());
    }
    return part;
}

} // namespace pitchlens::synthesis
