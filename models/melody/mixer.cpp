#include "melody/mixer.h"

#include "melody/outputs.h"
#include "music/pitch.h"
#include "support/error.h"

namespace pitchlens::melody {
namespace {

constexpr double longestOverlap = 0.06; // seconds, between the notes of a single line
constexpr int rateStep = 50;            // Hz; round rates make the resampler quick to set up

/// Seconds by which a note's pitch follows its label: at an onset the last note is still the louder, and
/// after an offset the sound rings on.
constexpr double handover = 0.02;

using PitchAt = std::function<double(double seconds)>;

bool isSingleLine(const Notes& notes) {
    return std::ranges::adjacent_find(notes, [](const Note& note, const Note& next) {
               return note.offset > next.onset + longestOverlap;
           }) == notes.end();
}

PitchAt pitchesOf(const Track& track) {
    if (!track.loadF0)
        return [notes = track.loadNotes()](double heard) {
            const double time = heard - handover;
            const auto next = std::ranges::upper_bound(notes, time, {}, &Note::onset);
            return next != notes.begin() && time < next[-1].offset ? next[-1].pitchAt(time) : 0;
        };
    return [curve = track.loadF0()](double time) -> double {
        const auto next = std::ranges::upper_bound(curve, time, {}, &F0Point::time);
        if (next == curve.begin() || next == curve.end())
            return 0;
        const F0Point& last = next[-1];
        const double place = (time - last.time) / (next->time - last.time);
        if (last.voiced && next->voiced)
            return std::lerp(pitchFromHz(last.frequency), pitchFromHz(next->frequency), place);
        const F0Point& nearer = place < 0.5 ? last : *next;
        return nearer.voiced ? pitchFromHz(nearer.frequency) : 0;
    };
}

std::vector<float> readSamples(const Track& track, int rate, std::int64_t first, std::int64_t length) {
    std::vector<float> samples(length);
    MonoReader audio(track.audio, rate, track.channel);
    if (first > 0)
        audio.seek(first);
    audio.read(std::span(samples).subspan(std::clamp<std::int64_t>(-first, 0, length)));
    return samples;
}

torch::Tensor viewOf(std::vector<float>& values) {
    return torch::from_blob(values.data(), {std::ssize(values)});
}

/// The RMS of the part that is not near silence.
double soundingLevel(const torch::Tensor& samples) {
    const torch::Tensor power = samples.unfold(0, pointGrid.hop, pointGrid.hop).square().mean(1);
    return std::sqrt(power.masked_select(power >= 0.1 * power.mean()).mean().item<double>()) + 1e-6;
}

} // namespace

Mixer::Mixer(const std::vector<Dataset>& datasets, const Job& job) {
    for (const Dataset& dataset : datasets) {
        const bool hasMelodies =
            std::ranges::any_of(dataset.tracks, [](const Track& track) { return bool(track.loadF0); });
        for (const Track& track : dataset.tracks) {
            job.throwIfStopped();
            try {
                const Source source{track,
                                    MonoReader(track.audio, pointGrid.rate, track.channel).info().seconds()};
                if (!hasMelodies)
                    m_accompaniments.push_back(source);
                else if (track.loadF0 ? !track.loadF0().empty()
                                      : track.loadNotes && isSingleLine(track.loadNotes()))
                    m_melodies.push_back(source);
            } catch (const Error& error) {
                job.warn(error.what());
            }
        }
    }
}

Mixture Mixer::melody(std::size_t index, double start, std::int64_t length, double speed) const {
    const Track& track = m_melodies[index].track;
    const int rate = rateStep * static_cast<int>(std::lround(pointGrid.rate / speed / rateStep));
    const std::int64_t first = std::llround(start * rate);
    const double transposition = 12 * std::log2(static_cast<double>(pointGrid.rate) / rate);
    const PitchAt pitchAt = pitchesOf(track);

    Mixture mixture{readSamples(track, rate, first, length)};
    for (std::int64_t sample = first; sample < first + length; sample += pointGrid.hop) {
        const double pitch = pitchAt(static_cast<double>(sample) / rate);
        mixture.pitches.push_back(pitch > 0 ? pitch + transposition : 0);
    }
    return mixture;
}

void Mixer::accompany(Mixture& mixture, double decibels, Random& random) const {
    if (m_accompaniments.empty())
        return;
    const std::int64_t length = std::ssize(mixture.samples);
    const torch::Tensor backing = torch::zeros({length});
    for (auto parts = random.pick(std::array{1, 1, 2, 2, 3}); parts > 0; --parts) {
        const auto& [track, seconds] = random.pick(m_accompaniments);
        const std::int64_t spare = std::llround(seconds * pointGrid.rate) - length;
        std::vector<float> part =
            readSamples(track, pointGrid.rate, spare > 0 ? random.integer(0, spare) : spare / 2, length);
        backing.add_(viewOf(part), random.logUniform(0.3, 1) / soundingLevel(viewOf(part)));
    }
    const torch::Tensor lead = viewOf(mixture.samples);
    lead.add_(backing, soundingLevel(lead) / soundingLevel(backing) * std::pow(10, -decibels / 20));
}

} // namespace pitchlens::melody
