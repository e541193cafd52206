#pragma once

#include "support/job.h"
#include "synthesis/scenes.h"

namespace pitchlens {

struct SynthesisOptions {
    double seconds = 12; ///< of each clip
    int rate = 16000;
    std::uint64_t seed = 0;
    std::vector<std::filesystem::path> soundFonts;  ///< without any, every instrument is modelled
    std::vector<std::filesystem::path> midiFolders; ///< without any, all music is generated
    std::vector<std::string> kinds;                 ///< each "NAME" or "NAME=WEIGHT"; none for all
};

/// Makes clips of music with exact labels. A clip depends only on its index and the options.
/// Several threads may use one at once.
class Synthesiser {
public:
    /// Throws Error for an unknown kind, or a SoundFont or folder that cannot be used.
    explicit Synthesiser(const SynthesisOptions& options);

    /// "KIND-000123".
    std::string clipName(std::size_t index) const;

    synthesis::Part clip(std::size_t index) const;

    /// Fills a dataset folder with the first `count` clips, and returns how many were not there yet.
    /// Throws Error if the folder holds anything but clips made with the same options.
    std::size_t writeDataset(const std::filesystem::path& folder, std::size_t count,
                             const Job& job = {}) const;

private:
    SynthesisOptions m_options;
    std::vector<synthesis::Scene> m_scenes;
    synthesis::SampleLibrary m_samples;
    synthesis::MidiLibrary m_midi;
};

/// "piano, keyboard, ...".
std::string clipKindNames();

} // namespace pitchlens
