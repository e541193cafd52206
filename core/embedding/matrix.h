#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pitchlens {

/// A row of values for each point.
struct Matrix {
    std::int64_t width = 0;
    std::vector<float> values;

    std::int64_t rows() const { return width == 0 ? 0 : std::ssize(values) / width; }
    std::span<const float> row(std::int64_t index) const {
        return std::span(values).subspan(index * width, width);
    }
};

/// A point of a map.
struct Place {
    float x = 0;
    float y = 0;

    bool operator==(const Place&) const = default;
};

} // namespace pitchlens
