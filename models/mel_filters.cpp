#include "mel_filters.h"

namespace pitchlens {
namespace {

const double slaneyStep = std::log(6.4) / 27; // of ln Hz for a mel, above 1 kHz

double melFromHz(MelScale scale, double hz) {
    if (scale == MelScale::Htk)
        return 2595 * std::log10(1 + hz / 700);
    return hz < 1000 ? hz * 3 / 200 : 15 + std::log(hz / 1000) / slaneyStep;
}

torch::Tensor hzFromMel(MelScale scale, const torch::Tensor& mel) {
    if (scale == MelScale::Htk)
        return 700 * (torch::pow(10, mel / 2595) - 1);
    return torch::where(mel < 15, mel * 200 / 3, 1000 * ((mel - 15) * slaneyStep).exp());
}

} // namespace

torch::Tensor melFilters(MelScale scale, int rate, std::int64_t window, std::int64_t bands) {
    const torch::Tensor mels = torch::linspace(0, melFromHz(scale, rate / 2.0), bands + 2, torch::kDouble);
    const torch::Tensor edges = hzFromMel(scale, mels).unsqueeze(1);
    const torch::Tensor lower = edges.slice(0, 0, -2), centre = edges.slice(0, 1, -1),
                        upper = edges.slice(0, 2);
    const torch::Tensor hz = torch::linspace(0, rate / 2.0, window / 2 + 1, torch::kDouble);
    const torch::Tensor triangles =
        torch::minimum((hz - lower) / (centre - lower), (upper - hz) / (upper - centre));
    return (triangles.relu() * 2 / (upper - lower)).to(torch::kFloat);
}

} // namespace pitchlens
