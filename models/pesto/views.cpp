#include "pesto/views.h"

#include "pesto/front_end.h"

namespace pitchlens::pesto {
namespace {

void fillDecibels(Spectrum frame, Spectrum background, float gain, int shift, std::span<float> view) {
    for (std::size_t index = 0; index < view.size(); ++index) {
        const std::size_t bin = index + margin - shift;
        const std::complex<float> value =
            background.empty() ? frame[bin] : frame[bin] + gain * background[bin];
        view[index] =
            10 * std::log10(std::max(value.real() * value.real() + value.imag() * value.imag(), leastPower));
    }
}

void augment(std::span<float> view, double chance, Random& random) {
    if (random.chance(chance)) {
        const double deviation =
            random.uniform(0.1, 2) * torch::from_blob(view.data(), {std::ssize(view)}).std().item<double>();
        for (float& decibels : view)
            decibels += random.normal(0, deviation);
    }
    const double gain = random.chance(chance) ? random.uniform(0.5, 1.5) : 1;
    for (float& decibels : view)
        decibels *= gain;
}

} // namespace

Example viewsOf(Spectrum frame, Spectrum background, double chance, Random& random) {
    const std::int64_t bins = std::ssize(frame) - 2 * margin;
    const int shift = static_cast<int>(random.integer(-margin, margin));
    const torch::Tensor views = torch::empty({3, bins});
    const auto view = [&](int index) { return std::span(views.data_ptr<float>() + index * bins, bins); };
    fillDecibels(frame, {}, 0, 0, view(0));
    for (const int index : {1, 2}) {
        fillDecibels(frame, background, random.normal(), index == 2 ? shift : 0, view(index));
        augment(view(index), chance, random);
    }
    return {{"views", views}, {"shift", torch::scalar_tensor(shift, torch::kLong)}};
}

} // namespace pitchlens::pesto
