#include "threshold_options.h"

namespace pitchlens::cli {

void ThresholdOptions::addTo(CLI::App& command) {
    const CLI::Range probability(Thresholds::lowestProbability, Thresholds::highestProbability);
    command.add_option("--onset-threshold", onset, "Least probability of a note's start")->check(probability);
    command.add_option("--sounding-threshold", sounding, "Least probability while a note lasts")
        ->check(probability);
    command.add_option("--shortest-note", shortestNote, "In seconds")->check(CLI::Range(0.0, 5.0));
}

Thresholds ThresholdOptions::forModel(const NoteModel& model) const {
    const Thresholds own = model.decoderOptions().thresholds;
    return {onset.value_or(own.onset), sounding.value_or(own.sounding),
            shortestNote.value_or(own.shortestNote)};
}

void CurveOptions::addTo(CLI::App& command) {
    command.add_option("--voicing-threshold", voicing, "Least confidence of an f0 model's voiced frames")
        ->check(CLI::Range(Thresholds::lowestProbability, Thresholds::highestProbability));
    command.add_flag_function(
        "--smooth,!--no-smooth", [this](std::int64_t count) { smooth = count > 0; },
        "Whether an f0 model passes over brief leaps and gaps");
}

F0Options CurveOptions::forModel(const F0Model& model) const {
    return {voicing.value_or(model.options().voicing), smooth.value_or(model.options().smooth)};
}

} // namespace pitchlens::cli
