#pragma once

#include "datasets/dataset.h"
#include "music/activations.h"
#include "training/recipe.h"

namespace pitchlens::padac {

/// The gain that brings audio of that loudness in LUFS to the -16 that the codec is trained at; 1 for
/// silence.
double levellingGain(double loudness);

/// Frames × 128 keys: 1 where a note sounds at a frame's centre, or at the nearest if it is shorter than a
/// frame. The first frame is centred on `start` seconds.
torch::Tensor pitchRoll(const Notes& notes, FrameGrid grid, double start, std::int64_t frames);

/// Random stretches of several datasets, read from their files when they are needed.
class Excerpts {
public:
    /// A track that cannot be read, or lacks notes although they are needed, is left out with a warning.
    Excerpts(const std::vector<Dataset>& datasets, FrameGrid grid, double seconds, bool needsNotes,
             const Job& job);

    std::size_t datasetCount() const { return m_datasets.size(); }

    /// "audio" at -16 LUFS, and its "pitches" if notes are needed. Quiet stretches are avoided.
    Example draw(std::size_t dataset, Random& random) const;

private:
    std::vector<std::vector<Track>> m_datasets;
    FrameGrid m_grid;
    std::int64_t m_samples;
    bool m_needsNotes;
};

} // namespace pitchlens::padac
