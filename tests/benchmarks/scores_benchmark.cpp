// Times each family of scores beside mir_eval, in CPU time, on five minutes of made-up music.

#include "score_cases.h"

#include <QCoreApplication>

#include <fmt/format.h>

#include <ctime>

using namespace pitchlens;
using namespace pitchlens::test;

namespace {

double secondsFor(const ScoreCase& scoreCase) {
    constexpr int rounds = 10;
    const std::clock_t start = std::clock();
    for (int round = 0; round < rounds; ++round)
        scoreCase.ourScores();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / rounds;
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    Random random(1);
    Notes notes = randomNotes(random, 3000, 300, 30);
    sortNotes(notes);
    const Notes heard = misheard(notes, random);
    const std::vector<ScoreCase> cases = {
        notesCase(notes, heard),
        framesCase(notes, heard),
        multiPitchCase(randomFrames(random, 30'000, 0, 0.01), randomFrames(random, 30'000, 0, 0.01)),
        melodyCase(randomMelody(random, 30'000, 0, 0.01), randomMelody(random, 51'680, 0, 256.0 / 44100)),
    };

    const nlohmann::json results = scoreWithPeer(cases);
    fmt::print("{:12} {:>12} {:>12} {:>8}\n", "scores", "ours (ms)", "mir_eval", "ratio");
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const double ours = secondsFor(cases[index]);
        const double theirs = results[index]["seconds"];
        fmt::print("{:12} {:12.2f} {:12.2f} {:8.0f}\n", cases[index].forPeer["kind"].get<std::string>(),
                   1000 * ours, 1000 * theirs, theirs / ours);
    }
}
