#include "filterbank/network.h"

#include "convolution.h"
#include "dropout.h"

#include <fmt/format.h>

namespace pitchlens::filterbank {

/// From batch × frames × bins to batch × frames × width.
class AcousticStack : public torch::nn::Module {
public:
    AcousticStack(const Settings& settings, std::int64_t bins) : m_dropout(settings.number("dropout")) {
        const std::int64_t channels = settings.integer("channels");
        for (std::int64_t inputs = 1; const std::int64_t outputs : {channels, channels, 2 * channels}) {
            const std::size_t number = m_layers.size();
            m_layers.emplace_back(
                register_module(fmt::format("convolution{}", number),
                                torch::nn::Conv2d(std::exchange(inputs, outputs), outputs, 3)),
                register_module(fmt::format("norm{}", number), torch::nn::BatchNorm2d(outputs)));
        }
        m_linear =
            register_module("linear", torch::nn::Linear(bins / 4 * 2 * channels, settings.integer("width")));
    }

    torch::Tensor forward(const torch::Tensor& picture) {
        const torch::Tensor features =
            is_training() || !picture.is_cpu() ? featuresOf(picture) : featuresInTiles(picture);
        return torch::dropout(m_linear(features), 2 * m_dropout, is_training());
    }

private:
    /// The same for a trained network, in pieces whose maps stay in the processor's cache.
    torch::Tensor featuresInTiles(const torch::Tensor& picture) {
        constexpr std::int64_t tileFrames = 48;
        const std::int64_t reach = std::ssize(m_layers);
        std::vector<torch::Tensor> tiles;
        for (std::int64_t first = 0; first < picture.size(1); first += tileFrames) {
            const std::int64_t before = std::min(first, reach);
            tiles.push_back(featuresOf(picture.slice(1, first - before, first + tileFrames + reach))
                                .slice(1, before, before + tileFrames));
        }
        return torch::cat(tiles, 1);
    }

    torch::Tensor featuresOf(const torch::Tensor& picture) {
        torch::Tensor maps = picture.unsqueeze(3).permute({0, 3, 1, 2});
        for (bool pools = false; auto& [convolution, norm] : m_layers) {
            const torch::Tensor weight = convolution->weight.to(torch::MemoryFormat::ChannelsLast);
            maps = norm(convolve(maps, weight, convolution->bias, {.padding = {1, 1}}));
            maps = (pools ? torch::max_pool2d(maps, {1, 2}) : maps)
                       .relu_(); // the same as ReLU first, at half the work
            if (pools && is_training() && m_dropout > 0)
                maps = dropOut(maps, m_dropout);
            pools = true;
        }
        return maps.permute({0, 2, 3, 1}).flatten(2);
    }

    double m_dropout;
    std::vector<std::pair<torch::nn::Conv2d, torch::nn::BatchNorm2d>> m_layers;
    torch::nn::Linear m_linear{nullptr};
};

/// A bidirectional LSTM, and a logit for each key.
class RecurrentHead : public torch::nn::Module {
public:
    RecurrentHead(std::int64_t inputs, std::int64_t memory)
        : m_lstm(register_module(
              "lstm",
              torch::nn::LSTM(torch::nn::LSTMOptions(inputs, memory).batch_first(true).bidirectional(true)))),
          m_linear(register_module("linear", torch::nn::Linear(2 * memory, keyCount))) {
        m_linear->bias.detach().fill_(-4); // few keys sound
    }

    torch::Tensor forward(const torch::Tensor& sequence) {
        return m_linear(std::get<0>(m_lstm(sequence.to(torch::kFloat)))).to(torch::kFloat);
    }

private:
    torch::nn::LSTM m_lstm;
    torch::nn::Linear m_linear;
};

Network::Network(const Settings& settings)
    : frontEnd(register_module("front_end", std::make_shared<FrontEnd>(settings))) {
    const auto addStack = [&](const std::string& name) {
        return register_module(name + "_stack", std::make_shared<AcousticStack>(settings, frontEnd->bins()));
    };
    const auto addHead = [&](const std::string& name, std::int64_t inputs) {
        return register_module(name + "_head",
                               std::make_shared<RecurrentHead>(inputs, settings.integer("memory")));
    };
    const std::int64_t width = settings.integer("width");
    m_onsetStack = addStack("onset");
    m_offsetStack = addStack("offset");
    m_pitchStack = addStack("pitch");
    m_onsetHead = addHead("onset", width);
    m_offsetHead = addHead("offset", width);
    m_frameHead = addHead("frame", 3 * keyCount);
    m_pitchHead = register_module("pitch_head", torch::nn::Linear(width, keyCount));
}

Logits Network::forward(const torch::Tensor& prepared, std::optional<double> peak) const {
    const torch::Tensor powers = frontEnd->powers(prepared);
    const torch::Tensor picture = frontEnd->picture(powers, peak ? torch::full({}, *peak, powers.options())
                                                                 : powers.amax({1, 2}, true));
    Logits logits{m_onsetHead->forward(m_onsetStack->forward(picture)),
                  m_offsetHead->forward(m_offsetStack->forward(picture))};
    const torch::Tensor pitch =
        torch::linear(m_pitchStack->forward(picture), m_pitchHead->weight, m_pitchHead->bias)
            .to(torch::kFloat);
    logits.frame =
        m_frameHead->forward(torch::cat({logits.onset.detach(), logits.offset.detach(), pitch}, 2));
    return logits;
}

} // namespace pitchlens::filterbank
