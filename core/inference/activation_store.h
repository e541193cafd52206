#pragma once

#include "audio/mono_reader.h"
#include "inference/note_model.h"
#include "support/job.h"

namespace pitchlens {

/// One model's activations for one recording, in the size-capped disk cache. While one thread computes
/// them, others may read what is there so far.
class ActivationStore {
public:
    /// Quick: finds an earlier result or starts empty. Throws Error if the recording is missing.
    ActivationStore(std::filesystem::path audio, std::shared_ptr<const NoteModel> model,
                    Channel channel = {});
    ~ActivationStore();

    const NoteModel& model() const;

    /// Runs the model unless the store is complete. Throws Error or Cancelled, and keeps what it has.
    void compute(const Job& job = {});

    bool isComplete() const;
    std::int64_t frameCount() const;

    /// Up to `count` frames from `first`.
    std::vector<ActivationFrame> read(std::int64_t first, std::int64_t count) const;

    /// The notes of the frames so far. An hour takes about a tenth of a second.
    Notes decode(const Thresholds& thresholds, const Job& job = {}) const;

private:
    void keepInCache() const;

    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace pitchlens
