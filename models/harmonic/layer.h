#pragma once

#include "frozen_convolution.h"

namespace pitchlens::harmonic {

struct LayerShape {
    std::int64_t inputs = 0;
    std::int64_t outputs = 0;
    std::array<std::int64_t, 2> kernel{1, 1}; ///< frames, semitones
    std::array<std::int64_t, 2> dilation{1, 1};
    std::int64_t frameStride = 1;
    double gain = 1; ///< of the first weights: 1 keeps the size of a signal that has passed a ReLU
    bool hasBias = true;
};

/// A convolution with what follows it, padded so that it keeps frames and semitones in place.
class Layer : public torch::nn::Module {
public:
    explicit Layer(const LayerShape& shape);

    /// The convolution, plus `sum` if one is given, which the caller must not use again.
    torch::Tensor linear(const torch::Tensor& input, const torch::Tensor& sum = {}) const {
        return apply(input, sum, false);
    }

    /// The same, through a ReLU.
    torch::Tensor rectified(const torch::Tensor& input, const torch::Tensor& sum = {}) const {
        return apply(input, sum, true);
    }

    /// Ends training.
    void freeze();

    /// Input frames on each side that affect an output.
    int reach() const { return m_shape.kernel[0] / 2 * m_shape.dilation[0]; }

    torch::Tensor& bias() { return m_bias; }

private:
    torch::Tensor apply(const torch::Tensor& input, const torch::Tensor& sum, bool rectify) const;

    LayerShape m_shape;
    ConvolutionSteps m_steps;
    torch::Tensor m_weight;
    torch::Tensor m_bias;
    std::optional<FrozenConvolution> m_frozen;
};

} // namespace pitchlens::harmonic
