#include "synthesis/instruments/struck.h"

#include "music/pitch.h"
#include "synthesis/instruments/resonators.h"
#include "synthesis/recording.h"

#include <array>

namespace pitchlens::synthesis {

namespace {

/// Seconds by which a piano's label precedes its sound, as the note-ons of real pianos do in a room.
constexpr double hammerLead = 0.01;

/// What the instrument's body adds to every stroke, whatever the pitch.
std::vector<float> makeKnock(Action action, int rate, Random& random) {
    std::vector<float> knock(rate / 2);
    if (action == Action::Plucked) {
        // The air in a guitar's box and its top plate ring near G2 and G3, and are no notes.
        const double air = random.uniform(85, 125);
        addMode(knock, rate, {air, 1, random.uniform(0.03, 0.1)});
        addMode(knock, rate,
                {air * random.uniform(1.7, 2.2), random.uniform(0.3, 1), random.uniform(0.02, 0.06)});
    }
    for (int mode = 0; mode < 24; ++mode) {
        const double hz = random.logUniform(45, 1400);
        addMode(knock, rate, {hz, random.normal(0, 0.22), random.uniform(0.01, 0.05) * std::sqrt(200 / hz)});
    }
    return knock;
}

/// Open strings that answer the played ones.
void addSympathy(std::vector<float>& samples, const Stage& stage, Range strings, int spacing,
                 Random& random) {
    std::vector<float> response(stage.rate);
    for (int key = strings.low; key <= strings.high; key += spacing)
        for (int partial = 1; partial <= 3; ++partial)
            addMode(response, stage.rate,
                    {partial * hzFromPitch(key + stage.tuning + random.normal(0, 0.05)), random.normal(),
                     random.uniform(0.1, 0.25)});
    std::vector<float> haze = samples;
    convolve(haze, response);
    if (const double level = rms(haze); level > 0)
        addScaled(samples, haze, rms(samples) / level * gainFromDecibels(random.uniform(-30, -15)));
}

/// As of a vibraphone's fans or an amplifier.
void addTremolo(std::span<float> samples, int rate, Random& random) {
    const double step = twoPi * random.uniform(3, 7) / rate;
    const double depth = random.uniform(0.1, 0.45);
    for (std::size_t n = 0; n < samples.size(); ++n)
        samples[n] *= 1 + depth * std::sin(step * n);
}

/// One player at one instrument, in one state of tuning and repair.
class StruckPlayer {
public:
    StruckPlayer(const Instrument& instrument, const Stage& stage, Random& random)
        : m_stage(stage),
          m_random(random),
          m_piano(instrument.action == Action::Hammered),
          m_knock(makeKnock(instrument.action, stage.rate, random)),
          m_voicing(1.5, 1.5, random),
          m_knockLevel(
              gainFromDecibels(random.uniform(-32, -12) + (instrument.action == Action::Plucked ? 7 : 0))),
          m_noiseLevel(gainFromDecibels(random.uniform(-30, -6))),
          m_dynamics(random.uniform(1.2, 2.1)),
          m_trebleSlope(random.uniform(-3.5, 1)),
          m_stretch(m_piano ? random.uniform(0, 0.3) : 0),
          m_release(m_piano ? random.logUniform(0.025, 0.1) : random.logUniform(0.008, 0.05)),
          m_corner(random.chance(0.5) ? 1e5 : random.logUniform(1200, 6000)),
          m_damping(random.chance(0.6) ? 0 : random.uniform(0, 0.5)),
          m_slurs(instrument.action == Action::Plucked && random.chance(0.6) ? random.uniform(0.1, 0.5) : 0) {
        const double mistuning = m_piano ? random.logUniform(0.005, 0.06) : random.logUniform(0.02, 0.1);
        for (double& semitones : m_mistuning)
            semitones = random.normal(0, mistuning);
    }

    void tune(Note& note) const {
        const int key = nearestKey(note.pitch);
        note.pitch += m_stage.tuning + m_mistuning[key] + m_stretch * std::pow((key - 64) / 44.0, 3);
    }

    /// `before` is the note played last, if any.
    void play(std::span<float> samples, const Tone& tone, Note& note, const Note* before) {
        const double octaves = (note.pitch - 60) / 12;
        const double force = std::pow(note.velocity / 100.0, m_dynamics);
        Touch touch{.gain = force * gainFromDecibels(m_trebleSlope * std::max(octaves, -0.5) +
                                                     m_voicing.decibelsAt(note.pitch)),
                    .release =
                        m_release * std::exp2(0.3 * std::abs(octaves - 0.5)) * m_random.uniform(0.7, 1.4),
                    .damping = m_damping,
                    .corner = std::max(m_corner * force, 1.5 * hzFromPitch(note.pitch))};
        if (before && canSlur(*before, note) && m_random.chance(m_slurs)) {
            slur(*before, note, touch);
        } else {
            addScaled(samplesFrom(samples, m_stage.rate, note.onset), m_knock,
                      m_knockLevel * force * m_random.uniform(0.4, 1.2));
            addNoise(samples, note.onset - m_random.uniform(0, 0.005), force, 0.004);
        }
        playTone(samples, m_stage.rate, tone, touch, note);
        if (m_random.chance(0.3))
            addNoise(samples, note.offset, 0.15 * force, 0.012);
    }

    /// Pedal thumps; or muted strokes and the squeak of a shifting hand.
    void addHandling(std::span<float> samples, bool fretted) {
        const double spacing = m_random.logUniform(0.5, 8);
        for (double time = 0; (time += m_random.uniform(0.2, 2) * spacing) < m_stage.seconds;) {
            if (fretted && m_random.chance(0.35)) {
                addBurst(samples, m_stage.rate,
                         {time, m_random.uniform(0.01, 0.12), m_random.uniform(1200, 4000), 8, 0.04, 0.02},
                         m_random);
                continue;
            }
            addScaled(samplesFrom(samples, m_stage.rate, time), m_knock,
                      m_knockLevel * m_random.uniform(0.3, 1.2));
            for (int string = 0; fretted && string < 3; ++string)
                addNoise(samples, time + string * 0.008, 1, 0.012);
        }
    }

private:
    static bool canSlur(const Note& before, const Note& note) {
        const double interval = std::abs(note.pitch - before.pitch);
        return interval > 0.6 && interval < 4.5 && std::abs(before.offset - note.onset) < 0.04 &&
               note.onset - before.onset > 0.07;
    }

    /// A hammer-on, pull-off or slide: the ringing string changes its length.
    void slur(const Note& before, Note& note, Touch& touch) {
        touch.skip = m_random.uniform(0.03, 0.15);
        touch.fadeIn = 0.012;
        touch.gain *= m_random.uniform(0.5, 0.9);
        if (!note.bend.empty() || m_random.chance(0.6))
            return;
        const double slide = std::min(m_random.uniform(0.02, 0.06), note.duration() / 3);
        traceBend(note, [&](double time) {
            return std::lerp(before.pitch, note.pitch, smoothStep(0.5 + (time - note.onset) / (2 * slide)));
        });
    }

    void addNoise(std::span<float> samples, double time, double force, double decay) {
        const double hz = m_piano ? m_random.logUniform(300, 1500) : m_random.logUniform(600, 5000);
        addBurst(samples, m_stage.rate, {time, m_noiseLevel * force, hz, 0.6, 0.001, decay}, m_random);
    }

    const Stage& m_stage;
    Random& m_random;
    bool m_piano;
    std::vector<float> m_knock;
    Colour m_voicing;
    double m_knockLevel;
    double m_noiseLevel;
    double m_dynamics;    ///< the power of velocity that amplitude follows
    double m_trebleSlope; ///< decibels per octave
    double m_stretch;     ///< semitones by which the ends of the keyboard are tuned outwards
    double m_release;
    double m_corner;
    double m_damping;
    double m_slurs;
    std::array<double, 128> m_mistuning{};
};

} // namespace

Part playStruck(Notes notes, const Instrument& instrument, const SampleLibrary& library, const Stage& stage,
                Random& random) {
    const std::vector<Preset> presets = library.presets(instrument.program);
    const bool fretted = instrument.action == Action::Plucked;
    const Preset* preset =
        presets.empty() || random.chance(fretted ? 0.3 : 0.1) ? nullptr : &random.pick(presets);
    // Tones from a little higher or lower make a smaller or larger instrument of the same samples.
    const double size = random.uniform(-2, 2);
    const Resonators model(instrument.action, random);
    StruckPlayer player(instrument, stage, random);

    Part part{stage.silence()};
    for (Note& note : notesWithin(std::move(notes), stage.seconds + 0.5)) {
        const Tone* sampled = preset ? library.toneNear(*preset, note.pitch + size, note.velocity) : nullptr;
        player.tune(note);
        const std::optional<Tone> modelled = sampled ? std::nullopt : model.toneFor(note, stage.rate, random);
        if (!sampled && !modelled)
            continue;
        player.play(part.samples, sampled ? *sampled : *modelled, note,
                    part.notes.empty() ? nullptr : &part.notes.back());
        if (instrument.action == Action::Hammered)
            note.onset = std::max(0.0, note.onset - hammerLead);
        part.notes.push_back(std::move(note));
    }
    if (part.notes.empty())
        return part;
    if (preset)
        recolour(part.samples, stage.rate, random);
    player.addHandling(part.samples, fretted);
    if (instrument.program != grandPiano.program && random.chance(fretted ? 0.03 : 0.25))
        addTremolo(part.samples, stage.rate, random);
    if (instrument.action != Action::Mallet && random.chance(0.4))
        addSympathy(part.samples, stage, fretted ? Range{40, 65} : Range{36, 100}, fretted ? 5 : 1, random);
    return part;
}

} // namespace pitchlens::synthesis
