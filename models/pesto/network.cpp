#include "pesto/network.h"

#include "support/error.h"

namespace pitchlens::pesto {
namespace {

constexpr std::array<std::int64_t, 5> widths{40, 30, 30, 10, 3};

/// Classes × inputs.
torch::Tensor matrixOf(const torch::Tensor& weights) {
    return weights.dim() == 2 ? weights : weights.unfold(0, weights.size(0) - classCount + 1, 1).flip(0);
}

} // namespace

std::vector<Setting> networkSettings() {
    return {
        Setting::choice("front_end", "cqt", {"cqt", "vqt"}, "The first paper's transform, or the second's")
            .shaping(),
        Setting::integer("kernel", 15, 1, 99, "Bins that the first layers see; odd").shaping(),
        Setting::integer("residual_layers", 1, 0, 8, "Layers of that kernel after the first").shaping(),
        Setting::flag("residual_activation", true,
                      "Off, those layers are linear, as in the first published weights")
            .shaping(),
        Setting::choice("attention", "none", {"none", "se", "cbam", "ca", "se+ca"},
                        "The block after each convolution")
            .shaping(),
        Setting::flag("toeplitz", true, "Off, the last layer is an ordinary linear one").shaping(),
        Setting::flag("random_biases", true,
                      "At the start, as in PyTorch; with them a short run may collapse to one answer"),
        Setting::number("dropout", 0.2, 0, 0.9, "Share of each layer's values that training drops")};
}

Transform transformOf(const Settings& settings) {
    return Transform::named(settings.text("front_end"));
}

Network::Network(const Settings& settings) : m_bins(transformOf(settings).bins - 2 * margin) {
    const std::int64_t kernel = settings.integer("kernel");
    if (kernel % 2 == 0)
        throw Error("kernel must be odd");
    const auto addLayer = [&](const std::string& name, LayerShape shape) {
        shape.attention = settings.text("attention");
        shape.dropout = settings.number("dropout");
        shape.startsBiased = settings.flag("random_biases");
        return register_module(name, std::make_shared<Layer>(shape));
    };
    m_gain = register_parameter("gain", torch::ones({m_bins}));
    m_offset = register_parameter("offset", torch::zeros({m_bins}));
    m_first = addLayer("first", {1, widths[0], kernel});
    for (int index = 0; index < settings.integer("residual_layers"); ++index)
        m_residuals.push_back(addLayer("residual" + std::to_string(index),
                                       {widths[0], widths[0], kernel, settings.flag("residual_activation")}));
    for (std::size_t index = 0; index + 1 < widths.size(); ++index)
        m_pointwise.push_back(
            addLayer("pointwise" + std::to_string(index), {widths[index], widths[index + 1]}));

    const std::int64_t inputs = widths.back() * m_bins;
    const torch::Tensor last = settings.flag("toeplitz") ? torch::empty({inputs + classCount - 1})
                                                         : torch::empty({classCount, inputs});
    const double bound = 1 / std::sqrt(last.size(-1));
    m_last = register_parameter("last", last.uniform_(-bound, bound));
}

torch::Tensor Network::hidden(const torch::Tensor& decibels) const {
    const torch::Tensor normalised = torch::layer_norm(decibels, {m_bins}, m_gain, m_offset);
    // An image for each frame: as rows of one, a large batch would fall to oneDNN's slow reference code.
    torch::Tensor values = m_first->forward(normalised.view({-1, 1, m_bins, 1}).permute({0, 3, 1, 2}));
    for (const auto& layer : m_residuals)
        values = values + layer->forward(values);
    for (const auto& layer : m_pointwise)
        values = layer->forward(values);
    return values.flatten(1);
}

torch::Tensor Network::forward(const torch::Tensor& decibels) const {
    const torch::Tensor matrix = m_frozenMatrix.defined() ? m_frozenMatrix : matrixOf(m_last);
    return torch::linear(hidden(decibels), matrix).softmax(1, torch::kFloat);
}

void Network::freeze() {
    eval();
    for (const auto& layer : m_residuals)
        layer->freeze(m_bins);
    m_frozenMatrix = matrixOf(m_last.detach()).contiguous();
}

} // namespace pitchlens::pesto
