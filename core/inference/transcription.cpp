#include "inference/transcription.h"

#include "inference/chunked_runner.h"
#include "inference/pitch_tracking.h"
#include "music/solo_notes.h"

namespace pitchlens {

Transcription transcribe(const std::filesystem::path& audio, const NoteModel& model, Channel channel,
                         const std::optional<Thresholds>& thresholds, const Job& job) {
    MonoReader reader(audio, model.grid().rate, channel);
    NoteDecoder decoder(model.grid(), model.decoderOptions().with(thresholds));
    const std::int64_t length = runChunked(reader, model, [&](auto frames) { decoder.append(frames); }, job);
    if (const auto warning = reader.warning())
        job.warn(*warning);
    return {decoder.notes(), static_cast<double>(length) / model.grid().rate};
}

Transcription transcribeSolo(const std::filesystem::path& audio, const F0Model& model, Channel channel,
                             const F0Options& options, const Job& job) {
    F0Track curve;
    const double duration = PitchTracking(audio, model, channel).decode(options, appendingTo(curve), job);
    return {soloNotes(curve), duration};
}

} // namespace pitchlens
