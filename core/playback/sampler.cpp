#include "playback/sampler.h"

#ifdef PITCHLENS_FLUIDSYNTH

#include "audio/fluid_font.h"
#include "music/pitch.h"
#include "synthesis/instruments/font_player.h"

#include <algorithm>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr int wheelRange = 24; // semitones
constexpr int wheelCentre = 8192;
constexpr float gain = 1.5; // brings a chord to the level of a usual recording

fs::path chosenFont() {
    if (const char* named =
            std::getenv("PITCHLENS_SOUNDFONT")) // NOLINT(concurrency-mt-unsafe): never set here
        return named;
    const std::vector<fs::path> fonts = synthesis::installedSoundFonts();
    if (fonts.empty())
        throw Error("Notes cannot be heard without a SoundFont: install timgm6mb-soundfont.");
    return std::ranges::min(fonts, {}, [](const fs::path& font) { return fs::file_size(font); });
}

} // namespace

struct Sampler::State : FluidFont {
    using FluidFont::FluidFont;
    std::array<int, voiceCount> keys{};
};

Sampler::Sampler(int rate) : m_state(std::make_unique<State>(chosenFont(), rate, voiceCount)) {
    fluid_synth_set_gain(m_state->synth.get(), gain);
    for (int voice = 0; voice < voiceCount; ++voice)
        fluid_synth_pitch_wheel_sens(m_state->synth.get(), voice, wheelRange);
}

void Sampler::press(int voice, int program, double pitch, int velocity) {
    fluid_synth_t* synth = m_state->synth.get();
    fluid_synth_all_sounds_off(synth, voice);
    fluid_synth_pin_preset(synth, m_state->font, 0, program); // loads its samples once
    fluid_synth_program_select(synth, voice, m_state->font, 0, program);
    m_state->keys[voice] = std::clamp(nearestKey(pitch), 0, 127);
    bend(voice, pitch);
    fluid_synth_noteon(synth, voice, m_state->keys[voice], velocity);
}

void Sampler::bend(int voice, double pitch) {
    const int position = std::lround(wheelCentre * (1 + (pitch - m_state->keys[voice]) / wheelRange));
    fluid_synth_pitch_bend(m_state->synth.get(), voice, std::clamp(position, 0, 2 * wheelCentre - 1));
}

void Sampler::release(int voice) {
    fluid_synth_noteoff(m_state->synth.get(), voice, m_state->keys[voice]);
}

void Sampler::render(StereoBlock& block) {
    fluid_synth_write_float(m_state->synth.get(), blockLength, block[0].data(), 0, 1, block[1].data(), 0, 1);
}

#else

#include "support/error.h"

namespace pitchlens {

struct Sampler::State {};

Sampler::Sampler(int) {
    throw Error("this build has no FluidSynth, so it cannot play notes");
}

void Sampler::press(int, int, double, int) {}
void Sampler::bend(int, double) {}
void Sampler::release(int) {}
void Sampler::render(StereoBlock&) {}

#endif

Sampler::~Sampler() = default;

} // namespace pitchlens
