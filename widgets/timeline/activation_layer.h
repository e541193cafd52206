#pragma once

#include "timeline/tiled_layer.h"

#include "inference/activation_store.h"

namespace pitchlens {

/// What a model heard before any threshold: green where a key sounds, orange where a note starts.
class ActivationLayer : public TiledLayer {
public:
    void setStore(const std::shared_ptr<const ActivationStore>& store, double duration);

    /// Call when the store has grown.
    void refresh();

    void paint(QPainter& painter, const Mapping& mapping, const Theme& theme) override;
};

} // namespace pitchlens
