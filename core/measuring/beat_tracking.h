#pragma once

#include "audio/mono_reader.h"
#include "support/job.h"
#include "support/range.h"

namespace pitchlens {

/// The beats of a passage, in seconds; none in silence. The tempo may drift by a third about its usual value,
/// which `tempo` gives in beats a minute if it is known. Throws Error or Cancelled.
std::vector<double> estimateBeats(const std::filesystem::path& audio, Channel channel, Range passage,
                                  std::optional<double> tempo = {}, const Job& job = {});

} // namespace pitchlens
