#pragma once

#include "model_source.h"

#include "playback/playback_stream.h"
#include "support/job.h"
#include "support/locations.h"

// What the window takes from the computer that it runs on. Tests put their own in its place.

namespace pitchlens {

struct SoundOutput {
    int rate = 0;

    /// Plays until the job is stopped, telling the stream what has been heard. It has a thread to itself.
    std::function<void(PlaybackStream&, const Job&)> play;
};

struct Services {
    ModelSource models;
    std::function<SoundOutput()> findSoundOutput; ///< throws Error, saying why, if there is none
    std::filesystem::path cliProgram = programBeside("pitchlens-cli");
};

/// The system's default device at this moment.
SoundOutput systemSoundOutput();

} // namespace pitchlens
