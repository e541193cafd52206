#pragma once

#include "embedding/matrix.h"
#include "support/job.h"

namespace pitchlens {

struct PrincipalComponents {
    Matrix scores;              ///< the widest component first
    std::vector<double> shares; ///< of all variance, for each component
};

/// At most `count` of them, by seeded subspace iteration. There must be two rows or more.
PrincipalComponents principalComponents(const Matrix& points, std::int64_t count, const Job& job = {});

struct Neighbour {
    float squaredDistance = 0;
    std::int32_t index = 0;

    auto operator<=>(const Neighbour&) const = default;
};

/// Each point's `count` nearest others, exactly and in no order, among those for which `counts(point,
/// other)`.
std::vector<std::vector<Neighbour>>
nearestNeighbours(const Matrix& points, std::size_t count, const Job& job = {},
                  const std::function<bool(std::size_t, std::size_t)>& counts = {});

} // namespace pitchlens
