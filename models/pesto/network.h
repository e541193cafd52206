#pragma once

#include "pesto/front_end.h"
#include "pesto/layer.h"
#include "runs/settings.h"

namespace pitchlens::pesto {

constexpr int classCount = 128 * binsPerSemitone;

/// The settings that build the network and choose its front end.
std::vector<Setting> networkSettings();

Transform transformOf(const Settings& settings);

/// Gives each frame, from that frame alone, a distribution over pitches that shifts as the frame does.
class Network : public torch::nn::Module {
public:
    explicit Network(const Settings& settings);

    /// From frames × (bins − 2 × margin) decibels to frames × classCount probabilities, in float32.
    torch::Tensor forward(const torch::Tensor& decibels) const;

    /// What the last layer reads: three channels of bins for each frame.
    torch::Tensor hidden(const torch::Tensor& decibels) const;

    /// The weights that give the logits.
    const torch::Tensor& lastWeights() const { return m_last; }

    /// Ends training, for faster inference on the present device.
    void freeze();

private:
    std::int64_t m_bins;
    torch::Tensor m_gain;
    torch::Tensor m_offset;
    std::shared_ptr<Layer> m_first;
    std::vector<std::shared_ptr<Layer>> m_residuals;
    std::vector<std::shared_ptr<Layer>> m_pointwise;
    torch::Tensor m_last; ///< a Toeplitz matrix's diagonals, or a whole matrix
    torch::Tensor m_frozenMatrix;
};

} // namespace pitchlens::pesto
