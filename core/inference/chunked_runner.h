#pragma once

#include "audio/mono_reader.h"
#include "inference/embedder.h"
#include "inference/f0_model.h"
#include "inference/note_model.h"
#include "support/job.h"

namespace pitchlens {

using FrameSink = std::function<void(std::span<const ActivationFrame>)>;

/// Runs the model over all that `audio` holds, a chunk on each thread, in flat memory. `sink` gets the frames
/// in order, from one thread at a time. Returns the number of samples read.
std::int64_t runChunked(MonoReader& audio, const NoteModel& model, const FrameSink& sink,
                        const Job& job = {});

/// The same for an f0 model.
std::int64_t runChunked(MonoReader& audio, const F0Pass& pass,
                        const std::function<void(std::span<const F0Frame>)>& sink, const Job& job = {});

/// The same for embeddings. A chunk is skipped, and its rows are empty, unless `isWanted(firstFrame, count)`.
std::int64_t runChunked(MonoReader& audio, const Embedder& embedder,
                        const std::function<void(std::span<const std::vector<float>>)>& sink,
                        const Job& job = {},
                        const std::function<bool(std::int64_t, std::int64_t)>& isWanted = {});

} // namespace pitchlens
