#pragma once

#include "frozen_convolution.h"

namespace pitchlens::padac {

/// Signals are batch × channels × rows × time, with channels last in memory; the codec's have one row.
struct ConvolutionShape {
    std::int64_t inputs = 0;
    std::int64_t outputs = 0;
    std::int64_t taps = 1;
    std::int64_t stride = 1;
    std::int64_t dilation = 1; ///< only without a stride
    std::int64_t rows = 1;     ///< of the kernel; odd
    bool transposed = false;   ///< then it has twice as many taps as its stride
};

/// A convolution with weight normalisation, padded so that time is divided by its stride, rounding up, or
/// multiplied if it is transposed. The moments of one stride are treated as channels of one moment, which
/// needs no copy in this layout, and leaves only plain convolutions, which are the fastest.
class NormalisedConvolution : public torch::nn::Module {
public:
    explicit NormalisedConvolution(const ConvolutionShape& shape);

    /// Plus `sum` if one is given, which the caller must not use again.
    torch::Tensor forward(const torch::Tensor& signal, const torch::Tensor& sum = {}) const;

    /// Starts from no bias, and weights `gain` times as large as PyTorch's.
    void restart(double gain);

    /// Ends training: the norm is folded into the weights, which take that type.
    void freeze(torch::ScalarType type);

private:
    torch::Tensor plainWeight() const;
    torch::Tensor plainBias() const;
    ConvolutionSteps plainSteps() const;

    ConvolutionShape m_shape;
    torch::Tensor m_direction;
    torch::Tensor m_length;
    torch::Tensor m_bias;
    std::optional<FrozenConvolution> m_frozen;
};

/// Calls `action` with each of the module's convolutions.
void forEachConvolution(torch::nn::Module& module, const std::function<void(NormalisedConvolution&)>& action);

} // namespace pitchlens::padac
