#include "padac/autoencoder.h"

#include "support/error.h"

#include <fmt/format.h>

namespace pitchlens::padac {
namespace {

auto addConvolution(torch::nn::Module& parent, const std::string& name, const ConvolutionShape& shape) {
    return parent.register_module(name, std::make_shared<NormalisedConvolution>(shape));
}

auto addSnake(torch::nn::Module& parent, const std::string& name, std::int64_t channels) {
    return parent.register_module(name, std::make_shared<Snake>(channels));
}

class ResidualUnit : public torch::nn::Module {
public:
    ResidualUnit(std::int64_t channels, std::int64_t dilation)
        : m_firstSnake(addSnake(*this, "snake1", channels)),
          m_wide(addConvolution(*this, "conv1", {channels, channels, unitTaps, 1, dilation})),
          m_secondSnake(addSnake(*this, "snake2", channels)),
          m_pointwise(addConvolution(*this, "conv2", {channels, channels})) {}

    torch::Tensor forward(const torch::Tensor& signal) const {
        return m_pointwise->forward(m_secondSnake->forward(m_wide->forward(m_firstSnake->forward(signal))),
                                    signal);
    }

private:
    std::shared_ptr<Snake> m_firstSnake;
    std::shared_ptr<NormalisedConvolution> m_wide;
    std::shared_ptr<Snake> m_secondSnake;
    std::shared_ptr<NormalisedConvolution> m_pointwise;
};

} // namespace

/// A change of rate, with residual units on its faster side.
class Stage : public torch::nn::Module {
public:
    Stage(std::int64_t inputs, std::int64_t stride, bool upsamples) : m_upsamples(upsamples) {
        const std::int64_t outputs = upsamples ? inputs / 2 : inputs * 2;
        for (const int dilation : unitDilations)
            m_units.push_back(
                register_module(fmt::format("res_unit{}", m_units.size() + 1),
                                std::make_shared<ResidualUnit>(std::min(inputs, outputs), dilation)));
        m_snake = addSnake(*this, "snake1", inputs);
        m_resampler = addConvolution(*this, upsamples ? "conv_t1" : "conv1",
                                     {inputs, outputs, 2 * stride, stride, 1, 1, upsamples});
    }

    torch::Tensor forward(torch::Tensor signal) const {
        if (m_upsamples)
            signal = resample(signal).contiguous(torch::MemoryFormat::ChannelsLast);
        for (const auto& unit : m_units)
            signal = unit->forward(signal);
        return m_upsamples ? signal : resample(signal);
    }

private:
    torch::Tensor resample(const torch::Tensor& signal) const {
        return m_resampler->forward(m_snake->forward(signal));
    }

    bool m_upsamples;
    std::vector<std::shared_ptr<ResidualUnit>> m_units;
    std::shared_ptr<Snake> m_snake;
    std::shared_ptr<NormalisedConvolution> m_resampler;
};

Encoder::Encoder(const CodecShape& shape)
    : m_first(addConvolution(*this, "conv1", {1, shape.width, unitTaps})) {
    const auto list = register_module("block", std::make_shared<torch::nn::Module>());
    std::int64_t width = shape.width;
    for (const std::int64_t stride : shape.strides) {
        m_stages.push_back(list->register_module(std::to_string(m_stages.size()),
                                                 std::make_shared<Stage>(width, stride, false)));
        width *= 2;
    }
    m_snake = addSnake(*this, "snake1", width);
    m_last = addConvolution(*this, "conv2", {width, shape.latent, 3});
}

torch::Tensor Encoder::forward(const torch::Tensor& audio) const {
    torch::Tensor signal = m_first->forward(audio.view({audio.size(0), 1, -1, 1}).permute({0, 3, 1, 2}))
                               .contiguous(torch::MemoryFormat::ChannelsLast);
    for (const auto& stage : m_stages)
        signal = stage->forward(signal);
    return m_last->forward(m_snake->forward(signal));
}

Decoder::Decoder(const CodecShape& shape, std::int64_t width)
    : m_first(addConvolution(*this, "conv1", {shape.latent, width, unitTaps})) {
    if (const int divisor = 1 << shape.strides.size(); width % divisor != 0)
        throw Error(fmt::format("decoder_width must be a multiple of {}", divisor));
    const auto list = register_module("block", std::make_shared<torch::nn::Module>());
    for (auto stride = shape.strides.rbegin(); stride != shape.strides.rend(); ++stride, width /= 2)
        m_stages.push_back(list->register_module(std::to_string(m_stages.size()),
                                                 std::make_shared<Stage>(width, *stride, true)));
    m_snake = addSnake(*this, "snake1", width);
    m_last = addConvolution(*this, "conv2", {width, 1, unitTaps});
}

torch::Tensor Decoder::forward(const torch::Tensor& latent) const {
    torch::Tensor signal = m_first->forward(latent);
    for (const auto& stage : m_stages)
        signal = stage->forward(signal);
    return m_last->forward(m_snake->forward(signal)).flatten(1).to(torch::kFloat).tanh();
}

} // namespace pitchlens::padac
