#pragma once

#include "audio/mono_reader.h"

namespace pitchlens {

/// An open file, and the channel of it that is shown, played and transcribed.
struct Recording {
    std::filesystem::path file;
    AudioInfo info;
    Channel channel;
};

} // namespace pitchlens
