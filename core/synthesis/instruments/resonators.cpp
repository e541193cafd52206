#include "synthesis/instruments/resonators.h"

#include "music/pitch.h"

#include <bit>

namespace pitchlens::synthesis {

Resonators::Resonators(Action action, Random& random)
    : m_action(action), m_body(random.uniform(2, 5), random.uniform(2, 5), random) {
    const bool piano = action == Action::Hammered;
    m_stiffness = piano ? random.logUniform(2e-4, 5e-4) : random.logUniform(5e-6, 7e-5);
    m_decay = piano ? random.logUniform(0.7, 1.8) : random.logUniform(0.3, 1.5);
    m_losses = piano ? random.logUniform(0.3, 1) : random.logUniform(0.5, 3.5);
    m_position = piano ? random.uniform(0.1, 0.135) : random.uniform(0.09, 0.3);
    m_slope = piano ? random.uniform(0.4, 1) : random.uniform(0.7, 1.5);
    m_brightness = piano ? random.logUniform(600, 1600) : random.logUniform(700, 6000);
    m_radiation = random.logUniform(60, 170);
    if (action == Action::Mallet) {
        const std::vector<std::vector<double>> tunings{
            {1, 4, 10}, {1, 3.92, 9.24}, {1, 3, 6.2}, {1, 2.76, 5.4}};
        m_barRatios = random.pick(tunings);
        m_slope += 1.5;
        m_body =
            Colour(1.5, 1, random); // a bar's overtones are no harmonics, and must not outweigh its pitch
    }
}

double Resonators::partialRatio(int partial, double pitch) const {
    if (m_action == Action::Mallet)
        return m_barRatios[partial - 1];
    // A piano's short treble strings are far stiffer than its wound bass strings.
    const double stiffness = m_action == Action::Hammered
                                 ? m_stiffness * std::exp2((std::max(pitch, 46.0) - 60) / 8.5)
                                 : m_stiffness;
    return partial * std::sqrt((1 + stiffness * partial * partial) / (1 + stiffness));
}

std::optional<Tone> Resonators::toneFor(const Note& note, int rate, Random& random) const {
    constexpr double floor = 8e-4;
    std::vector<float> samples(static_cast<std::size_t>((std::min(note.duration(), 8.0) * 1.1 + 0.5) * rate));
    const double fundamental = hzFromPitch(note.pitch);
    const double octaves = (note.pitch - 60) / 12;
    const double corner =
        m_brightness * std::exp2((note.velocity - 70) / 45.0 + 0.4 * octaves + random.normal(0, 0.2));
    const double position = m_position * (m_action == Action::Plucked ? random.uniform(0.8, 1.3) : 1);
    Random string = Random(nearestKey(note.pitch)).fork(std::bit_cast<std::uint64_t>(m_decay));

    std::vector<Mode> modes;
    double strongest = 0;
    const int partials = m_action == Action::Mallet ? std::ssize(m_barRatios) : 60;
    for (int partial = 1; partial <= partials; ++partial) {
        const double hz = fundamental * partialRatio(partial, note.pitch);
        const double excitation = (std::abs(std::sin(std::numbers::pi * partial * position)) + 0.05) /
                                  std::pow(partial, m_slope) / (1 + std::pow(hz / corner, 2));
        const double amplitude = excitation / (1 + std::pow(m_radiation / hz, 2)) *
                                 gainFromDecibels(m_body.decibelsAt(pitchFromHz(hz)) + random.normal(0, 1.5));
        const double decay = std::exp(string.normal(0, 0.3)) /
                             (std::exp2(0.6 * octaves) / m_decay + m_losses * std::pow(hz / 1000, 1.3));
        strongest = std::max(strongest, amplitude);
        // Strings swing in two planes, or in unisons: a quick sound and an aftersound that beats with it.
        const double after = m_action == Action::Mallet || partial > 10 ? 0 : string.uniform(0.1, 0.5);
        const double sign = string.chance(0.5) ? 1 : -1;
        modes.push_back({hz, sign * amplitude * (1 - after), after > 0 ? decay * 0.5 : decay});
        modes.push_back({hz * (1 + string.normal(0, 8e-4)), sign * amplitude * after, decay * 1.8});
    }
    for (Mode mode : modes) {
        mode.amplitude /= strongest;
        addMode(samples, rate, mode, floor);
    }
    return makeTone(samples, rate, note.pitch);
}

} // namespace pitchlens::synthesis
