#include "experiments/fine_tuning.h"

#include "audio/audio_writer.h"
#include "evaluation/evaluation.h"
#include "runs/run_folder.h"
#include "support/error.h"
#include "support/files.h"
#include "system/child_process.h"

#include <fmt/format.h>

#include <fstream>
#include <future>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr Range pieceSeconds{2, 10};
constexpr int heldOutEvery = 4;
constexpr std::array<std::pair<const char*, const char*>, 3> shownScores{
    {{"note_f1", "Notes found (F1)"},
     {"note_offset_f1", "With their ends (F1)"},
     {"frame_f1", "Frames (F1)"}}};

struct Piece {
    const Project* project = nullptr;
    Range time;
};

std::vector<Piece> piecesOf(std::span<const Project> projects) {
    std::vector<Piece> pieces;
    double seconds = 0;
    for (const Project& project : projects) {
        for (const Range passage : project.corrections.marks.checked) {
            if (passage.length() < pieceSeconds.from)
                continue;
            const double count = std::ceil(passage.length() / pieceSeconds.to);
            for (int piece = 0; piece < count; ++piece)
                pieces.push_back({&project, {passage.at(piece / count), passage.at((piece + 1) / count)}});
            seconds += passage.length();
        }
    }
    if (seconds < FineTuning::leastSeconds)
        throw Error(
            fmt::format("fine-tuning needs {:g} seconds of music marked as checked, in passages of {:g} "
                        "seconds or more; there are {:.0f}",
                        FineTuning::leastSeconds, pieceSeconds.from, std::floor(seconds)));
    return pieces;
}

void writePiece(const std::string& stem, const Piece& piece, const Notes& notes) {
    copyPassage(stem + ".wav", piece.project->audio, piece.project->channel, piece.time);
    constexpr double shortest = 0.03; // seconds of a note that an end of the piece cuts
    Notes labels;
    for (const Note& note : notes) {
        const Range heard{std::max(note.onset, piece.time.from), std::min(note.offset, piece.time.to)};
        if (heard.length() < std::min(shortest, note.duration()))
            continue;
        Note& label = labels.emplace_back(note.within(heard));
        label.onset -= piece.time.from;
        label.offset -= piece.time.from;
    }
    writeNoteTable(stem + std::string(noteTableEnding), labels, Bends::Included);
}

/// By the lines of its metrics.
double progressOf(const RunFolder& run) {
    const auto config = run.config();
    std::ifstream metrics(run.metricsFile());
    const double lines = std::count(std::istreambuf_iterator(metrics), {}, '\n');
    return config ? std::min(1.0, lines * config->settings.at("log_every").get<double>() /
                                      config->settings.at("steps").get<double>())
                  : 0;
}

void train(const RunFolder& run, const fs::path& data, const FineTuningRequest& request, const Job& job) {
    ChildProcess child{request.program,
                       {"train", "harmonic", "--preset", "fine-tune", "--init", request.model, "--data",
                        data.string(), "--split", "all", "--run", run.path.string(), "--quiet"},
                       fs::current_path(),
                       run.path.parent_path() / "output.txt"};
    child.arguments.insert(child.arguments.end(), request.arguments.begin(), request.arguments.end());
    auto status = std::async(std::launch::async, runToEnd, child, job.stop);
    while (status.wait_for(std::chrono::milliseconds(500)) != std::future_status::ready)
        job.progress(progressOf(run));
    job.throwIfStopped();
    if (status.get() == 0)
        return;
    if (!run.config())
        throw Error(fmt::format(
            "training could not start from {}; only harmonic, and models made from it, can be fine-tuned",
            request.model));
    throw Error(run.path, "training did not finish. " + run.status().message);
}

} // namespace

void requireEnoughChecked(std::span<const Project> projects) {
    piecesOf(projects);
}

FineTuning fineTune(std::span<const Project> projects, const FineTuningRequest& request, const Job& job) {
    const std::vector<Piece> pieces = piecesOf(projects);
    const auto start = request.load(request.model);
    const fs::path folder = fs::weakly_canonical(fs::absolute(request.folder));
    requireNewFolder(folder);

    const fs::path training = folder / "training", heldOut = folder / "held-out";
    FineTuning result{folder / "run", folder / (folder.filename() += ".safetensors")};
    for (const Project& project : projects) {
        const Notes notes = project.notes();
        for (int number = 1; const Piece& piece : pieces) {
            const bool isHeldOut = number % heldOutEvery == heldOutEvery / 2;
            const fs::path stem = (isHeldOut ? heldOut : training) / fmt::format("{:04}", number++);
            if (piece.project != &project)
                continue;
            job.throwIfStopped();
            writePiece(stem.string(), piece, notes);
            (isHeldOut ? result.heldOutSeconds : result.trainedSeconds) += piece.time.length();
        }
    }
    train({result.run}, training, request, job);
    fs::copy_file(RunFolder{result.run}.latestModel(), result.model);

    const auto estimator = [](const char* name, const std::shared_ptr<const NoteModel>& model) {
        return modelEstimator(name, model, model->decoderOptions().thresholds);
    };
    const Evaluation evaluation = evaluate(
        openDataset(heldOut),
        {estimator("before", start), estimator("after", request.load(result.model.string()))}, {job.stop});
    for (const auto& [key, name] : shownScores) {
        result.before[key] = evaluation.mean(0, key, 0).value_or(MeanScore()).mean;
        result.after[key] = evaluation.mean(1, key, 0).value_or(MeanScore()).mean;
    }
    return result;
}

std::vector<std::vector<std::string>> comparisonOf(const FineTuning& result) {
    std::vector<std::vector<std::string>> rows{{"", "Before", "After"}};
    for (const auto& [key, name] : shownScores)
        rows.push_back({name, fmt::format("{:.1f}", 100 * result.before.at(key)),
                        fmt::format("{:.1f}", 100 * result.after.at(key))});
    return rows;
}

} // namespace pitchlens
