#include "melody/outputs.h"

namespace pitchlens::melody {
namespace {

struct Outputs {
    torch::Tensor logProbability; ///< batch × points × keys
    torch::Tensor bend;           ///< the same, in semitones
    torch::Tensor voicing;        ///< batch × points, a logit

    explicit Outputs(const torch::Tensor& maps) {
        const auto kinds = maps.unflatten(1, {-1, pointsPerFrame}).transpose(2, 3).flatten(2, 3).unbind(1);
        logProbability = kinds[0].log_softmax(2);
        bend = kinds[1];
        voicing = (logProbability.detach().exp() * kinds[2]).sum(2);
    }
};

} // namespace

Losses lossesOf(const torch::Tensor& maps, const torch::Tensor& pitches) {
    const Outputs outputs(maps);
    const torch::Tensor distance =
        pitches.unsqueeze(2) - torch::arange(lowestKey, lowestKey + keyCount, pitches.options());
    const torch::Tensor share = (1 - distance.abs()).relu_(); // the two nearest keys share a point
    const torch::Tensor bendError =
        torch::smooth_l1_loss(outputs.bend, distance, torch::Reduction::None, 0.1);

    const torch::Tensor key = -(share * outputs.logProbability).sum(2).mean();
    const torch::Tensor bend = (share * bendError).sum(2).mean();
    const torch::Tensor voicing =
        torch::binary_cross_entropy_with_logits(outputs.voicing, (pitches > 0).to(torch::kFloat));
    return {key + bend + voicing, {{"key_loss", key}, {"bend_loss", bend}, {"voicing_loss", voicing}}};
}

void storeF0Frames(const torch::Tensor& maps, std::span<F0Frame> points) {
    const Outputs outputs(maps);
    const torch::Tensor probabilities = outputs.logProbability.exp().cpu().contiguous();
    const torch::Tensor bends = outputs.bend.clamp(-1.5, 1.5).cpu().contiguous();
    const torch::Tensor confidences = outputs.voicing.sigmoid().cpu();
    for (std::size_t point = 0; point < points.size(); ++point) {
        const float* bend = bends.data_ptr<float>() + point * keyCount;
        points[point] = {highestPeaks({probabilities.data_ptr<float>() + point * keyCount, keyCount}, 1,
                                      [bend](int key) { return lowestKey + key + bend[key]; }),
                         confidences.data_ptr<float>()[point]};
    }
}

} // namespace pitchlens::melody
