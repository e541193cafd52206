#pragma once

#include "padac/codec_shape.h"
#include "padac/normalised_convolution.h"
#include "padac/snake.h"

// DAC's two networks. Their parts have the names of its Hugging Face weights.

namespace pitchlens::padac {

class Stage;

class Encoder : public torch::nn::Module {
public:
    explicit Encoder(const CodecShape& shape);

    /// From batch × samples, a whole number of hops, to batch × latent × 1 × frames.
    torch::Tensor forward(const torch::Tensor& audio) const;

private:
    std::shared_ptr<NormalisedConvolution> m_first, m_last;
    std::vector<std::shared_ptr<Stage>> m_stages;
    std::shared_ptr<Snake> m_snake;
};

class Decoder : public torch::nn::Module {
public:
    /// Throws Error unless each stage can halve `width`.
    Decoder(const CodecShape& shape, std::int64_t width);

    /// The reverse of Encoder::forward(), in float32.
    torch::Tensor forward(const torch::Tensor& latent) const;

private:
    std::shared_ptr<NormalisedConvolution> m_first, m_last;
    std::vector<std::shared_ptr<Stage>> m_stages;
    std::shared_ptr<Snake> m_snake;
};

} // namespace pitchlens::padac
