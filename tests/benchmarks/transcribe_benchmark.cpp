// transcribe_benchmark notes|f0 AUDIO...: each installed model of that kind beside the basic-pitch or the
// pesto program, as whole processes.

#include "fixtures.h"
#include "timing.h"

#include <fmt/format.h>

#include <span>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

double secondsOf(const std::function<Outcome(const Scratch&)>& run) {
    return bestOf(3,
                  [&] {
                      const Scratch out;
                      if (const Outcome outcome = run(out); outcome.status != 0 || is_empty(out.path()))
                          throw std::runtime_error(outcome.errors.toStdString());
                  })
        .wall;
}

} // namespace

int main(int argc, char** argv) {
    const QString kind = argc > 2 ? argv[1] : "";
    if (kind != "notes" && kind != "f0") {
        fmt::print(stderr, "usage: transcribe_benchmark notes|f0 AUDIO...\n");
        return 2;
    }
    const bool notes = kind == "notes";
    const bool hasPeer = hasPeers(notes ? "basic_pitch" : "pesto");
    const QStringList models = runCli({"models"}).output.split('\n', Qt::SkipEmptyParts);
    for (const std::string audio : std::span(argv + 2, argc - 2)) {
        fmt::print("{}\n", audio);
        double peer = 0;
        if (hasPeer) {
            peer = secondsOf([&](const Scratch& out) {
                return notes ? runPeer("run_basic_pitch.py", {out.path(), audio})
                             : runPeer("run_pesto.py", {audio, "-o", out.path()});
            });
            fmt::print("  {:<24} {:6.2f} s\n", notes ? "the basic-pitch program" : "the pesto program", peer);
        }
        for (const QString& line : models) {
            const QStringList fields = line.split(' ', Qt::SkipEmptyParts);
            if (fields.value(1) != kind)
                continue;
            const std::string model = fields[0].toStdString();
            const double ours = secondsOf([&](const Scratch& out) {
                return runCli({notes ? "transcribe" : "f0", audio, "-o", out.path(), "--model", model});
            });
            fmt::print("  {:<24} {:6.2f} s{}\n", model, ours,
                       hasPeer ? fmt::format(", {:.1f} times as fast", peer / ours) : "");
        }
    }
}
