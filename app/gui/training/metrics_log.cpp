#include "training/metrics_log.h"

#include <QFile>

#include <nlohmann/json.hpp>

using nlohmann::json;

namespace pitchlens {
namespace {

constexpr qint64 pieceBytes = 8 << 20;
constexpr qsizetype endingBytes = 256;
constexpr std::size_t mostCurves = 100;

} // namespace

bool MetricsLog::readMore(const std::filesystem::path& file, const Job& job) {
    QFile source(file);
    const bool opened = source.open(QFile::ReadOnly);
    if (!opened || !source.seek(m_length - m_ending.size()) || source.read(m_ending.size()) != m_ending)
        return std::exchange(*this, {}).m_length > 0;

    QByteArray piece = source.read(std::clamp<qint64>(source.size() - m_length, 0, pieceBytes));
    if (const qsizetype whole = piece.lastIndexOf('\n') + 1; whole > 0 || piece.size() < pieceBytes)
        piece.truncate(whole);
    for (qsizetype start = 0, end = 0; (end = piece.indexOf('\n', start)) >= 0; start = end + 1) {
        job.throwIfStopped();
        addLine({piece.constData() + start, piece.constData() + end});
    }
    m_length += piece.size();
    m_ending = (m_ending + piece.right(endingBytes)).right(endingBytes);
    return !piece.isEmpty();
}

void MetricsLog::addLine(std::string_view line) {
    const json values = json::parse(line, nullptr, false);
    const auto step = values.find("step");
    if (step == values.end() || !step->is_number())
        return;
    const auto add = [&](MetricKind kind, const std::string& name, const json& value) {
        if (value.is_number())
            addPoint({kind, name}, *step, value);
    };
    for (const auto& [key, value] : values.get_ref<const json::object_t&>()) {
        if (key == "rate" || key == "steps_per_second")
            add(key == "rate" ? MetricKind::Rate : MetricKind::Speed, key, value);
        if (!value.is_object())
            continue;
        for (const auto& [name, number] : value.get_ref<const json::object_t&>()) {
            if (key == "validation")
                add(MetricKind::Validation, name, number);
            else
                add(name == "loss" ? MetricKind::Loss : MetricKind::Training, name, number);
        }
    }
}

void MetricsLog::addPoint(Metric metric, double step, double value) {
    if (m_curves.size() == mostCurves && !m_curves.contains(metric))
        return;
    Curve& curve = m_curves[std::move(metric)];
    if (curve.steps.empty() || curve.steps.constLast() < step) {
        curve.steps.append(step);
        curve.values.append(value);
    }
}

QList<double> smoothed(const QList<double>& values, double memory) {
    QList<double> means(values.size());
    double sum = 0;
    double weight = 0;
    std::ranges::transform(values, means.begin(), [&](double value) {
        sum = memory * sum + value;
        weight = memory * weight + 1;
        return sum / weight;
    });
    return means;
}

} // namespace pitchlens
