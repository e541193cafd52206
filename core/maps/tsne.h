#pragma once

#include "embedding/matrix.h"
#include "support/job.h"

namespace pitchlens {

using PlaceWatcher = std::function<void(const std::vector<Place>&)>;

/// A t-SNE map that starts from the first two columns, which should be principal components. It does not
/// depend on the number of threads. `watch` sees every iteration. A perplexity over a third of the points is
/// lowered.
std::vector<Place> tsne(const Matrix& points, double perplexity, std::uint64_t seed, const Job& job = {},
                        const PlaceWatcher& watch = {});

} // namespace pitchlens
