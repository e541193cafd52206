#pragma once

#include "support/job.h"

#include <QList>
#include <QString>

#include <filesystem>
#include <map>

namespace pitchlens {

/// In the order of their plots.
enum class MetricKind { Loss, Validation, Training, Rate, Speed };

struct Metric {
    MetricKind kind = MetricKind::Training;
    std::string name;

    auto operator<=>(const Metric&) const = default;
};

struct Curve {
    QList<double> steps; ///< rising
    QList<double> values;
};

/// What has been read of a run's metrics.jsonl. A plain value, whose copies share their numbers.
class MetricsLog {
public:
    /// Reads the next few megabytes of whole lines, and says whether that changed anything. It starts again
    /// if what it read last is gone, as after a resumed or replaced run. Damaged lines are left out.
    bool readMore(const std::filesystem::path& file, const Job& job = {});

    const std::map<Metric, Curve>& curves() const { return m_curves; }

private:
    void addLine(std::string_view line);
    void addPoint(Metric metric, double step, double value);

    std::map<Metric, Curve> m_curves;
    qint64 m_length = 0; ///< bytes read
    QByteArray m_ending; ///< the last of them
};

/// A moving average that gives the past the weight `memory` (0 to below 1), corrected so that it does not
/// start from zero. Each result depends on the values up to it alone.
QList<double> smoothed(const QList<double>& values, double memory);

} // namespace pitchlens
