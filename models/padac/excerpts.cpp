#include "padac/excerpts.h"

#include "audio/loudness.h"
#include "music/pitch.h"
#include "padac/codec.h"
#include "runs/training_data.h"

namespace pitchlens::padac {
namespace {

constexpr double trainingLoudness = -16; // LUFS
constexpr double quietLoudness = -40;
constexpr int mostDraws = 8;

} // namespace

double levellingGain(double loudness) {
    return loudness > LoudnessMeter::silence ? std::pow(10, (trainingLoudness - loudness) / 20) : 1;
}

torch::Tensor pitchRoll(const Notes& notes, FrameGrid grid, double start, std::int64_t frames) {
    const torch::Tensor roll = torch::zeros({frames, pitchCount});
    auto cells = roll.accessor<float, 2>();
    for (const Note& note : notes) {
        const int key = nearestKey(note.pitch);
        const auto first = static_cast<std::int64_t>(std::ceil(grid.frames(note.onset - start)));
        const auto end = std::max<std::int64_t>(first + 1, std::ceil(grid.frames(note.offset - start)));
        for (auto frame = std::max<std::int64_t>(first, 0); frame < std::min(end, frames); ++frame)
            if (key >= 0 && key < pitchCount)
                cells[frame][key] = 1;
    }
    return roll;
}

Excerpts::Excerpts(const std::vector<Dataset>& datasets, FrameGrid grid, double seconds, bool needsNotes,
                   const Job& job)
    : m_grid(grid), m_samples(std::llround(seconds * grid.rate)), m_needsNotes(needsNotes) {
    for (const Dataset& dataset : datasets) {
        std::vector<Track> tracks =
            tracksWithSound(needsNotes ? tracksWithNotes({dataset}, job) : dataset.tracks, job);
        if (!tracks.empty())
            m_datasets.push_back(std::move(tracks));
    }
}

Example Excerpts::draw(std::size_t dataset, Random& random) const {
    const Track& track = random.pick(m_datasets[dataset]);
    MonoReader reader(track.audio, m_grid.rate, track.channel);
    const torch::Tensor audio = torch::zeros({m_samples});
    const std::span samples(audio.data_ptr<float>(), m_samples);
    std::int64_t first = 0;
    double loudness = LoudnessMeter::silence;
    for (int draw = 0; draw < mostDraws && loudness <= quietLoudness; ++draw) {
        first = random.integer(0, std::max<std::int64_t>(0, reader.length() - m_samples));
        reader.seek(first);
        std::ranges::fill(samples.subspan(reader.read(samples)), 0);
        LoudnessMeter meter(m_grid.rate);
        meter.add(samples);
        loudness = meter.loudness();
    }
    audio.mul_(levellingGain(loudness));

    Example example{{"audio", audio.div_(audio.abs().max().clamp_min(1))}};
    if (m_needsNotes) // a frame is centred in its hop
        example["pitches"] = pitchRoll(track.loadNotes(), m_grid, (first + m_grid.hop / 2.0) / m_grid.rate,
                                       m_grid.frameCount(m_samples));
    return example;
}

} // namespace pitchlens::padac
