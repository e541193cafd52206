#include "embeddings/map_order.h"

#include "embedding/frame_sources.h"

namespace pitchlens {

FrameSample sampleFor(const MapOrder& order, const ModelSource& models, const Job& job) {
    const std::filesystem::path path = order.source.path();
    const Dataset dataset = path.empty() ? generatedNotes(job)
                            : is_regular_file(path)
                                ? modelLabelledRecording(path, {}, *models.load(models.names().at(0)), job)
                                : openDataset(path, order.source.options());
    return sampleFrames(dataset, order.sample, job);
}

} // namespace pitchlens
