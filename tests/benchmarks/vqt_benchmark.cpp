// The transform beside librosa.cqt, and as the note models and the spectrogram call it.

#include "dsp/vqt.h"
#include "fixtures.h"
#include "support/random.h"
#include "timing.h"

#include <fmt/format.h>

using namespace pitchlens;
using namespace pitchlens::test;

int main() {
    constexpr int seconds = 600;
    Random random(1);
    std::vector<float> samples(seconds * 44100);
    std::ranges::generate(samples, [&] { return random.uniform(-1, 1); });

    const VqtSettings constantQ;
    const Timing whole = bestOf(
        3, [&] { Vqt(constantQ).magnitudes(samples, 0, constantQ.grid.frameCount(std::ssize(samples))); });
    fmt::print("CQT of 10 minutes at 44.1 kHz, 297 bins, hop 512: {:.3f} s ({:.3f} s of CPU)\n", whole.wall,
               whole.cpu);
    if (hasPeers("librosa")) {
        const double peer = runPeer("time_librosa_cqt.py", {std::to_string(seconds)}).output.toDouble();
        fmt::print("librosa.cqt: {:.3f} s, {:.1f} times as long\n", peer, peer / whole.wall);
    }

    const auto timeCalls = [&](const VqtSettings& settings, int frames) {
        const Vqt vqt(settings);
        const auto call = [&] { vqt.magnitudes(samples, vqt.reach(), frames); };
        const Timing first = bestOf(1, call);
        fmt::print("{} Hz, hop {:5}, gamma {:4}, {:4} frames: {:6.2f} ms of CPU, {:6.2f} the first time\n",
                   settings.grid.rate, settings.grid.hop, settings.gamma, frames, 1e3 * bestOf(10, call).cpu,
                   1e3 * first.cpu);
    };
    timeCalls({.grid = {16000, 256}, .alpha = 0.0194, .gamma = 4.5}, 1000);
    timeCalls({.grid = {16000, 320}, .alpha = 0.0389, .gamma = 18}, 1000);
    for (const int hop : {64, 512, 8192})
        timeCalls({.grid = {22050, hop}}, 256);
    timeCalls({.grid = {22050, 512}}, 1);
}
