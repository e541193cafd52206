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

} // namespace pitchlens::cli
