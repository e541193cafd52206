#pragma once

#include "datasets/dataset_list.h"
#include "services.h"

#include "maps/frame_map.h"

namespace pitchlens {

struct ModelLayer {
    std::string model; ///< a name or a file
    std::string layer;
};

/// What the Embeddings workspace is asked to draw.
struct MapOrder {
    DatasetEntry source; ///< its folder may be a recording, or empty for generated notes
    SampleOptions sample;
    MapOptions map;
    std::vector<ModelLayer> layers; ///< one or two
};

/// Long work, which throws Error.
FrameSample sampleFor(const MapOrder& order, const ModelSource& models, const Job& job);

} // namespace pitchlens
