#include "inference/transcription.h"

#include "inference/chunked_runner.h"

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

} // namespace pitchlens
