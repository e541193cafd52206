#pragma once

#include "inference/chunking.h"
#include "music/activations.h"

#include <torch/torch.h>

#include <span>

namespace pitchlens::pesto {

constexpr int binsPerSemitone = 3;
constexpr double lowestBinPitch = lowestKey - 1.0 / binsPerSemitone;

/// Bins left out at each end of the network's input, and so the largest shift in training.
constexpr int margin = 16;

/// The papers' two transforms.
struct Transform {
    int bins = 0;
    double gamma = 0; ///< Hz

    static Transform named(const std::string& name) {
        return name == "vqt" ? Transform{251, 7} : Transform{296, 0};
    }
};

/// PESTO's transform, summed in the time domain. Its network reads decibels down to -138, where the side
/// lobes that core's Vqt leaves out would show. Several threads may use one at once.
class FrontEnd {
public:
    FrontEnd(Transform transform, FrameGrid grid);

    /// For chunks of that many frames.
    Chunking chunking(int frames) const;

    /// Frames × bins × 2, real and imaginary, for a chunk that is cut as chunking() says.
    torch::Tensor operator()(std::span<const float> chunk, std::int64_t frames) const;

private:
    /// An octave's filters, cut into hops: outputs × hop × 1 × hops.
    struct Group {
        int lead = 0; ///< samples before a frame's centre
        torch::Tensor weight;
    };

    int m_hop;
    std::vector<Group> m_groups;
};

constexpr float leastPower = 0x1p-46F;

/// Frames × bins, from the front end's values.
torch::Tensor decibelsOf(const torch::Tensor& values);

} // namespace pitchlens::pesto
