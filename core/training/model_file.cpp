#include "training/model_file.h"

#include "support/error.h"
#include "support/files.h"
#include "training/safetensors.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

namespace pitchlens {
namespace {

constexpr const char* formatVersion = "1";
constexpr std::uintmax_t maxFileBytes = std::uintmax_t{16} << 30;
constexpr int maxSettingsDepth = 16;

const std::map<std::string, torch::ScalarType> scalarTypes = {
    {"BOOL", torch::kBool}, {"U8", torch::kUInt8},      {"I8", torch::kInt8},   {"I16", torch::kInt16},
    {"F16", torch::kHalf},  {"BF16", torch::kBFloat16}, {"I32", torch::kInt32}, {"F32", torch::kFloat},
    {"I64", torch::kInt64}, {"F64", torch::kDouble}};

std::string typeName(torch::ScalarType type) {
    for (const auto& [name, known] : scalarTypes)
        if (known == type)
            return name;
    throw Error(fmt::format("a tensor of type {} cannot be saved", c10::toString(type)));
}

nlohmann::json parseSettings(const std::string& text) {
    const auto limitDepth = [](int depth, auto, auto&) { return depth <= maxSettingsDepth; };
    auto settings = nlohmann::json::parse(text, limitDepth, false);
    if (!settings.is_object())
        throw Error("its settings are damaged");
    return settings;
}

NamedTensors tensorsIn(const Safetensors& stored) {
    NamedTensors tensors;
    for (const auto& [name, view] : stored.tensors) {
        const torch::Tensor& tensor = tensors[name] = torch::empty(view.shape, scalarTypes.at(view.type));
        std::ranges::copy(view.bytes, static_cast<char*>(tensor.data_ptr()));
    }
    return tensors;
}

ModelFile modelFrom(Safetensors stored) {
    if (stored.metadata["format"] != "pitchlens")
        throw Error("not a Pitchlens model");
    if (stored.metadata["version"] != formatVersion)
        throw Error(
            fmt::format("it has format version {}, and needs a newer Pitchlens", stored.metadata["version"]));

    return {stored.metadata["architecture"], parseSettings(stored.metadata["settings"]), tensorsIn(stored)};
}

std::string serialise(const ModelFile& model) {
    Safetensors stored{.metadata = {{"format", "pitchlens"},
                                    {"version", formatVersion},
                                    {"architecture", model.architecture},
                                    {"settings", model.settings.dump()}}};
    std::vector<torch::Tensor> owners;
    for (const auto& [name, tensor] : model.tensors) {
        const torch::Tensor& plain = owners.emplace_back(tensor.detach().cpu().contiguous());
        stored.tensors[name] = {typeName(plain.scalar_type()),
                                plain.sizes().vec(),
                                {static_cast<const char*>(plain.const_data_ptr()), plain.nbytes()}};
    }
    return serialiseSafetensors(stored);
}

} // namespace

void saveModelFile(const std::filesystem::path& path, const ModelFile& model) {
    writeFile(path, serialise(model));
}

std::uint64_t fingerprintOf(const ModelFile& model) {
    return std::hash<std::string>()(serialise(model));
}

ModelFile loadModelFile(const std::filesystem::path& path) {
    const std::string bytes = readFile(path, maxFileBytes);
    try {
        return modelFrom(parseSafetensors(bytes));
    } catch (const Error& error) {
        throw Error(path, error.what());
    }
}

NamedTensors loadTensors(const std::filesystem::path& path) {
    return tensorsIn(parseSafetensors(readFile(path, maxPublishedBytes)));
}

std::string architectureOf(const std::filesystem::path& path) try {
    std::ifstream file(path, std::ios::binary);
    file.seekg(sizeof(std::uint64_t)); // the header's length
    nlohmann::json header;
    file >> header;
    return header.at("__metadata__").at("architecture");
} catch (const std::exception&) {
    return {};
}

NamedTensors tensorsOf(const torch::nn::Module& module) {
    NamedTensors tensors;
    for (const auto& group : {module.named_parameters(), module.named_buffers()})
        for (const auto& item : group)
            if (item.value().defined())
                tensors[item.key()] = item.value();
    return tensors;
}

void copyTensors(const NamedTensors& source, const NamedTensors& target) {
    for (const auto& [name, tensor] : target) {
        const auto found = source.find(name);
        if (found == source.end())
            throw Error(fmt::format("the weights '{}' are missing", name));
        if (found->second.sizes() != tensor.sizes())
            throw Error(fmt::format("the weights '{}' have the shape {}, where {} is needed", name,
                                    found->second.sizes().vec(), tensor.sizes().vec()));
    }
    const torch::NoGradGuard noGradients;
    for (const auto& [name, tensor] : target)
        tensor.copy_(source.at(name));
}

} // namespace pitchlens
