#include "synthesis/instruments/font_player.h"

#include "support/error.h"

#ifdef PITCHLENS_FLUIDSYNTH

#include "audio/fluid_font.h"
#include "support/files.h"
#include "synthesis/signal.h"

#include <soxr.h>

#include <mutex>
#include <set>

namespace pitchlens::synthesis {

namespace fs = std::filesystem;

namespace {

/// FluidSynth does not filter samples that it reads faster than its own rate, so it runs at theirs.
constexpr int fontRate = 44100;

/// FluidSynth starts notes only between blocks of this many samples.
constexpr int fluidBlock = 64;

} // namespace

struct FontPlayer::State : FluidFont {
    using FluidFont::FluidFont;
    std::mutex mutex;
};

FontPlayer::FontPlayer(const fs::path& path) : m_state(std::make_unique<State>(path, fontRate)) {}

std::vector<Patch> FontPlayer::patches() const {
    const std::scoped_lock lock(m_state->mutex);
    fluid_sfont_t* font = fluid_synth_get_sfont_by_id(m_state->synth.get(), m_state->font);
    std::vector<Patch> patches;
    fluid_sfont_iteration_start(font);
    while (fluid_preset_t* preset = fluid_sfont_iteration_next(font))
        patches.push_back({fluid_preset_get_banknum(preset), fluid_preset_get_num(preset)});
    return patches;
}

std::vector<float> FontPlayer::record(Patch patch, int key, int velocity, double seconds, int rate) const {
    const int count = static_cast<int>(seconds * fontRate / fluidBlock) * fluidBlock;
    std::vector<float> left(count);
    std::vector<float> right(count);
    {
        const std::scoped_lock lock(m_state->mutex);
        fluid_synth_t* synth = m_state->synth.get();
        const auto render = [&](int length) {
            fluid_synth_write_float(synth, length, left.data(), 0, 1, right.data(), 0, 1);
        };
        fluid_synth_pin_preset(synth, m_state->font, patch.bank, patch.program); // decodes its samples once
        fluid_synth_program_select(synth, 0, m_state->font, patch.bank, patch.program);
        // A voice starts from the gains of its last note, so a short rehearsal comes before the take.
        for (const int length : {32 * fluidBlock, count}) {
            fluid_synth_all_sounds_off(synth, -1);
            render(4 * fluidBlock);
            fluid_synth_noteon(synth, 0, key, velocity);
            if (fluid_synth_get_active_voice_count(synth) == 0)
                return {};
            render(length);
        }
    }
    // The sum of two spaced microphones can cancel a partial, so the louder one is taken alone.
    const std::vector<float>& louder = rms(left) >= rms(right) ? left : right;
    std::vector<float> samples(static_cast<std::int64_t>(count) * rate / fontRate);
    soxr_oneshot(fontRate, rate, 1, louder.data(), count, nullptr, samples.data(), samples.size(), nullptr,
                 nullptr, nullptr, nullptr);
    return samples;
}

std::vector<fs::path> installedSoundFonts() {
    std::set<fs::path> fonts; // the packages link several names to each file
    for (const char* folder : {"/usr/share/sounds/sf2", "/usr/share/sounds/sf3"}) {
        std::error_code missing;
        for (const fs::path& file : fs::directory_iterator(folder, missing))
            if ((hasEnding(file, ".sf2") || hasEnding(file, ".sf3")) && fs::exists(file))
                fonts.insert(fs::canonical(file));
    }
    return {fonts.begin(), fonts.end()};
}

#else

namespace pitchlens::synthesis {

struct FontPlayer::State {};

FontPlayer::FontPlayer(const std::filesystem::path& path) {
    throw Error(path, "this build has no FluidSynth, so it cannot play SoundFonts");
}

std::vector<Patch> FontPlayer::patches() const {
    return {};
}

std::vector<float> FontPlayer::record(Patch, int, int, double, int) const {
    return {};
}

std::vector<std::filesystem::path> installedSoundFonts() {
    return {};
}

#endif

FontPlayer::~FontPlayer() = default;

} // namespace pitchlens::synthesis
