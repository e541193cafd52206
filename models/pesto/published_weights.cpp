#include "pesto/published_weights.h"

#include "pesto/network.h"
#include "support/error.h"
#include "torch_checkpoint.h"

#include <fmt/format.h>

namespace pitchlens::pesto {
namespace {

constexpr int confidenceKernel = 39;

double numberIn(const Pickle::Value& mapping, std::string_view key) {
    const Pickle::Value* value = mapping.find(key);
    return value ? value->number : 0;
}

std::string frontEndOf(const Pickle::Value& parameters) {
    for (const char* name : {"cqt", "vqt"})
        if (const auto [bins, gamma] = Transform::named(name);
            numberIn(parameters, "n_bins") == bins && numberIn(parameters, "gamma") == gamma &&
            numberIn(parameters, "fmin") == 27.5 &&
            numberIn(parameters, "bins_per_semitone") == binsPerSemitone)
            return name;
    throw Error("its transform is neither of the two in the PESTO papers");
}

} // namespace

ModelFile convertPublished(std::string_view bytes) {
    const TorchCheckpoint checkpoint(bytes);
    const Pickle::Value* weights = checkpoint.root().find("state_dict");
    const Pickle::Value* transform = checkpoint.root().find("hcqt_params");
    if (!weights || !transform)
        throw Error("not a PESTO checkpoint");
    const NamedTensors theirs = checkpoint.tensorsIn(*weights);

    ModelFile model{.architecture = "pesto"};
    const auto take = [&](const std::string& ours, const std::string& name) -> torch::Tensor& {
        if (!theirs.contains(name) || theirs.at(name).numel() == 0)
            throw Error(fmt::format("the weights '{}' are missing", name));
        return model.tensors[ours] = theirs.at(name);
    };
    const auto takeLayer = [&](const std::string& ours, const std::string& name) {
        for (const char* part : {".weight", ".bias"})
            take(ours + part, name + part);
    };
    for (const auto& [ours, name] : {std::pair{"shift", "shift"},
                                     {"gain", "encoder.layernorm.weight"},
                                     {"offset", "encoder.layernorm.bias"},
                                     {"last", "encoder.fc.weight"}}) {
        torch::Tensor& tensor = take(ours, name);
        tensor = tensor.flatten();
    }
    takeLayer("first", "encoder.conv1.0");
    for (int index = 0; index < 4; ++index)
        takeLayer(fmt::format("pointwise{}", index), fmt::format("encoder.conv_layers.{}", 3 * index));
    if (theirs.contains("confidence.conv.weight"))
        for (const char* name : {"confidence.conv", "confidence.linear"})
            takeLayer(name, name);

    // The first version lists its residual layer so that the activation after it is never called.
    const bool activates = !theirs.contains("encoder.prefilt_layers.0.weight");
    const auto residualName = [&](int index) {
        return fmt::format("encoder.prefilt_layers.{}{}", index, activates ? ".0" : "");
    };
    int residuals = 0;
    for (; theirs.contains(residualName(residuals) + ".weight"); ++residuals)
        takeLayer(fmt::format("residual{}", residuals), residualName(residuals));

    model.settings = {{"front_end", frontEndOf(*transform)},
                      {"kernel", torch::atleast_1d(model.tensors["first.weight"]).size(-1)},
                      {"residual_layers", residuals},
                      {"residual_activation", activates}};
    return model;
}

ConfidenceHead::ConfidenceHead(std::int64_t bins)
    : m_convolution(register_module(
          "conv",
          torch::nn::Conv1d(torch::nn::Conv1dOptions(1, 1, confidenceKernel).stride(binsPerSemitone)))),
      m_linear(
          register_module("linear", torch::nn::Linear((bins - confidenceKernel) / binsPerSemitone + 2, 1))) {}

torch::Tensor ConfidenceHead::forward(const torch::Tensor& decibels) const {
    const torch::Tensor logPowers = decibels * (std::numbers::ln10 / 10);
    const torch::Tensor powers = logPowers.exp();
    const torch::Tensor flatness = logPowers.mean(1, true).exp() / powers.mean(1, true).clamp_min(1e-8);
    const torch::Tensor bands = m_convolution.ptr()->forward(powers.unsqueeze(1)).squeeze(1).relu();
    return m_linear.ptr()->forward(torch::cat({bands, flatness}, 1)).sigmoid().flatten();
}

} // namespace pitchlens::pesto
