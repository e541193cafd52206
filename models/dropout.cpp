#include "dropout.h"

namespace pitchlens {

torch::Tensor dropOut(const torch::Tensor& maps, double share) {
    const std::int64_t dropped = std::lround(256 * share);
    const torch::Tensor bytes = torch::empty({(maps.numel() + 7) / 8}, maps.options().dtype(torch::kLong))
                                    .random_(INT64_MIN, std::optional<std::int64_t>())
                                    .view(torch::kUInt8);
    const torch::Tensor draws =
        bytes.narrow(0, 0, maps.numel()).view({maps.size(0), maps.size(2), maps.size(3), -1});
    const torch::Tensor kept = draws.to(maps.scalar_type()).ge_(dropped).mul_(256.0 / (256 - dropped));
    return maps * kept.permute({0, 3, 1, 2});
}

} // namespace pitchlens
