#include "project/transcribing.h"

#include "inference/pitch_tracking.h"
#include "inference/transcription.h"
#include "music/solo_notes.h"

namespace pitchlens {

ProjectMaker projectMaker(const std::shared_ptr<const NoteModel>& model, const ModelSettings& settings,
                          Channel channel) {
    return [=](const std::filesystem::path& audio, const Job& job) {
        Transcription found = transcribe(audio, *model, channel, settings.thresholds, job);
        return Project{audio, found.duration, channel, settings,
                       std::make_shared<Notes>(std::move(found.notes))};
    };
}

ProjectMaker projectMaker(const std::shared_ptr<const F0Model>& model, const ModelSettings& settings,
                          Channel channel) {
    return [=](const std::filesystem::path& audio, const Job& job) {
        const auto curve = std::make_shared<F0Track>();
        const double duration =
            PitchTracking(audio, *model, channel)
                .decode(settings.curveOptions.value_or(model->options()), appendingTo(*curve), job);
        return Project{audio, duration, channel, settings, std::make_shared<Notes>(soloNotes(*curve)), curve};
    };
}

} // namespace pitchlens
