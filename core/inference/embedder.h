#pragma once

#include "audio/mono_reader.h"
#include "inference/chunking.h"
#include "music/activations.h"

#include <functional>

namespace pitchlens {

class NoteModel;

/// Something that gives a row of values for each frame of a recording, such as one layer of a network.
struct Embedder {
    /// `frames` rows of equal width for one chunk of samples. Several threads may call it at once.
    using Embed = std::function<std::vector<float>(std::span<const float> chunk, std::int64_t frames)>;

    FrameGrid grid;
    Chunking chunking;

    /// May read any part of the recording, to find its level or tuning.
    std::function<Embed(MonoReader& audio)> suitedTo;
};

/// The constant-Q transform from A0 in 297 thirds of a semitone, in dB down to -100.
Embedder cqtEmbedder();

/// For each key from A0 the probability that it sounds, and then for each that it starts.
Embedder activationEmbedder(const std::shared_ptr<const NoteModel>& model);

} // namespace pitchlens
