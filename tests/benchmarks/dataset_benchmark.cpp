// Opening a dataset: finding its tracks, and reading every header and every label file. The dataset is made
// of links to the tracks of a smaller one, which `synth` has written.

#include "report.h"

#include "datasets/dataset.h"
#include "datasets/track_check.h"

namespace fs = std::filesystem;
using namespace pitchlens;
using namespace pitchlens::test;

int main(int argc, char** argv) {
    return runBenchmark(argc, argv, "DATASET TRACKS", [](const Command& arguments) {
        const std::vector<Track> tracks = openDataset(arguments[0]).tracks;
        const Scratch folder;
        for (int number = 0; number < std::stoi(arguments[1]); ++number) {
            for (const char* ending : {".flac", ".notes.csv", ".f0.csv"}) {
                const fs::path file =
                    fs::absolute(tracks[number % tracks.size()].audio).replace_extension(ending);
                if (exists(file))
                    create_symlink(file, folder / fmt::format("{}{}", number, ending));
            }
        }
        report(fmt::format("opening a dataset, {} tracks", arguments[1]),
               costOf([&] { checkTracks(openDataset(folder.path()).tracks, CheckDepth::Labels); }),
               "soundfile, pandas", Peer("time_dataset.py", {folder.path()}).cost("open"));
    });
}
