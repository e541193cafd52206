#pragma once

#include "padac/discriminators.h"

// Audio is batch × samples, in float32.

namespace pitchlens::padac {

/// The distance of log mel spectra, summed over windows of 32 to 2,048 samples.
class MelLoss : public torch::nn::Module {
public:
    explicit MelLoss(int rate);

    torch::Tensor forward(const torch::Tensor& made, const torch::Tensor& real) const;

private:
    std::vector<torch::Tensor> m_filters;
};

/// The distance of magnitudes and of log powers at two windows, which DAC only logs.
torch::Tensor spectralDistance(const torch::Tensor& made, const torch::Tensor& real);

enum class Adversarial { LeastSquares, Hinge };

/// `both` is of a batch of real audio followed by as much that the codec made.
torch::Tensor discriminatorLoss(const Judgement& both, Adversarial form);

torch::Tensor adversarialLoss(const Judgement& made, Adversarial form);
torch::Tensor featureLoss(const Judgement& made, const Judgement& real);

} // namespace pitchlens::padac
