#pragma once

#include "formats/label_tables.h"
#include "formats/table.h"

#include <optional>

// Finding out what the columns of a label table mean.

namespace pitchlens {

enum class LabelKind { NoteList, PitchCurve };

struct TableMeaning {
    Columns columns;
    LabelKind kind = LabelKind::NoteList;
    std::size_t firstRow = 0; ///< of data
    bool hasHeader = false;   ///< that names the columns
};

/// Goes by the header, else by `given`, else by the cells if they allow one reading only. Only readings of
/// the `wanted` kind count. Nothing if the table stays ambiguous.
std::optional<TableMeaning> findMeaning(const Table& table, const Columns& given,
                                        std::optional<LabelKind> wanted);

/// A number with a decimal point or a decimal comma.
std::optional<double> parseDecimal(std::string_view text);

/// 60 for "C4", 42 for "F#2" or "G♭2".
std::optional<int> parseKeyName(std::string_view text);

std::string_view columnName(Column column);

} // namespace pitchlens
