#pragma once

#include "padac/normalised_convolution.h"

namespace pitchlens::padac {

/// What the discriminators make of a batch. Each tensor has the examples along its first dimension.
struct Judgement {
    std::vector<torch::Tensor> verdicts; ///< one for each discriminator, in float32
    std::vector<torch::Tensor> features; ///< after each activation
};

/// Five that look at every 2nd, 3rd, 5th, 7th and 11th sample, and three at bands of a complex STFT.
class Discriminators : public torch::nn::Module {
public:
    /// `width` is that of their first layers; the paper has 32.
    explicit Discriminators(std::int64_t width);

    /// `audio` is batch × samples.
    Judgement forward(const torch::Tensor& audio) const;

private:
    using Layers = std::vector<std::shared_ptr<NormalisedConvolution>>;

    struct Discriminator {
        std::vector<Layers> stacks; ///< one for each band
        std::shared_ptr<NormalisedConvolution> output;

        void judge(std::vector<torch::Tensor> bands, Judgement& judgement) const;
    };

    Discriminator add(const std::string& name, std::size_t bands, const std::vector<ConvolutionShape>& stack);

    std::vector<Discriminator> m_byPeriod;
    std::vector<Discriminator> m_byWindow;
};

} // namespace pitchlens::padac
