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

/// `dataset.json`: where the labels of a plain folder come from.
struct Manifest {
    LabelOrigin origin = LabelOrigin::Supplied;
    std::string model;                 ///< the model that labelled
    std::optional<std::uint64_t> seed; ///< of the synthesis
    std::vector<std::string> sources;  ///< recordings, scores and instruments, in words
    std::string settings;              ///< whatever else decided the result, in words

    bool operator==(const Manifest&) const = default;
};

/// Nothing if the folder has none. Throws Error if it is damaged or of a newer version.
std::optional<Manifest> readManifest(const std::filesystem::path& folder);

/// Saves atomically, and creates the folder.
void writeManifest(const std::filesystem::path& folder, const Manifest& manifest);

} // namespace pitchlens
