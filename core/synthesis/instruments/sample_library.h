#pragma once

#include "synthesis/instruments/font_player.h"
#include "synthesis/instruments/tone.h"

#include <map>
#include <mutex>

namespace pitchlens::synthesis {

struct Preset {
    std::size_t font = 0;
    Patch patch;
};

/// The tones of some SoundFonts. Each is recorded, measured and kept when first asked for; one that is
/// silent or not at its key's pitch is never used. Several threads may use one library at once.
class SampleLibrary {
public:
    SampleLibrary(const std::vector<std::filesystem::path>& fonts, int rate);

    /// Every font's versions of a General MIDI program.
    std::vector<Preset> presets(int program) const;
    std::vector<Preset> drumKits() const;

    /// A tone within a few semitones of `pitch`, or null.
    const Tone* toneNear(const Preset& preset, double pitch, int velocity) const;

    /// The sound of a General MIDI drum key, or null.
    const Tone* drum(const Preset& kit, int key) const;

private:
    const Tone* tone(const Preset& preset, int key, int velocity) const;

    struct Slot {
        std::once_flag recorded;
        std::optional<Tone> tone;
    };

    int m_rate;
    std::vector<std::unique_ptr<FontPlayer>> m_fonts;
    std::vector<Preset> m_presets;
    mutable std::mutex m_mutex;
    mutable std::map<std::tuple<std::size_t, int, int, int, int>, Slot> m_slots;
};

} // namespace pitchlens::synthesis
