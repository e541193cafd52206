#pragma once

#include <filesystem>
#include <memory>
#include <vector>

namespace pitchlens::synthesis {

struct Patch {
    int bank = 0;
    int program = 0; ///< General MIDI, from 0
};

constexpr int drumBank = 128;

/// Records single notes from one SoundFont with FluidSynth. Several threads may use one at once.
class FontPlayer {
public:
    /// Throws Error if the file is no SoundFont, or the build has no FluidSynth.
    explicit FontPlayer(const std::filesystem::path& path);
    ~FontPlayer();

    std::vector<Patch> patches() const;

    /// One key held for `seconds` (at least 0.05), dry and in mono. It does not depend on what was recorded
    /// before.
    std::vector<float> record(Patch patch, int key, int velocity, double seconds, int rate) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// The SoundFonts that the system's packages have installed; none in a build without FluidSynth.
std::vector<std::filesystem::path> installedSoundFonts();

} // namespace pitchlens::synthesis
