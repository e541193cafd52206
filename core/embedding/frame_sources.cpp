#include "embedding/frame_sources.h"

#include "inference/transcription.h"
#include "support/locations.h"
#include "synthesis/synthesiser.h"

namespace pitchlens {

Dataset modelLabelledRecording(const std::filesystem::path& audio, Channel channel, const NoteModel& model,
                               const Job& job) {
    const Track track{
        .name = audio.stem().string(),
        .audio = audio,
        .channel = channel,
        .loadNotes = [notes = transcribe(audio, model, channel, {}, job).notes] { return notes; }};
    return {.folder = audio, .manifest = {.origin = LabelOrigin::Model}, .tracks = {track}};
}

Dataset generatedNotes(const Job& job) {
    constexpr std::uint64_t seed = 1000; // none that a shipped model has learned from
    const auto folder = userCacheFolder() / ("generated-notes-" + std::string(productVersion()));
    Synthesiser({.seconds = 6, .seed = seed, .kinds = {"riff=3", "solo=2", "voice=1"}})
        .writeDataset(folder, 70, job);
    return openDataset(folder);
}

} // namespace pitchlens
