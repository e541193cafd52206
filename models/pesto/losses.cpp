#include "pesto/losses.h"

#include "pesto/network.h"

namespace pitchlens::pesto {

torch::Tensor invarianceLoss(const torch::Tensor& clean, const torch::Tensor& augmented, CrossEntropy form) {
    const auto oneWay = [form](const torch::Tensor& guess, const torch::Tensor& target) {
        const torch::Tensor logs =
            form == CrossEntropy::Code ? guess.log_softmax(1) : guess.clamp_min(1e-8).log();
        return -(target.detach() * logs).sum(1).mean();
    };
    return (oneWay(clean, augmented) + oneWay(augmented, clean)) / 2;
}

torch::Tensor equivarianceLoss(const torch::Tensor& unshifted, const torch::Tensor& shifted,
                               const torch::Tensor& shifts) {
    const auto ratioOf = [](const torch::Tensor& bins) { return (bins / (12.0 * binsPerSemitone)).exp2(); };
    const auto huber = [](const torch::Tensor& found, const torch::Tensor& expected) {
        return torch::huber_loss(found, expected, torch::Reduction::Mean, std::exp2(1.0 / 6) - 1);
    };
    const torch::Tensor frequencies = ratioOf(torch::arange(1 - classCount, 1, unshifted.options()));
    const torch::Tensor ratio = (shifted * frequencies).sum(1) / (unshifted * frequencies).sum(1);
    return (huber(ratio, ratioOf(shifts)) + huber(ratio.reciprocal(), ratioOf(-shifts))) / 2;
}

torch::Tensor shiftedCrossEntropy(const torch::Tensor& unshifted, const torch::Tensor& shifted,
                                  const torch::Tensor& shifts, CrossEntropy form) {
    const torch::Tensor places =
        torch::arange(margin, classCount + 3 * margin, shifts.options()) + shifts.unsqueeze(1);
    return invarianceLoss(torch::pad(unshifted, {margin, margin}),
                          torch::pad(shifted, {2 * margin, 2 * margin}).gather(1, places), form);
}

} // namespace pitchlens::pesto
