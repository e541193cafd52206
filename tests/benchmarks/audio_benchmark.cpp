// Decoding whole files to one channel at 16 kHz, as analysis does.

#include "report.h"

#include "audio/mono_reader.h"

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    return runBenchmark(argc, argv, "AUDIO...", [](const Command& files) {
        for (const std::string& file : files) {
            const Cost ours = costOf([&] {
                MonoReader reader(file, 16000);
                for (std::vector<float> block(1 << 16); reader.read(block) > 0;) {
                }
            });
            const std::string job = "decoding, " + file;
            report(job, ours, "librosa", Peer("time_librosa.py", {"load", file}).cost("load"));
            report(job, ours, "ffmpeg", costOfProcess([&] {
                       return Command{"ffmpeg", "-nostdin", "-i", file,   "-ac", "1",
                                      "-ar",    "16000",    "-f", "null", "-"};
                   }));
        }
    });
}
