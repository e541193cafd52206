#pragma once

#include "pesto/attention.h"

namespace pitchlens::pesto {

struct LayerShape {
    std::int64_t inputs = 0;
    std::int64_t outputs = 0;
    std::int64_t kernel = 1; ///< odd
    bool activates = true;   ///< without it, there is no dropout either
    std::string attention = "none";
    double dropout = 0;
    bool startsBiased = true;
};

/// A convolution along the bins of frames × channels × 1 × bins, then the activation, attention and dropout.
class Layer : public torch::nn::Module {
public:
    explicit Layer(const LayerShape& shape);

    torch::Tensor forward(const torch::Tensor& input) const;

    /// Ends training. A long kernel is then applied as a product of spectra, for inputs of that many bins.
    void freeze(std::int64_t bins);

private:
    torch::Tensor convolveSpectra(const torch::Tensor& input) const;

    LayerShape m_shape;
    torch::Tensor m_weight;
    torch::Tensor m_bias;
    std::shared_ptr<Attention> m_attention;
    std::int64_t m_fftSize = 0;
    torch::Tensor m_spectra; ///< frequencies × inputs × outputs
};

} // namespace pitchlens::pesto
