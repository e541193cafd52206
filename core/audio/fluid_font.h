#pragma once

#include "support/error.h"

#include <fluidsynth.h>

#include <memory>

namespace pitchlens {

/// A dry FluidSynth with one SoundFont, which loads a preset's samples when it is first chosen. Only for
/// builds with PITCHLENS_FLUIDSYNTH.
struct FluidFont {
    /// `channels` is a multiple of 16. Throws Error if the file is no SoundFont.
    FluidFont(const std::filesystem::path& path, int rate, int channels = 16) {
        for (const int level : {FLUID_ERR, FLUID_WARN, FLUID_INFO})
            fluid_set_log_function(level, nullptr, nullptr);
        if (!fluid_is_soundfont(path.string().c_str()))
            throw Error(path, std::filesystem::exists(path) ? "not a SoundFont" : "no such file");
        settings.reset(new_fluid_settings());
        fluid_settings_setnum(settings.get(), "synth.sample-rate", rate);
        fluid_settings_setint(settings.get(), "synth.midi-channels", channels);
        fluid_settings_setint(settings.get(), "synth.dynamic-sample-loading", 1);
        for (const char* unwanted : {"synth.reverb.active", "synth.chorus.active", "synth.lock-memory"})
            fluid_settings_setint(settings.get(), unwanted, 0);
        synth.reset(new_fluid_synth(settings.get()));
        font = fluid_synth_sfload(synth.get(), path.string().c_str(), 0);
        if (font == FLUID_FAILED)
            throw Error(path, "the SoundFont is damaged");
    }

    std::unique_ptr<fluid_settings_t, void (*)(fluid_settings_t*)> settings{nullptr, delete_fluid_settings};
    std::unique_ptr<fluid_synth_t, void (*)(fluid_synth_t*)> synth{nullptr, delete_fluid_synth};
    int font = FLUID_FAILED;
};

} // namespace pitchlens
