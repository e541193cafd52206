// Models beside the basic-pitch or the pesto program, as whole processes.

#include "report.h"

#include <span>

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    return runBenchmark(argc, argv, "notes|f0 AUDIO MODEL...", [](const Command& arguments) {
        const bool notes = arguments[0] == "notes";
        const std::string& audio = arguments[1];
        std::optional<Scratch> out; // emptied for each run
        const Cost theirs = costOfProcess([&] {
            return notes ? peerCommand("run_basic_pitch.py", {out.emplace().path(), audio})
                         : peerCommand("run_pesto.py",
                                       {audio, "-o", out.emplace().path(), "--num_chunks", "20"});
        });
        if (!out || is_empty(out->path()))
            throw Error("the peer wrote nothing");
        for (const std::string& model : std::span(arguments).subspan(2)) {
            const Cost ours = costOfProcess([&] {
                return Command{cliProgram(), notes ? "transcribe" : "f0", audio,
                               "-o",         out.emplace().path(),        "--model",
                               model};
            });
            report(fmt::format("{} by {}, {}", arguments[0], model, audio), ours,
                   notes ? "basic-pitch" : "pesto", theirs);
        }
    });
}
