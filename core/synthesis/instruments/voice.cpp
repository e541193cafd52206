#include "synthesis/instruments/voice.h"

#include "music/pitch.h"
#include "synthesis/instruments/expression.h"
#include "synthesis/instruments/harmonics.h"
#include "synthesis/signal.h"

#include <complex>

namespace pitchlens::synthesis {

namespace {

/// Smooths forwards and backwards, so without delay.
void smooth(std::vector<float>& curve, double seconds) {
    const float share = 1 - std::exp(-1 / (seconds * controlRate));
    for (int pass = 0; pass < 2; ++pass) {
        for (std::size_t frame = 1; frame < curve.size(); ++frame)
            curve[frame] = curve[frame - 1] + share * (curve[frame] - curve[frame - 1]);
        std::ranges::reverse(curve);
    }
}

/// A source of harmonics and breath, heard through a vocal tract that moves from sound to sound.
class Singer {
public:
    Singer(Gesture gesture, const Stage& stage, Random& random)
        : m_gesture(std::move(gesture)),
          m_rate(stage.rate),
          m_random(random),
          m_samples(stage.silence()),
          m_muffling(stage.frameCount()),
          m_voicing(stage.frameCount(), 1),
          m_diction(random.logUniform(0.8, 1.8)),
          m_hiss(random.logUniform(0.25, 1.5)),
          m_launch(random.uniform(-0.7, 0.7)) {
        const bool high = m_gesture.notes[m_gesture.notes.size() / 2].pitch > random.uniform(56, 64);
        m_tractScale = high ? random.uniform(1.08, 1.28) : random.uniform(0.92, 1.08);
        m_slope = high ? random.uniform(1, 2.4) : random.uniform(0.7, 1.8);
        m_formants.fill(std::vector<float>(stage.frameCount(), 1000));
    }

    Part sing(const std::vector<Syllable>& lyrics) {
        for (std::size_t n = 0; n < m_gesture.notes.size(); ++n)
            shapeVowel(m_gesture.notes[n], lyrics[n]);
        for (std::size_t n = 0; n < m_gesture.notes.size(); ++n)
            pronounce(n, lyrics[n]);
        for (std::vector<float>& formant : m_formants) {
            smooth(formant, 0.014);
            const std::vector<float> unrest = wander(formant.size(), 0.25 * controlRate, m_random);
            for (std::size_t frame = 0; frame < formant.size(); ++frame)
                formant[frame] *= m_tractScale * (1 + 0.025 * unrest[frame]);
        }
        smooth(m_muffling, 0.007);
        smooth(m_voicing, m_random.uniform(0.004, 0.011));
        std::ranges::transform(m_gesture.envelope, m_voicing, m_gesture.envelope.begin(), std::multiplies());
        addVoice();
        if (m_random.chance(0.25))
            addCreak();
        addBreath();
        m_gesture.labelPitches();
        return {std::move(m_samples), m_gesture.notes, m_gesture.f0()};
    }

private:
    void shapeVowel(const Note& note, const Syllable& syllable) {
        const double turn = m_random.uniform(0.5, 0.9);
        for (std::size_t formant = 0; formant < m_formants.size(); ++formant) {
            const double accent = m_random.normal(1, 0.04);
            forFrames(note.onset - 0.01, note.offset + 0.3, m_voicing.size(),
                      [&](std::size_t frame, double time) {
                          const double blend =
                              smoothStep(0.5 + 1.6 * ((time - note.onset) / note.duration() - turn));
                          m_formants[formant][frame] =
                              accent * std::lerp(syllable.vowel[formant], syllable.vowelEnd[formant], blend);
                      });
        }
    }

    /// Consonants take their time from the ends of notes.
    void pronounce(std::size_t n, const Syllable& syllable) {
        Note& note = m_gesture.notes[n];
        Note* before = n > 0 ? &m_gesture.notes[n - 1] : nullptr;
        if (syllable.first) {
            const double room = before ? note.onset - before->offset + 0.35 * before->duration() : note.onset;
            const double start = note.onset - std::min(lengthOf(*syllable.first), room);
            addConsonant(*syllable.first, start, note.onset - 0.014);
            if (before && before->offset > start)
                before->offset = start;
            // The voice starts high after a voiceless consonant, and to either side after a voiced one.
            const double kick =
                syllable.first->voicing < 0.05 ? m_random.uniform(0, 1.5) : m_random.normal(m_launch, 0.45);
            const double settling = std::min(m_random.logUniform(0.02, 0.08), note.duration() / 5);
            forFrames(start - 0.04, note.onset + 5 * settling, m_voicing.size(),
                      [&](std::size_t frame, double time) {
                          m_gesture.pitch[frame] += kick * smoothStep((time - start + 0.02) / 0.05) *
                                                    std::exp(-std::max(time - note.onset, 0.0) / settling);
                      });
        }
        if (syllable.last && note.duration() > 0.25) {
            const double start =
                note.offset - std::min(1.3 * lengthOf(*syllable.last), 0.3 * note.duration());
            addConsonant(*syllable.last, start, note.offset);
            if (syllable.last->voicing < 0.4)
                note.offset = start;
        }
        const double rest = before ? note.onset - before->offset : note.onset;
        if (rest > 0.35 && m_random.chance(0.7))
            addBurst(m_samples, m_rate,
                     {note.onset - std::min(rest - 0.05, 0.5), m_hiss * m_random.logUniform(0.01, 0.08),
                      m_random.uniform(900, 2500), m_random.uniform(1, 4), 0.16, 0.05},
                     m_random);
    }

    double lengthOf(const Consonant& consonant) {
        return consonant.seconds * m_diction * m_random.uniform(0.7, 1.35);
    }

    void addConsonant(const Consonant& consonant, double start, double end) {
        const double voicing = std::min(consonant.voicing * m_random.logUniform(0.55, 1.6), 0.9);
        forFrames(start, end, m_voicing.size(), [&](std::size_t frame, double) {
            m_voicing[frame] = voicing;
            m_muffling[frame] = consonant.muffling;
            for (std::size_t formant = 0; formant < m_formants.size(); ++formant)
                if (consonant.formants[formant] > 0)
                    m_formants[formant][frame] = consonant.formants[formant];
        });
        if (voicing > 0.15) // it sounds even after a rest
            forFrames(start, end + 0.08, m_voicing.size(), [&](std::size_t frame, double time) {
                const double open =
                    smoothStep((time - start) / 0.04) * smoothStep((end + 0.08 - time) / 0.04);
                m_gesture.envelope[frame] = std::max<float>(m_gesture.envelope[frame], open);
            });
        if (consonant.noise == 0 || end <= start)
            return;
        Burst burst{start,
                    consonant.noise * m_hiss * m_random.uniform(0.5, 1.4) * curveAt(m_gesture.dynamics, end),
                    consonant.noiseHz * m_random.uniform(0.85, 1.15),
                    consonant.noise > 0.1 ? 1.8 : 0.7,
                    0.75 * (end - start),
                    0.014};
        if (consonant.plosive) {
            const double delay =
                std::min(consonant.voicing > 0 ? 0.012 : m_random.uniform(0.02, 0.06), end - start);
            burst = {end - delay, burst.level, burst.hz, 0.9, 0.001, 0.003 + delay / 3};
        }
        addBurst(m_samples, m_rate, burst, m_random);
    }

    /// The tract is a tube with five resonances in its first 5 kHz, a pattern that repeats above.
    void addVoice() {
        const std::size_t frames = m_voicing.size();
        const double roughness = m_random.logUniform(0.4, 2.5);
        std::vector<float> pitch = m_gesture.pitch;
        addScaled(pitch, wander(frames, 1.2, m_random), 0.045 * roughness);
        std::vector<float> level = wander(frames, 2, m_random);
        for (std::size_t frame = 0; frame < frames; ++frame) {
            const double openness = std::pow(m_formants[0][frame] / 500, 0.3);
            level[frame] = (1 + 0.03 * roughness * level[frame]) * m_gesture.envelope[frame] *
                           m_gesture.dynamics[frame] * openness;
        }
        const std::vector<float> effort = wander(frames, 0.4 * controlRate, m_random);
        const Colour colour(m_random.uniform(1, 4), m_random.uniform(0.5, 2.5), m_random);
        const double perHz = twoPi / (10000 * m_tractScale);
        const double damping = m_random.uniform(0.8, 2) * perHz / 2;
        const double fundamental = gainFromDecibels(m_random.uniform(-5, 6));
        const std::array upper{m_random.uniform(3100, 3700) * m_tractScale,
                               m_random.uniform(4100, 4700) * m_tractScale};
        constexpr std::array bandwidths{90.0, 110.0, 160.0, 220.0, 300.0};

        addHarmonics(m_samples, m_rate, pitch, level, [&](std::size_t frame, std::span<float> amplitudes) {
            const double hz = hzFromPitch(pitch[frame]);
            // Singers open the jaw to keep the first resonance above a high fundamental.
            const double first = std::max<double>(m_formants[0][frame], 1.05 * hz);
            std::array<double, 5> cosines{first, std::max<double>(m_formants[1][frame], 1.35 * first),
                                          m_formants[2][frame], upper[0], upper[1]};
            for (double& value : cosines)
                value = std::cos(perHz * value);
            const double slope =
                m_slope + 0.12 * effort[frame] - 0.2 * std::log2(std::max(level[frame], 0.1F));
            const std::complex<double> turn = std::polar(1.0, perHz * hz);
            std::complex<double> angle = turn;
            for (std::size_t k = 0; k < amplitudes.size(); ++k, angle *= turn) {
                double loss = 1;
                for (std::size_t formant = 0; formant < cosines.size(); ++formant) {
                    const double distance = angle.real() - cosines[formant];
                    const double width = damping * bandwidths[formant] * angle.imag();
                    loss *= distance * distance + width * width + 1e-6;
                }
                const double at = (k + 1) * hz;
                const double top = at * at / (4300 * 4300 * m_tractScale * m_tractScale);
                const double closed = m_muffling[frame] * m_muffling[frame] * at / 450;
                loss *= (1 + top * top * top * top) * (1 + closed * closed);
                const double octaves = std::log2(k + 1.0F);
                amplitudes[k] =
                    gainFromDecibels(colour.decibelsAt(pitch[frame] + 12 * octaves) - 6 * slope * octaves) /
                    std::sqrt(loss);
            }
            amplitudes[0] *= fundamental;
        });
    }

    /// Now and then alternate periods differ, which sounds a trace of the octave below.
    void addCreak() {
        const std::vector<float> strain = wander(m_voicing.size(), 0.15 * controlRate, m_random);
        double phase = 0;
        for (std::size_t frame = 0; frame < strain.size(); ++frame) {
            // An unsteady voice is the likelier to creak.
            const double depth = 0.35 * smoothStep(strain[frame] - m_gesture.envelope[frame]);
            const double step = twoPi * hzFromPitch(m_gesture.pitch[frame] - 12) / m_rate;
            if (depth > 0)
                for (float& sample : frameSamples(m_samples, m_rate, frame))
                    sample *= 1 + depth * std::sin(phase += step);
        }
    }

    void addBreath() {
        const double breathiness = gainFromDecibels(m_random.uniform(-46, -19));
        const std::vector<float> gusts = wander(m_voicing.size(), 0.2 * controlRate, m_random);
        Filter lower = Filter::noiseBand(0.1, 1);
        Filter upper = lower;
        for (std::size_t frame = 0; frame < gusts.size(); ++frame) {
            const float level = breathiness *
                                std::sqrt(m_gesture.envelope[frame] * m_gesture.dynamics[frame]) *
                                (1 - 0.9 * m_muffling[frame]) * std::exp(0.4 * gusts[frame]);
            if (level < 1e-5)
                continue;
            lower.retune(Filter::noiseBand(m_formants[1][frame] / m_rate, 4));
            upper.retune(Filter::noiseBand(1.15 * m_formants[2][frame] / m_rate, 3));
            for (float& sample : frameSamples(m_samples, m_rate, frame)) {
                const float noise = level * whiteNoise(m_random);
                sample += lower(noise) - 0.6F * upper(noise);
            }
        }
    }

    Gesture m_gesture;
    int m_rate;
    Random& m_random;
    std::vector<float> m_samples;
    std::array<std::vector<float>, 3> m_formants;
    std::vector<float> m_muffling;
    std::vector<float> m_voicing;
    double m_diction;    ///< scales the consonants' lengths
    double m_hiss;       ///< and their levels
    double m_launch;     ///< semitones above its pitch that a syllable tends to start
    double m_tractScale; ///< scales the formants
    double m_slope;      ///< the power of its number by which a harmonic of the source is weaker
};

Part singWith(Manner manner, const Notes& line, const std::vector<Syllable>& lyrics, const Stage& stage,
              Random& random) {
    manner.slurs = 1; // the consonants do the articulating
    // The pitch moves during the consonant, and has mostly arrived when the vowel opens.
    std::vector<double> anticipation;
    anticipation.reserve(lyrics.size());
    for (const Syllable& syllable : lyrics)
        anticipation.push_back(syllable.first ? syllable.first->seconds * random.uniform(0.1, 1.3) : 0.01);
    Gesture gesture = perform(line, manner, stage, random, anticipation);
    if (gesture.notes.empty())
        return {stage.silence()};
    return Singer(std::move(gesture), stage, random).sing(lyrics);
}

} // namespace

Part sing(const Notes& line, const std::vector<Syllable>& lyrics, const Stage& stage, Random& random) {
    return singWith(randomManner(Action::Sung, random), line, lyrics, stage, random);
}

Part singInUnison(const Notes& line, const Stage& stage, Random& random) {
    const std::vector<Syllable> lyrics = writeLyrics(line, random);
    Part section{stage.silence()};
    const int singers = random.integer(1, 3);
    for (int singer = 0; singer < singers; ++singer) {
        Manner manner = randomManner(Action::Sung, random);
        manner.detached = 0;
        manner.intonation = 0.1;
        manner.drift /= 2;
        manner.vibrato /= 2;
        manner.scoop /= 2;
        const Part part = singWith(manner, line, lyrics, stage, random);
        addScaled(section.samples, part.samples, 1);
        if (singer == 0) {
            section.notes = part.notes;
            continue;
        }
        for (std::size_t n = 0; n < part.notes.size(); ++n) {
            section.notes[n].pitch += (part.notes[n].pitch - section.notes[n].pitch) / (singer + 1);
            section.notes[n].bend.clear();
        }
    }
    return section;
}

} // namespace pitchlens::synthesis
