#pragma once

#include "filters/bank_source.h"
#include "plots/figure.h"

// Filters are in the order of their centroids, and shown numbered from 1.

namespace pitchlens {

/// Every response as a column of an image.
Figure bankFigure(const ShownBank& bank);

Figure tapsFigure(const BankAnalysis& analysis, int filter);
Figure responseFigure(const BankAnalysis& analysis, int filter);

/// Centroid, bandwidth, analyticity and sparsity of each filter.
std::array<Figure, 4> measureFigures(std::span<const ShownBank> banks);

QString describeFilter(const FilterAnalysis& filter);

/// A stretch of a recording through a bank's filters, or through the CQT if the bank has no analysis. Long
/// work.
Figure outputFigure(const ShownBank& bank, const ModelSource& models, const std::filesystem::path& audio,
                    Range seconds, const Job& job);

} // namespace pitchlens
