#include "filters/bank_figures.h"

#include "inference/chunked_runner.h"
#include "music/pitch.h"
#include "support/error.h"

namespace pitchlens {
namespace {

constexpr Range decibelRange{FilterAnalysis::floor, 0};
constexpr double outputDecibels = 60;
constexpr double lowestHz = 20;

QString tr(const char* text) {
    return BankSource::tr(text);
}

Axis filterAxis() {
    return {tr("Filter, by centroid")};
}

} // namespace

Figure bankFigure(const ShownBank& bank) {
    const BankAnalysis& analysis = *bank.analysis;
    const int rows = static_cast<int>(analysis.filters.front().response.size());
    Raster raster{rows,
                  {},
                  {0.5, analysis.filters.size() + 0.5},
                  {analysis.hzOf(-0.5), analysis.hzOf(rows - 0.5)},
                  decibelRange,
                  tr("Response (dB)")};
    raster.values.resize(rows * analysis.filters.size());
    for (float* next = raster.values.data(); const FilterAnalysis& filter : analysis.filters)
        next = std::ranges::copy(filter.response, next).out;
    return {.title = bank.name, .x = filterAxis(), .y = {tr("Frequency (Hz)")}, .raster = raster};
}

Figure tapsFigure(const BankAnalysis& analysis, int filter) {
    const Taps& taps = analysis.bank.filters[analysis.filters[filter].filter];
    Series real{tr("real")}, imaginary{tr("imaginary")};
    for (std::size_t tap = 0; tap < taps.size(); ++tap) {
        real.x << 1000 * (tap - (taps.size() - 1) / 2.0) / analysis.bank.rate;
        real.y << taps[tap].real();
        imaginary.y << taps[tap].imag();
    }
    imaginary.x = real.x;
    real.colour = 0; // drawn last, over the other
    imaginary.colour = 1;
    return {tr("Taps of filter %1").arg(filter + 1), {tr("Time (ms)")}, {tr("Weight")}, {imaginary, real}};
}

Figure responseFigure(const BankAnalysis& analysis, int filter) {
    const FilterAnalysis& chosen = analysis.filters[filter];
    const std::size_t middle = chosen.response.size() / 2;
    Series negative{.name = tr("negative frequencies"), .colour = 1},
        positive{.name = tr("positive"), .colour = 0};
    for (std::size_t bin = 1; bin < middle; ++bin) {
        positive.x << analysis.hzOf(middle + bin);
        positive.y << chosen.response[middle + bin];
        negative.y << chosen.response[middle - bin];
    }
    negative.x = positive.x;
    Figure figure{tr("Response of filter %1").arg(filter + 1),
                  {tr("Frequency (Hz)"), Range{lowestHz, analysis.bank.rate / 2.0}, true},
                  {tr("Response (dB)"), Range{decibelRange.from, 24}},
                  {negative, positive}};
    for (const FilterPeak& peak : chosen.peaks)
        figure.captions.emplace_back(QPointF(peak.hz, peak.decibels),
                                     QString::fromStdString(peak.label()).replace(' ', '\n'));
    std::ranges::sort(figure.captions, std::greater(), [](const auto& caption) { return caption.first.y(); });
    return figure;
}

std::array<Figure, 4> measureFigures(std::span<const ShownBank> banks) {
    const auto figureOf = [banks](const QString& title, const Axis& y, double FilterAnalysis::* measure,
                                  double scale) {
        Figure figure{title, filterAxis(), y};
        for (const ShownBank& bank : banks) {
            Series& series = figure.series.emplace_back(Series{bank.name});
            for (const FilterAnalysis& filter : bank.analysis->filters) {
                series.x << series.x.size() + 1;
                series.y << scale * filter.*measure;
            }
        }
        return figure;
    };
    return {figureOf(tr("Centroid"), {tr("Frequency (Hz)"), {}, true}, &FilterAnalysis::centroid, 1),
            figureOf(tr("Bandwidth"), {tr("Half-power width (Hz)"), {}, true}, &FilterAnalysis::bandwidth, 1),
            figureOf(tr("Analyticity"), {tr("Energy at positive frequencies (%)"), Range{0, 104}},
                     &FilterAnalysis::analyticity, 100),
            figureOf(tr("Sparsity"), {tr("Taps under 1 % of the largest (%)"), Range{0, 104}},
                     &FilterAnalysis::sparsity, 100)};
}

QString describeFilter(const FilterAnalysis& filter) {
    return tr("Centroid %L1 Hz · bandwidth %L2 Hz · %L3 % analytic · %L4 % sparse")
        .arg(filter.centroid, 0, 'f', 0)
        .arg(filter.bandwidth, 0, 'f', 1)
        .arg(100 * filter.analyticity, 0, 'f', 1)
        .arg(100 * filter.sparsity, 0, 'f', 0);
}

Figure outputFigure(const ShownBank& bank, const ModelSource& models, const std::filesystem::path& audio,
                    Range seconds, const Job& job) {
    const Embedder embedder = bank.analysis ? models.loadEmbedder(bank.model, "filters") : cqtEmbedder();
    const FrameGrid grid = embedder.grid;
    const auto first = static_cast<std::int64_t>(grid.frames(seconds.from)),
               end = static_cast<std::int64_t>(grid.frames(seconds.to));
    Raster raster{.title = tr("Level (dB)")};
    std::int64_t frame = 0;
    const auto take = [&](std::span<const std::vector<float>> rows) {
        for (const std::vector<float>& row : rows) {
            if (const std::int64_t at = frame++; at < first || at >= end)
                continue;
            raster.rows = static_cast<int>(row.size());
            for (std::size_t place = 0; place < row.size(); ++place)
                raster.values << row[bank.analysis ? bank.analysis->filters.at(place).filter : place];
        }
    };
    MonoReader reader(audio, grid.rate);
    runChunked(reader, embedder, take, job,
               [&](std::int64_t from, std::int64_t count) { return from < end && from + count > first; });
    if (raster.values.empty())
        throw Error(audio, "ends before the time that is chosen");

    const float peak = std::ranges::max(raster.values);
    for (float& value : raster.values)
        value -= peak;
    raster.levels = {-outputDecibels, 0};
    raster.x = {grid.seconds(first - 0.5), grid.seconds(first + raster.columns() - 0.5)};
    raster.y = {0.5, raster.rows + 0.5};
    if (bank.analysis)
        return {.title = bank.name, .x = {tr("Time (s)")}, .y = filterAxis(), .raster = raster};
    Axis keys{tr("Pitch")};
    for (int key = 24; key <= 108; key += 12) // its bins are thirds of a semitone from A0
        keys.labels.emplace_back(1 + 3 * (key - lowestKey), QString::fromStdString(keyName(key)));
    return {.title = tr("CQT"), .x = {tr("Time (s)")}, .y = keys, .raster = raster};
}

} // namespace pitchlens
