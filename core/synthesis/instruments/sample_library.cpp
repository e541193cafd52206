#include "synthesis/instruments/sample_library.h"

#include <algorithm>

namespace pitchlens::synthesis {

namespace {

/// Higher banks hold sound effects and copies that need a breath controller.
constexpr int lastMelodicBank = 8;
constexpr int lastPopKit = 40;

/// How finely a preset is recorded.
struct Sampling {
    int keyStep;
    int layers;
    double seconds;
};

Sampling samplingOf(Patch patch) {
    if (patch.bank == drumBank)
        return {1, 1, 1.5};
    return patch.program == 0 ? Sampling{2, 4, 6} : Sampling{3, 2, 4};
}

} // namespace

SampleLibrary::SampleLibrary(const std::vector<std::filesystem::path>& fonts, int rate) : m_rate(rate) {
    for (const std::filesystem::path& font : fonts) {
        m_fonts.push_back(std::make_unique<FontPlayer>(font));
        for (const Patch patch : m_fonts.back()->patches())
            m_presets.push_back({m_fonts.size() - 1, patch});
    }
}

std::vector<Preset> SampleLibrary::presets(int program) const {
    std::vector<Preset> found;
    std::ranges::copy_if(m_presets, std::back_inserter(found), [&](const Preset& preset) {
        return preset.patch.program == program && preset.patch.bank <= lastMelodicBank;
    });
    return found;
}

std::vector<Preset> SampleLibrary::drumKits() const {
    std::vector<Preset> found;
    std::ranges::copy_if(m_presets, std::back_inserter(found), [](const Preset& preset) {
        const auto [bank, program] = preset.patch;
        return bank == drumBank && program <= lastPopKit && program % 8 == 0;
    });
    return found;
}

const Tone* SampleLibrary::toneNear(const Preset& preset, double pitch, int velocity) const {
    const Sampling sampling = samplingOf(preset.patch);
    const int layerWidth = 112 / sampling.layers;
    const int layer = std::clamp((velocity - 16) / layerWidth, 0, sampling.layers - 1);
    const int nearest = static_cast<int>(std::lround(pitch / sampling.keyStep)) * sampling.keyStep;
    const int towards = pitch < nearest ? -sampling.keyStep : sampling.keyStep;
    for (const int key : {nearest, nearest + towards, nearest - towards})
        if (const Tone* found = tone(preset, key, 16 + layer * layerWidth + layerWidth / 2))
            return found;
    return nullptr;
}

const Tone* SampleLibrary::drum(const Preset& kit, int key) const {
    return tone(kit, key, 100);
}

const Tone* SampleLibrary::tone(const Preset& preset, int key, int velocity) const {
    std::unique_lock lock(m_mutex);
    Slot& slot = m_slots[{preset.font, preset.patch.bank, preset.patch.program, key, velocity}];
    lock.unlock();
    std::call_once(slot.recorded, [&] {
        const std::vector<float> samples = m_fonts[preset.font]->record(
            preset.patch, key, velocity, samplingOf(preset.patch).seconds, m_rate);
        const std::optional<double> pitch =
            preset.patch.bank == drumBank ? std::optional<double>(key) : measurePitch(samples, m_rate, key);
        if (pitch)
            slot.tone = makeTone(samples, m_rate, *pitch);
    });
    return slot.tone ? &*slot.tone : nullptr;
}

} // namespace pitchlens::synthesis
