#include "evaluation/figures.h"

#include "datasets/dataset_summary.h"

namespace pitchlens {
namespace {

using Style = Series::Style;

double percent(double part, double whole) {
    return 100 * shareOf(part, whole);
}

/// They lie at 1, 2 and so on.
Axis categories(const QStringList& names) {
    Axis axis;
    for (const QString& name : names)
        axis.labels.append({axis.labels.size() + 1, name});
    return axis;
}

/// Adds a series for each estimator that `fill` gives points.
void addSeries(Figure& figure, const Results& results, Style style,
               const std::function<void(const Findings&, Series&)>& fill) {
    for (int index = 0; index < results.names.size(); ++index) {
        Series series{.name = results.names[index], .style = style, .colour = index};
        fill(results.analysis.findings[index], series);
        if (!series.x.isEmpty())
            figure.series << series;
    }
}

void addPoint(Series& series, double x, double y) {
    series.x << x;
    series.y << y;
}

/// One bar for each category.
void setShares(Series& series, std::initializer_list<std::size_t> parts, double whole) {
    for (const std::size_t part : parts)
        addPoint(series, series.x.size() + 1, percent(part, whole));
}

QList<Figure> sweepFigures(const Results& results, const QString& subject, const QString& thresholdName,
                           ThresholdCurve ThresholdCurves::* curve, double Thresholds::* threshold) {
    Figure blank{.x = {.title = thresholdName, .range = Range{0.05, 0.95}},
                 .y = {.title = QObject::tr("Per cent"), .range = Range{0, 102}}};
    for (const Findings& findings : results.analysis.findings)
        if (findings.curves)
            blank.marks << findings.curves->own.*threshold;
    const auto add = [&](Figure& figure, double PrecisionRecall::* score, Style style,
                         const QString& suffix) {
        addSeries(figure, results, style, [&](const Findings& findings, Series& series) {
            series.name += suffix;
            for (std::size_t step = 0; findings.curves && step < sweptThresholds.size(); ++step)
                addPoint(series, sweptThresholds[step], 100 * ((*findings.curves).*curve)[step].*score);
        });
    };
    QList<Figure> figures{blank, blank};
    figures[0].title = QObject::tr("%1 precision and recall").arg(subject);
    add(figures[0], &PrecisionRecall::precision, Style::Dotted, QObject::tr(": precision"));
    add(figures[0], &PrecisionRecall::recall, Style::Dashed, QObject::tr(": recall"));
    figures[1].title = QObject::tr("%1 F1").arg(subject);
    add(figures[1], &PrecisionRecall::f1, Style::Dotted, {});
    return figures;
}

} // namespace

QList<Figure> thresholdFigures(const Results& results) {
    return sweepFigures(results, QObject::tr("Note"), QObject::tr("Onset threshold"),
                        &ThresholdCurves::notesByOnset, &Thresholds::onset) +
           sweepFigures(results, QObject::tr("Frame"), QObject::tr("Sounding threshold"),
                        &ThresholdCurves::framesBySounding, &Thresholds::sounding);
}

Figure errorsByKind(const Results& results) {
    QStringList names;
    for (const ErrorKind& kind : errorKinds)
        names << kind.name;
    Figure figure{.title = QObject::tr("Errors by kind"),
                  .x = categories(names),
                  .y = {.title = QObject::tr("Per 100 reference notes")}};
    addSeries(figure, results, Style::Bars, [](const Findings& findings, Series& series) {
        const NoteOutcomes total = findings.notes.total();
        if (total.references() > 0)
            for (const ErrorKind& kind : errorKinds)
                addPoint(series, series.x.size() + 1, percent(total.*kind.count, total.references()));
    });
    return figure;
}

Figure errorsByPitch(const Results& results, std::span<const ErrorKind> kinds) {
    Figure figure{.title = kinds.size() == 1 ? QObject::tr("%1 errors by pitch").arg(kinds.front().name)
                                             : QObject::tr("Errors by pitch"),
                  .y = {.title = QObject::tr("Notes")}};
    NoteErrors all;
    for (const Findings& findings : results.analysis.findings)
        all += findings.notes;
    if (all.byKey.empty())
        return figure;
    const int lowest = all.byKey.begin()->first;
    const int highest = all.byKey.rbegin()->first;
    figure.x = keyAxis(lowest, highest);

    addSeries(figure, results, Style::Bars, [&](const Findings& findings, Series& series) {
        const auto& byKey = findings.notes.byKey;
        for (int key = lowest; !byKey.empty() && key <= highest; ++key) {
            double errors = 0;
            for (const ErrorKind& kind : kinds)
                errors += byKey.contains(key) ? byKey.at(key).*kind.count : 0;
            addPoint(series, key, errors);
        }
    });
    Series reference{.name = QObject::tr("All reference notes"), .colour = results.names.size()};
    for (int key = lowest; key <= highest; ++key) // each estimator has counted them once
        addPoint(reference, key, shareOf(all.byKey[key].references(), figure.series.size()));
    figure.series << reference;
    return figure;
}

QList<Figure> f0Figures(const Results& results) {
    const Axis ofVoiced{.title = QObject::tr("% of voiced frames")};
    Figure cents{.title = QObject::tr("Error in cents"),
                 .x = {.title = QObject::tr("Estimate minus reference (cents)")},
                 .y = ofVoiced,
                 .marks = {-50, 50}};
    addSeries(cents, results, Style::Bars, [](const Findings& findings, Series& series) {
        const F0Errors& errors = findings.f0;
        for (int bin = 0; errors.voiced() > 0 && bin < std::ssize(errors.byCents); ++bin)
            addPoint(series, F0Errors::centsOf(bin), percent(errors.byCents[bin], errors.voiced()));
    });

    Figure pitch{.title = QObject::tr("Pitch errors"),
                 .x = categories({QObject::tr("Octave"), QObject::tr("Other pitch")}),
                 .y = ofVoiced};
    addSeries(pitch, results, Style::Bars, [](const Findings& findings, Series& series) {
        if (findings.f0.voiced() > 0)
            setShares(series, {findings.f0.octave, findings.f0.wrong}, findings.f0.voiced());
    });

    Figure voicing{
        .title = QObject::tr("Voicing errors"),
        .x = categories({QObject::tr("Voiced, called unvoiced"), QObject::tr("Unvoiced, called voiced")}),
        .y = {.title = QObject::tr("% of such frames")}};
    addSeries(voicing, results, Style::Bars, [](const Findings& findings, Series& series) {
        if (findings.f0.voiced() == 0)
            return;
        setShares(series, {findings.f0.missed}, findings.f0.voiced());
        setShares(series, {findings.f0.falselyVoiced}, findings.f0.unvoiced());
    });
    return {cents, pitch, voicing};
}

} // namespace pitchlens
