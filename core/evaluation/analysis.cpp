#include "evaluation/analysis.h"

#include "inference/chunked_runner.h"
#include "metrics/frame_scores.h"
#include "metrics/note_scores.h"
#include "support/error.h"

#include <algorithm>

namespace pitchlens {
namespace {

/// One estimator's, by the tracks' names. All entries are made beforehand, so threads only fill their own.
using TrackFindings = std::map<std::string, Findings>;

/// Returns the notes at the model's own thresholds, and scores those at the swept ones.
Notes transcribeAndSweep(const Track& track, const NoteModel& model, ThresholdCurves& curves,
                         const Job& job) {
    const DecoderOptions options = model.decoderOptions();
    std::vector<NoteDecoder> decoders;
    for (const double threshold : sweptThresholds)
        for (double Thresholds::* field : {&Thresholds::onset, &Thresholds::sounding}) {
            DecoderOptions swept = options;
            swept.thresholds.*field = threshold;
            decoders.emplace_back(model.grid(), swept);
        }
    decoders.emplace_back(model.grid(), options);

    MonoReader reader(track.audio, model.grid().rate, track.channel);
    const auto feedAll = [&](std::span<const ActivationFrame> frames) {
        for (NoteDecoder& decoder : decoders)
            decoder.append(frames);
    };
    runChunked(reader, model, feedAll, job);
    if (const auto warning = reader.warning())
        job.warn(*warning);

    const Notes reference = track.loadNotes();
    for (std::size_t step = 0; step < sweptThresholds.size(); ++step) {
        job.throwIfStopped();
        curves.notesByOnset[step] = scoreNotes(reference, decoders[2 * step].notes());
        curves.framesBySounding[step] = scoreFrames(reference, decoders[2 * step + 1].notes()).pitch;
    }
    return decoders.back().notes();
}

/// Makes `estimate` also leave the errors of what it returns in `findings`.
template <typename Labels, typename Errors>
void recordErrors(std::function<Labels(const Track&, const Job&)>& estimate,
                  std::function<Labels()> Track::* load, Errors (*find)(const Labels&, const Labels&),
                  Errors Findings::* errors, TrackFindings& findings) {
    if (!estimate)
        return;
    estimate = [=, &findings, plain = estimate](const Track& track, const Job& job) {
        const Labels reference = (track.*load)();
        Errors& found = findings.at(track.name).*errors;
        try {
            Labels estimated = plain(track, job);
            found = find(reference, estimated);
            return estimated;
        } catch (const Error&) {
            found = find(reference, {});
            throw;
        }
    };
}

void addShare(ThresholdCurve& mean, const ThresholdCurve& one, double count) {
    for (std::size_t step = 0; step < mean.size(); ++step) {
        mean[step].precision += one[step].precision / count;
        mean[step].recall += one[step].recall / count;
        mean[step].f1 += one[step].f1 / count;
    }
}

/// Over the tracks that were not left out.
Findings sumOf(const TrackFindings& findings, const Evaluation& evaluation) {
    Findings sum;
    std::vector<ThresholdCurves> curves;
    for (const TrackScores& track : evaluation.tracks) {
        const Findings& one = findings.at(track.name);
        sum.notes += one.notes;
        sum.f0 += one.f0;
        if (one.curves)
            curves.push_back(*one.curves);
    }
    if (!curves.empty())
        sum.curves = {.own = curves.front().own};
    for (const ThresholdCurves& one : curves) {
        addShare(sum.curves->notesByOnset, one.notesByOnset, curves.size());
        addShare(sum.curves->framesBySounding, one.framesBySounding, curves.size());
    }
    return sum;
}

} // namespace

Analysis analyse(const Dataset& dataset, std::span<const NamedModel> models, std::vector<Estimator> others,
                 const Job& job) {
    std::vector<Estimator> plain;
    for (const auto& [name, model, f0Model] : models)
        plain.push_back(model ? modelEstimator(name, model, model->decoderOptions().thresholds)
                              : f0Estimator(name, f0Model, f0Model->options()));
    std::ranges::move(others, std::back_inserter(plain));

    TrackFindings blank;
    for (const Track& track : dataset.tracks)
        blank[track.name];
    std::vector<TrackFindings> findings(plain.size(), blank);
    std::vector<Estimator> recording = plain;
    for (std::size_t index = 0; index < plain.size(); ++index) {
        Estimator& estimator = recording[index];
        if (index < models.size() && models[index].model)
            estimator.notes = [&, index](const Track& track, const Job& step) {
                const NoteModel& model = *models[index].model;
                auto& curves = findings[index].at(track.name).curves;
                curves = {.own = model.decoderOptions().thresholds};
                return transcribeAndSweep(track, model, *curves, step);
            };
        recordErrors(estimator.notes, &Track::loadNotes, findNoteErrors, &Findings::notes, findings[index]);
        recordErrors(estimator.f0, &Track::loadF0, findF0Errors, &Findings::f0, findings[index]);
    }

    Analysis analysis{.evaluation = evaluate(dataset, std::move(recording), job)};
    analysis.evaluation.estimators = std::move(plain);
    for (const TrackFindings& one : findings)
        analysis.findings.push_back(sumOf(one, analysis.evaluation));
    return analysis;
}

} // namespace pitchlens
