#pragma once

#include "filterbank/design.h"

#include <torch/torch.h>

namespace pitchlens::filterbank {

/// Along the last dimension, by a DFT of its own length.
torch::Tensor hilbertTransform(const torch::Tensor& signals);

/// The bank of complex filters. It works in float32.
class TapBank : public torch::nn::Module {
public:
    explicit TapBank(const Settings& settings);

    /// (2 · filters) × taps: all real parts, then all imaginary ones. Pruned, if that is set, outside
    /// training.
    torch::Tensor taps() const;

    /// From batch × samples to batch × frames × filters; the first frame is the first tapCount samples.
    torch::Tensor powers(const torch::Tensor& audio) const;

    /// For variational dropout, the mean divergence from its prior, and the share of taps that pruning drops.
    torch::Tensor divergence() const;
    torch::Tensor prunableShare() const;

    /// Ends training: the taps are worked out once.
    void freeze();

private:
    torch::Tensor logAlpha() const;

    Design m_design;
    bool m_prunes;
    torch::Tensor m_weights;     ///< only real parts for a Hilbert bank
    torch::Tensor m_logVariance; ///< for each weight, with Gaussian or variational dropout
    torch::Tensor m_frozenTaps;
};

} // namespace pitchlens::filterbank
