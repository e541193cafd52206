#pragma once

#include "harmonic/layer.h"
#include "runs/settings.h"

namespace pitchlens::harmonic {

/// The settings that shape the network.
std::vector<Setting> networkSettings(int width = 32);

/// Each batch × frames × keys, in float32.
struct Outputs {
    torch::Tensor onset;    ///< logit
    torch::Tensor sounding; ///< logit
    torch::Tensor bend;     ///< semitones from the key
    torch::Tensor velocity; ///< 0 to 1
};

/// `maps` are those of a network with `noteHeads`.
Outputs outputsOf(const torch::Tensor& maps);

/// What a network says of each frame and key.
struct Heads {
    int count = 0;
    int rare = 0; ///< so many, from the first, are logits that start out very low
};

constexpr Heads noteHeads{.count = 4, .rare = 2};

class Block;

/// Convolutions over frames × semitones in which every block also looks along the harmonic series. A block at
/// the frame rate opens and closes it; those between run wider, at half the rate, and see the whole spectrum.
class Network : public torch::nn::Module {
public:
    Network(const Settings& settings, Heads heads);

    /// `input` is a batch of networkInput(), with an even number of frames. Returns batch × heads × frames ×
    /// keys, in float32.
    torch::Tensor forward(const torch::Tensor& input) const;

    /// What the heads read: batch × channels × frames × semitones.
    torch::Tensor hidden(const torch::Tensor& input) const;

    /// Ends training, for faster inference on the present device and in the present precision.
    void freeze();

    /// Frames on each side that can affect a frame's outputs; even.
    int reach() const;

private:
    using Blocks = std::vector<std::shared_ptr<Block>>;

    std::shared_ptr<Layer> m_stem;
    std::shared_ptr<Block> m_opening;
    std::shared_ptr<Layer> m_down;
    Blocks m_middle;
    std::shared_ptr<Layer> m_up;
    std::shared_ptr<Block> m_closing;
    std::shared_ptr<Layer> m_head;
};

} // namespace pitchlens::harmonic
