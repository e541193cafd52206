#pragma once

#include <nlohmann/json.hpp>
#include <torch/torch.h>

#include <filesystem>
#include <map>

namespace pitchlens {

using NamedTensors = std::map<std::string, torch::Tensor>;

/// A model as it is stored: one .safetensors file whose metadata says how to rebuild the network.
struct ModelFile {
    std::string architecture;
    nlohmann::json settings = nlohmann::json::object();
    NamedTensors tensors;
};

/// Saves atomically. The tensors may be on any device and in any layout.
void saveModelFile(const std::filesystem::path& path, const ModelFile& model);

/// Executes nothing from the file. Throws Error if it is damaged, foreign or of a newer version.
ModelFile loadModelFile(const std::filesystem::path& path);

/// The most that a file of others' weights may hold.
constexpr std::uintmax_t maxPublishedBytes = std::uintmax_t{1} << 30;

/// The tensors of any .safetensors file. Throws Error with the cause.
NamedTensors loadTensors(const std::filesystem::path& path);

/// Reads only the header. Empty if the file is no model.
std::string architectureOf(const std::filesystem::path& path);

/// A hash of the architecture, the settings and the weights.
std::uint64_t fingerprintOf(const ModelFile& model);

/// The module's own parameters and buffers, not copies.
NamedTensors tensorsOf(const torch::nn::Module& module);

/// Copies values into each tensor of `target`. Throws Error, having changed nothing, if `source` lacks one or
/// has another shape for it.
void copyTensors(const NamedTensors& source, const NamedTensors& target);

} // namespace pitchlens
