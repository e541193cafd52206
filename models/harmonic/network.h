#pragma once

#include "harmonic/layer.h"
#include "training/settings.h"

namespace pitchlens::harmonic {

/// The settings that shape the network.
std::vector<Setting> networkSettings();

/// Each batch × frames × keys, in float32.
struct Outputs {
    torch::Tensor onset;    ///< logit
    torch::Tensor sounding; ///< logit
    torch::Tensor bend;     ///< semitones from the key
    torch::Tensor velocity; ///< 0 to 1
};

class Block;

/// Convolutions over frames × semitones in which every block also looks along the harmonic series. A block at
/// the frame rate opens and closes it; those between run wider, at half the rate, and see the whole spectrum.
class Network : public torch::nn::Module {
public:
    explicit Network(const Settings& settings);

    /// `input` is a batch of networkInput(), with an even number of frames.
    Outputs forward(const torch::Tensor& input) const;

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
