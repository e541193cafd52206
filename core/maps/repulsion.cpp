#include "maps/repulsion.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace pitchlens {
namespace {

constexpr float widestSpacing = 0.5F; // the kernel's width is 1; this leaves errors like openTSNE's
constexpr float narrowestSpacing = 1.0F / 16;
constexpr int fewestNodes = 32;
constexpr int mostNodes = 2000; // past this the spacing widens

/// The four nodes around a coordinate, with their shares of a point there and the shares' derivatives.
struct Spline {
    explicit Spline(float coordinate) : first(static_cast<int>(coordinate)) {
        const float t = coordinate - first, u = 1 - t;
        shares = {u * u * u / 6, 2.0F / 3 - t * t * (1 - t / 2), 2.0F / 3 - u * u * (1 - u / 2),
                  t * t * t / 6};
        slopes = {-u * u / 2, t * (1.5F * t - 2), u * (2 - 1.5F * u), t * t / 2};
    }

    int first;
    std::array<float, 4> shares{};
    std::array<float, 4> slopes{};
};

/// The least size from `nodes` on that FFTW transforms quickly, in steps so coarse that the mesh seldom
/// changes.
int quickSize(int nodes) {
    for (int power = 8;; power *= 2)
        for (const int factor : {4, 5, 6, 7})
            if (factor * power >= nodes)
                return factor * power;
}

} // namespace

void Repulsion::useMesh(int size, float spacing) {
    if (size == m_size && spacing == m_spacing)
        return;
    m_size = size;
    m_spacing = spacing;
    const int columns = size / 2 + 1;
    m_fft.emplace(size);
    m_mesh.resize(size * size);
    m_spectrum.resize(size * columns);
    m_kernel.resize(m_spectrum.size());

    const auto distanceOf = [&](int node) { return spacing * std::min(node, size - node); };
    std::vector<float> blur(size); // by spreading and reading along one axis, for each frequency
    for (int row = 0; row < size; ++row) {
        blur[row] = std::pow((2 + std::cos(2 * std::numbers::pi * row / size)) / 3, 2);
        for (int column = 0; column < size; ++column)
            m_mesh[row * size + column] =
                1 / (1 + distanceOf(row) * distanceOf(row) + distanceOf(column) * distanceOf(column));
    }
    m_fft->forward(m_mesh.data(), m_spectrum.data());
    for (int row = 0; row < size; ++row)
        for (int column = 0; column < columns; ++column)
            m_kernel[row * columns + column] =
                m_spectrum[row * columns + column].real() / (blur[row] * blur[column] * size * size);
}

void Repulsion::operator()(std::span<const Place> places, std::span<Place> forces) {
    const auto [left, right] = std::ranges::minmax(places, {}, &Place::x);
    const auto [bottom, top] = std::ranges::minmax(places, {}, &Place::y);
    const Place corner{left.x, bottom.y};
    const float extent = std::max(right.x - left.x, top.y - bottom.y);
    float spacing = widestSpacing;
    while (spacing > narrowestSpacing && extent < fewestNodes * spacing)
        spacing /= 2;
    while (extent > mostNodes * spacing)
        spacing *= 2;
    // The kernel has a kink where it wraps, from which a few nodes more keep the splines away.
    useMesh(quickSize(2 * (static_cast<int>(extent / spacing) + 10)), spacing);

    const auto splinesOf = [&](Place place) {
        return std::pair(Spline((place.x - corner.x) / spacing), Spline((place.y - corner.y) / spacing));
    };
    std::ranges::fill(m_mesh, 0);
    for (const Place place : places) {
        const auto [across, up] = splinesOf(place);
        for (int row = 0; row < 4; ++row)
            for (int column = 0; column < 4; ++column)
                m_mesh[(up.first + row) * m_size + across.first + column] +=
                    up.shares[row] * across.shares[column];
    }
    m_fft->forward(m_mesh.data(), m_spectrum.data());
    std::ranges::transform(m_spectrum, m_kernel, m_spectrum.begin(), std::multiplies());
    m_fft->backward(m_spectrum.data(), m_mesh.data());

    double pairSum = 0;
    for (std::size_t point = 0; point < places.size(); ++point) {
        const auto [across, up] = splinesOf(places[point]);
        std::array<float, 4> levels{}, rises{};
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column < 4; ++column) {
                const float potential = m_mesh[(up.first + row) * m_size + across.first + column];
                levels[column] += up.shares[row] * potential;
                rises[column] += up.slopes[row] * potential;
            }
        }
        const auto dot = [](const auto& a, const auto& b) {
            return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
        };
        pairSum += dot(levels, across.shares) - 1; // less its own
        forces[point] = {dot(levels, across.slopes), dot(rises, across.shares)};
    }
    const auto scale = static_cast<float>(-0.5 / (spacing * std::max(pairSum, 1.0)));
    for (Place& force : forces)
        force = {force.x * scale, force.y * scale};
}

} // namespace pitchlens
