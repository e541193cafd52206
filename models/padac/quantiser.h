#pragma once

#include "padac/codec_shape.h"
#include "padac/normalised_convolution.h"

namespace pitchlens::padac {

struct Quantised {
    torch::Tensor latent;
    torch::Tensor codes; ///< batch × codebooks × frames
    torch::Tensor codebookLoss;
    torch::Tensor commitmentLoss;
};

/// The residual vector quantiser: each stage codes what the earlier ones have left, by angle, in a few
/// dimensions. It works in float32.
class Quantiser : public torch::nn::Module {
public:
    explicit Quantiser(const CodecShape& shape);

    /// `stages`, if given, says how many of them each example may use.
    Quantised forward(const torch::Tensor& latent, const torch::Tensor& stages = {}) const;

private:
    struct Stage {
        std::shared_ptr<NormalisedConvolution> narrow;
        std::shared_ptr<NormalisedConvolution> widen;
        torch::Tensor codebook;
    };

    std::vector<Stage> m_stages;
};

} // namespace pitchlens::padac
