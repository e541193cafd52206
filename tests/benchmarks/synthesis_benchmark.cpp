// How many times faster than real time one core makes each kind of clip.
// Usage: synthesis_benchmark [SOUNDFONT]...

#include "timing.h"

#include "synthesis/synthesiser.h"

#include <fmt/format.h>

using namespace pitchlens;

int main(int argc, char** argv) {
    constexpr int clips = 20;
    fmt::print("{:10} {:>12} {:>14}\n", "kind", "first clips", "tones at hand");
    for (const synthesis::Scene& scene : synthesis::scenes()) {
        const SynthesisOptions options{.soundFonts = {argv + 1, argv + argc},
                                       .kinds = {std::string(scene.name)}};
        const Synthesiser synthesiser(options);
        const auto speed = [&] {
            const test::Timing timing = test::bestOf(1, [&] {
                for (int index = 0; index < clips; ++index)
                    synthesiser.clip(index);
            });
            return clips * options.seconds / timing.cpu;
        };
        const double first = speed();
        fmt::print("{:10} {:12.0f} {:14.0f}\n", scene.name, first, speed());
    }
}
