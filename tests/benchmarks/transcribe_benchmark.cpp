// transcribe_benchmark AUDIO...: each installed note model beside the basic-pitch program, as whole
// processes.

#include "fixtures.h"
#include "timing.h"

#include <fmt/format.h>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

double secondsOf(const std::function<Outcome(const Scratch&)>& run) {
    return bestOf(3,
                  [&] {
                      if (const Outcome outcome = run(Scratch()); outcome.status != 0)
                          throw std::runtime_error(outcome.errors.toStdString());
                  })
        .wall;
}

} // namespace

int main(int argc, char** argv) {
    const bool hasPeer = hasPeers("basic_pitch");
    const QStringList models = runCli({"models"}).output.split('\n', Qt::SkipEmptyParts);
    for (const std::string audio : std::span(argv + 1, argc - 1)) {
        fmt::print("{}\n", audio);
        double peer = 0;
        if (hasPeer) {
            peer = secondsOf(
                [&](const Scratch& out) { return runPeer("run_basic_pitch.py", {out.path(), audio}); });
            fmt::print("  {:<24} {:6.2f} s\n", "the basic-pitch program", peer);
        }
        for (const QString& line : models) {
            const std::string model = line.section(' ', 0, 0).toStdString();
            const double ours = secondsOf([&](const Scratch& out) {
                return runCli({"transcribe", audio, "-o", out.path(), "--model", model});
            });
            fmt::print("  {:<24} {:6.2f} s{}\n", model, ours,
                       hasPeer ? fmt::format(", {:.1f} times as fast", peer / ours) : "");
        }
    }
}
