#include "padac/published_weights.h"

#include "padac/codec.h"
#include "support/error.h"
#include "support/files.h"
#include "torch_checkpoint.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pitchlens::padac {
namespace {

/// From the official name of each layer to ours, which is Hugging Face's.
std::map<std::string, std::string> layerNames(int stages) {
    std::map<std::string, std::string> names;
    for (const bool decodes : {false, true}) {
        const std::string theirs = decodes ? "decoder.model" : "encoder.block";
        const std::string ours = decodes ? "decoder" : "encoder";
        names[theirs + ".0"] = ours + ".conv1";
        names[fmt::format("{}.{}", theirs, stages + 1)] = ours + ".snake1";
        names[fmt::format("{}.{}", theirs, stages + 2)] = ours + ".conv2";
        for (int stage = 0; stage < stages; ++stage) {
            const auto add = [&](const std::string& place, const std::string& layer) {
                names[fmt::format("{}.{}.block.{}", theirs, stage + 1, place)] =
                    fmt::format("{}.block.{}.{}", ours, stage, layer);
            };
            add(decodes ? "0" : "3", "snake1");
            add(decodes ? "1" : "4", decodes ? "conv_t1" : "conv1");
            constexpr std::array layers = {"snake1", "conv1", "snake2", "conv2"};
            for (int unit = 0; unit < std::ssize(unitDilations); ++unit)
                for (int layer = 0; layer < std::ssize(layers); ++layer)
                    add(fmt::format("{}.block.{}", unit + 2 * decodes, layer),
                        fmt::format("res_unit{}.{}", unit + 1, layers[layer]));
        }
    }
    for (const int layer : {0, 2, 4, 6})
        for (const char* head : {"conditioner", "classifier"})
            names[fmt::format("{}.net.{}", head, layer)] = fmt::format("conditioner.{}", layer);
    return names;
}

/// Adds the settings that the tensors' shapes tell.
void measure(const NamedTensors& tensors, nlohmann::json& settings) {
    const auto size = [&](const std::string& name, int dimension) {
        if (!tensors.contains(name) || tensors.at(name).dim() <= dimension)
            throw Error(fmt::format("not the weights of DAC: '{}' is missing", name));
        return tensors.at(name).size(dimension);
    };
    const auto codebook = [](int index) {
        return fmt::format("quantizer.quantizers.{}.codebook.weight", index);
    };
    int codebooks = 0;
    while (tensors.contains(codebook(codebooks)))
        ++codebooks;
    settings.update({{"encoder_width", size("encoder.conv1.bias", 0)},
                     {"latent", size("encoder.conv2.bias", 0)},
                     {"decoder_width", size("decoder.conv1.bias", 0)},
                     {"codebooks", codebooks},
                     {"codebook_size", size(codebook(0), 0)},
                     {"code_width", size(codebook(0), 1)}});
}

/// `tensors` have our names. A convolution's weights may be folded.
ModelFile codecFrom(NamedTensors tensors, double rate, const std::vector<std::int64_t>& strides) {
    nlohmann::json chosen = {{"sample_rate", std::llround(rate)},
                             {"strides", fmt::format("{}", fmt::join(strides, ","))}};
    measure(tensors, chosen);
    const Settings settings = storedSettings(codecSettings(), chosen);
    torch::manual_seed(0);
    const NamedTensors wanted = tensorsOf(Codec(settings));
    for (const auto& [name, tensor] : wanted) {
        if (name.ends_with(".weight_v")) {
            const std::string folded = name.substr(0, name.size() - 2);
            if (const auto found = tensors.extract(folded); found && found.mapped().dim() == 3) {
                tensors[name] = found.mapped();
                tensors[folded + "_g"] = found.mapped().flatten(1).norm(2, 1);
            }
        }
    }
    for (auto& [name, tensor] : tensors) {
        if (!wanted.contains(name))
            throw Error(fmt::format("the weights '{}' are no part of DAC", name));
        if (tensor.squeeze().sizes() == wanted.at(name).squeeze().sizes())
            tensor = tensor.reshape_as(wanted.at(name));
    }
    for (const auto& [name, tensor] : wanted)
        if (name.starts_with("conditioner."))
            tensors.try_emplace(name, tensor);
    copyTensors(tensors, wanted);
    return {"padac", settings.values(), wanted};
}

} // namespace

ModelFile convertOfficial(const std::filesystem::path& file) {
    const std::string bytes = readFile(file, maxPublishedBytes);
    const TorchCheckpoint checkpoint(bytes);
    const auto part = [](const Pickle::Value& mapping, std::string_view key) -> const Pickle::Value& {
        if (const Pickle::Value* found = mapping.find(key))
            return *found;
        throw Error(fmt::format("not a DAC checkpoint: it has no '{}'", key));
    };
    const Pickle::Value& arguments = part(part(checkpoint.root(), "metadata"), "kwargs");
    const auto& rates = part(arguments, "encoder_rates").items;
    std::vector<std::int64_t> strides(std::min<std::size_t>(rates.size(), 8));
    std::transform(rates.begin(), rates.begin() + std::ssize(strides), strides.begin(),
                   std::mem_fn(&Pickle::Value::count));

    const auto names = layerNames(std::ssize(strides));
    NamedTensors tensors;
    for (const auto& [name, tensor] : checkpoint.tensorsIn(part(checkpoint.root(), "state_dict"))) {
        const std::size_t dot = name.rfind('.');
        const auto layer = names.find(name.substr(0, dot));
        tensors[layer == names.end() || dot == std::string::npos ? name : layer->second + name.substr(dot)] =
            tensor;
    }
    return codecFrom(std::move(tensors), part(arguments, "sample_rate").count(), strides);
}

ModelFile convertHuggingFace(const std::filesystem::path& file) try {
    const NamedTensors tensors = loadTensors(file);
    const std::filesystem::path beside = file.parent_path() / "config.json";
    if (!std::filesystem::exists(beside))
        throw Error("not a Pitchlens model; if it is Hugging Face's DAC, put its config.json beside it");
    const auto config = nlohmann::json::parse(readFile(beside, 1 << 20));
    return codecFrom(tensors, config.at("sampling_rate"), config.at("downsampling_ratios"));
} catch (const nlohmann::json::exception&) {
    throw Error("not a Pitchlens model, and the config.json beside it is not DAC's");
}

} // namespace pitchlens::padac
