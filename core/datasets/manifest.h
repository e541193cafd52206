#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace pitchlens {

enum class LabelOrigin {
    Supplied,   ///< they came with the recordings
    Model,      ///< a model's estimates
    Synthesised ///< the sound was made from them
};

/// "supplied", "model-labelled" or "synthesised".
std::string_view originName(LabelOrigin origin);

constexpr std::string_view manifestName = "dataset.json";

/// Where the labels of a plain folder come from.
struct Manifest {
    LabelOrigin origin = LabelOrigin::Supplied;
    std::string model;                 ///< the model that labelled
    std::optional<std::uint64_t> seed; ///< of the synthesis
    std::vector<std::string> sources;  ///< recordings, scores and instruments, in words
    std::string settings;              ///< whatever else decided the result, in words

    bool operator==(const Manifest&) const = default;
};

/// Nothing if the folder has none, or another program's file of that name. Throws Error if it is damaged or
/// of a newer version.
std::optional<Manifest> readManifest(const std::filesystem::path& folder);

/// Saves atomically, and creates the folder.
void writeManifest(const std::filesystem::path& folder, const Manifest& manifest);

} // namespace pitchlens
