// The CQT of noise at 44.1 kHz, with 297 bins and a hop of 512.

#include "report.h"

#include "dsp/vqt.h"
#include "support/random.h"

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    return runBenchmark(argc, argv, "MINUTES", [](const Command& arguments) {
        Random random(1);
        std::vector<float> samples(std::stoul(arguments[0]) * 60 * 44100);
        std::ranges::generate(samples, [&] { return random.uniform(-1, 1); });
        const VqtSettings constantQ;
        const Cost ours = costOf(
            [&] { Vqt(constantQ).magnitudes(samples, 0, constantQ.grid.frameCount(std::ssize(samples))); });
        report(fmt::format("CQT, {} min", arguments[0]), ours, "librosa",
               Peer("time_librosa.py", {"cqt", arguments[0]}).cost("cqt"));
    });
}
