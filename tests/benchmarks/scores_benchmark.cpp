// Each family of scores, on made-up music.

#include "report.h"
#include "score_cases.h"

using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    return runBenchmark(argc, argv, "MINUTES", [](const Command& arguments) {
        const int seconds = 60 * std::stoi(arguments[0]);
        const int frames = 100 * seconds;
        Random random(1);
        Notes notes = randomNotes(random, 5 * seconds, seconds, 30);
        sortNotes(notes);
        const Notes heard = misheard(notes, random);
        for (const ScoreCase& one : {
                 notesCase(notes, heard),
                 framesCase(notes, heard),
                 multiPitchCase(randomFrames(random, frames, 0, 0.01), randomFrames(random, frames, 0, 0.01)),
                 melodyCase(randomMelody(random, frames, 0, 0.01),
                            randomMelody(random, seconds * 44100 / 256, 0, 256.0 / 44100)),
             }) {
            const Scratch scratch;
            writeFile(scratch / "case.json", nlohmann::json::array({one.forPeer}).dump());
            const auto [output, mebibytes] =
                runWatched(peerCommand("mir_eval_scores.py", {scratch / "case.json"}));
            report(fmt::format("scores of {}, {} min", one.forPeer["kind"].get<std::string>(), arguments[0]),
                   costOf(one.ourScores), "mir_eval",
                   {nlohmann::json::parse(output.toStdString())[0]["seconds"], mebibytes});
        }
    });
}
