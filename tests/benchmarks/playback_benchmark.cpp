// playback_benchmark AUDIO: feeds a simulated sound device with the recording and its notes, while the
// default model runs on every core, and prints the least sound that was left in the device's buffer.

#include "inference/transcription.h"
#include "model_library.h"
#include "playback/playback_stream.h"

#include <fmt/format.h>

#include <thread>

using namespace pitchlens;

int main(int argc, char** argv) {
    using Clock = std::chrono::steady_clock;
    constexpr int rate = 48000;
    constexpr double buffer = 0.2; // seconds, as in the window
    if (argc != 2) {
        fmt::print(stderr, "usage: playback_benchmark AUDIO\n");
        return 2;
    }
    const auto model = loadNoteModel(defaultModelName());
    const Mix mix{.notesLevel = 1, .notes = std::make_shared<Notes>(transcribe(argv[1], *model).notes)};
    const std::jthread load([&](const std::stop_token& stop) {
        while (!stop.stop_requested())
            transcribe(argv[1], *model);
    });
    for (const Pace pace : {Pace{}, {0.25, false}, {0.9, true}, {0.25, true}}) {
        PlaybackStream stream({.file = argv[1], .start = 5, .loop = Range{5, 7}}, rate, mix, pace);
        std::int64_t given = 0;
        const auto fillTo = [&](double seconds) {
            std::vector<float> samples(PlaybackStream::channels * (std::llround(seconds * rate) - given));
            stream.read(samples);
            given = std::llround(seconds * rate);
        };
        Clock::time_point start = Clock::now();
        const auto elapsed = [&] { return std::chrono::duration<double>(Clock::now() - start).count(); };
        fillTo(buffer);
        const double opening = elapsed();
        double least = buffer;
        for (start = Clock::now(); elapsed() < 10;
             std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            const double had = static_cast<double>(given) / rate;
            fillTo(elapsed() + buffer);
            least = std::min(least, had - elapsed());
        }
        fmt::print("speed {:.2f}, {}: starts in {:3.0f} ms; at least {:3.0f} of {:.0f} ms were left\n",
                   pace.speed, pace.keepsPitch ? "own pitch" : "as a tape", 1e3 * opening, 1e3 * least,
                   1e3 * buffer);
    }
}
