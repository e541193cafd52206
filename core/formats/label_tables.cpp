#include "formats/label_tables.h"

#include "formats/label_limits.h"
#include "formats/table_columns.h"
#include "music/pitch.h"
#include "support/csv.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

/// Reads the rows of a table whose columns are known.
class LabelReader {
public:
    LabelReader(const Table& table, TableMeaning meaning) : m_table(table), m_meaning(std::move(meaning)) {
        for (std::size_t place = 0; place < m_meaning.columns.size(); ++place)
            m_places[static_cast<std::size_t>(m_meaning.columns[place])] = place;
    }

    Notes notes() {
        Notes notes;
        forEachRow([&] { addNote(notes, note()); });
        sortNotes(notes);
        return notes;
    }

    F0Track f0Track() {
        F0Track track;
        forEachRow([&] { track.push_back(f0Point()); });
        return track;
    }

private:
    template <typename Action>
    void forEachRow(const Action& action) try {
        const Columns& columns = m_meaning.columns;
        const bool hasFixedWidth = m_meaning.hasHeader && columns.back() != Column::Skip;
        for (m_row = m_meaning.firstRow; m_row < m_table.rowCount(); ++m_row) {
            if (m_table.cell(m_row, 0) == "\\") // Audacity's frequency range of the label above
                continue;
            // Decimal commas between commas would shift every column.
            if (hasFixedWidth && parseDecimal(m_table.cell(m_row, columns.size())))
                throw Error("more numbers than the header has names; with decimal commas, divide the "
                            "columns by semicolons");
            action();
        }
    } catch (const Error& error) {
        m_table.fail(m_row, error.what());
    }

    std::optional<std::size_t> place(Column column) const {
        return m_places[static_cast<std::size_t>(column)];
    }
    std::string_view text(Column column) const {
        return place(column) ? m_table.cell(m_row, *place(column)) : "";
    }

    [[noreturn]] void reject(Column column, std::string_view fault) const {
        constexpr std::size_t longestQuote = 40;
        throw Error(
            fmt::format("the {} \"{}\" {}", columnName(column), text(column).substr(0, longestQuote), fault));
    }

    double number(Column column) {
        const std::string_view cell = text(column);
        if (cell.empty())
            throw Error(fmt::format("the {} is missing", columnName(column)));
        const auto value = parseDecimal(cell);
        if (!value)
            reject(column, "is not a plain number");
        m_sawPoint = m_sawPoint || cell.find('.') != std::string_view::npos;
        m_sawComma = m_sawComma || cell.find(',') != std::string_view::npos;
        if (m_sawPoint && m_sawComma)
            reject(column, "is ambiguous, as the table has numbers with points and numbers with commas");
        return *value;
    }

    /// For the columns that may be absent or empty.
    double numberUpTo(Column column, double highest, double fallback) {
        const double value = text(column).empty() ? fallback : number(column);
        if (value < 0 || value > highest)
            reject(column, fmt::format("is not between 0 and {}", highest));
        return value;
    }

    double pitch() {
        if (!place(Column::Pitch)) {
            const double hz = number(Column::Hz);
            if (hz < hzFromPitch(0))
                reject(Column::Hz, "is too low for a pitch in Hz");
            return pitchFromHz(hz);
        }
        if (const auto key = parseKeyName(text(Column::Pitch)))
            return *key;
        const double value = number(Column::Pitch);
        if (value > highestPitch)
            reject(Column::Pitch, "is too high for a MIDI number; call the column hz if it holds Hz");
        return value;
    }

    int velocity() {
        const double value = numberUpTo(Column::Velocity, 127, 0);
        if (value > 0 && value < 1)
            reject(Column::Velocity, "is below 1; call the column level if it runs from 0 to 1");
        return std::lround(value > 0 ? value : 127 * numberUpTo(Column::Level, 1, 0));
    }

    std::vector<float> bend() const {
        constexpr int widestCents = 12700;
        std::vector<float> semitones;
        for (std::string_view rest = text(Column::Bend); !rest.empty();) {
            int cents = 0;
            const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), cents);
            if (error != std::errc() || cents < -widestCents || cents > widestCents)
                reject(Column::Bend, "is not a list of whole cents");
            semitones.push_back(cents / 100.0F);
            rest = trimmed(rest.substr(end - rest.data()));
        }
        return semitones;
    }

    Note note() {
        const double onset = number(Column::Onset);
        return {.onset = onset,
                .offset = place(Column::Offset) ? number(Column::Offset) : onset + number(Column::Duration),
                .pitch = pitch(),
                .velocity = velocity(),
                .confidence = static_cast<float>(numberUpTo(Column::Confidence, 1, 1)),
                .bend = bend()};
    }

    /// 0 where there is none, which trackers write in several ways.
    double frequency() {
        const Column column = place(Column::Hz) ? Column::Hz : Column::Pitch;
        const std::string cell = lowerCase(text(column));
        if (cell.empty() || cell == "nan" || cell == "--undefined--")
            return 0;
        if (column == Column::Hz)
            return number(column);
        const double midi = pitch();
        return midi > 0 ? hzFromPitch(midi) : 0;
    }

    bool isVoiced() {
        const std::string cell = lowerCase(text(Column::Voiced));
        return cell == "true" || (cell != "false" && numberUpTo(Column::Voiced, 1, 1) >= 0.5);
    }

    F0Point f0Point() {
        const double time = number(Column::Onset);
        F0Point point = makeF0Point(time, frequency());
        point.confidence = numberUpTo(Column::Confidence, 1, 1);
        point.voiced = isVoiced() && point.voiced;
        return point;
    }

    const Table& m_table;
    TableMeaning m_meaning;
    std::array<std::optional<std::size_t>, static_cast<std::size_t>(Column::Bend) + 1> m_places;
    std::size_t m_row = 0;
    bool m_sawPoint = false;
    bool m_sawComma = false;
};

std::variant<Notes, F0Track> readLabels(const fs::path& path, const Columns& columns,
                                        std::optional<LabelKind> wanted) {
    const Table table(path);
    if (table.rowCount() == 0)
        throw Error(path, "the file is empty");
    const auto meaning = findMeaning(table, columns, wanted);
    if (!meaning && wanted == LabelKind::PitchCurve)
        throw Error(path, "cannot tell what the columns hold (Hz or MIDI?); add the header time,frequency, "
                          "or give --columns time,hz or time,pitch");
    if (!meaning)
        throw Error(path, "cannot tell what the columns hold (offsets or durations? Hz or MIDI?); add a "
                          "header such as onset,offset,pitch, or give --columns, such as onset,hz,duration "
                          "for Tony's notes or time,hz for a pitch curve");

    LabelReader reader(table, *meaning);
    if (meaning->kind == LabelKind::NoteList)
        return reader.notes();
    F0Track track = reader.f0Track();
    namingFile(path, [&] { completeF0Track(track); });
    return track;
}

} // namespace

Notes readNoteTable(const fs::path& path, const Columns& columns) {
    return std::get<Notes>(readLabels(path, columns, LabelKind::NoteList));
}

F0Track readF0Table(const fs::path& path, const Columns& columns) {
    return std::get<F0Track>(readLabels(path, columns, LabelKind::PitchCurve));
}

std::variant<Notes, F0Track> readLabelTable(const fs::path& path, const Columns& columns) {
    return readLabels(path, columns, std::nullopt);
}

void writeNoteTable(const fs::path& path, const Notes& notes, Bends bends, std::span<const NamedPart> parts) {
    const bool hasNames =
        parts.size() > 1 ||
        (!parts.empty() && std::ranges::any_of(notes, [](const Note& note) { return !note.label.empty(); }));
    std::string text = "onset,offset,pitch,velocity,confidence";
    text += hasNames ? ",part,label" : "";
    text += bends == Bends::Included ? ",bend\n" : "\n";
    const auto out = std::back_inserter(text);
    for (const Note& note : notes) {
        fmt::format_to(out, "{:.6f},{:.6f},{:.4f},{},{:.3f}", note.onset, note.offset, note.pitch,
                       note.velocity > 0 ? std::to_string(note.velocity) : "", note.confidence);
        if (hasNames)
            fmt::format_to(out, ",{},{}", csvText(parts[note.part].name), csvText(note.label));
        if (bends == Bends::Included) {
            text += ',';
            // Each has a space before it: a spreadsheet would take a leading minus for a formula.
            for (const float semitones : note.bend)
                fmt::format_to(out, FMT_COMPILE(" {}"), std::lround(100 * semitones));
        }
        text += '\n';
    }
    writeFile(path, text);
}

void writeF0Table(const fs::path& path, const F0Track& track) {
    streamF0Table(path, [&](const F0Sink& sink) { sink(track); });
}

void streamF0Table(const fs::path& path, const std::function<void(const F0Sink&)>& produce) {
    streamFile(path, [&](const ByteSink& write) {
        write("time,frequency,confidence,voiced\n");
        produce([&](std::span<const F0Point> points) {
            std::string text;
            for (const F0Point& point : points)
                fmt::format_to(std::back_inserter(text), "{:.6f},{:.4f},{:.3f},{:d}\n", point.time,
                               point.frequency, point.confidence, point.voiced);
            write(text);
        });
    });
}

} // namespace pitchlens
