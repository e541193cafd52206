// Opening, seeking and decoding each file named on the command line, for analysis at 16 kHz.

#include "audio/mono_reader.h"
#include "timing.h"

#include <fmt/format.h>

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argumentCount, char** arguments) {
    constexpr int rate = 16000;
    constexpr int seeks = 20;
    std::vector<float> second(rate);
    for (const char* path : std::span(arguments, argumentCount).subspan(1)) {
        const Timing opening = bestOf(2, [&] { const MonoReader reader(path, rate); });
        MonoReader reader(path, rate);
        const Timing seeking = bestOf(1, [&] {
            for (int place = seeks - 1; place >= 0; --place)
                reader.seek(reader.length() * place / seeks);
        });
        const Timing minute = bestOf(1, [&] {
            for (int count = 0; count < 60; ++count)
                reader.read(second);
        });
        fmt::print("{} ({:.0f} s), in ms of CPU: open {:.1f}, seek {:.1f}, first minute {:.1f}\n", path,
                   reader.info().seconds(), 1e3 * opening.cpu, 1e3 * seeking.cpu / seeks, 1e3 * minute.cpu);
    }
}
