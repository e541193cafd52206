#include "transcribe/columns_dialog.h"

#include "controls.h"
#include "forms.h"

#include "formats/note_files.h"
#include "formats/table_columns.h"
#include "support/error.h"

#include <QComboBox>
#include <QGridLayout>

namespace pitchlens {
namespace {

using enum Column;

constexpr std::size_t previewRows = 5;

struct Habit {
    QString program;
    Columns columns;
};

std::vector<Habit> habits() {
    return {{"Tony", {Onset, Hz, Duration}},
            {QObject::tr("Sonic Visualiser, in MIDI numbers"), {Onset, Pitch, Duration, Level}},
            {QObject::tr("Sonic Visualiser, in Hz"), {Onset, Hz, Duration, Level}},
            {"Audacity", {Onset, Offset, Pitch}},
            {QObject::tr("mir_eval or MIREX"), {Onset, Offset, Hz}}};
}

QComboBox* meaningBox(int number) {
    const std::pair<Column, QString> meanings[] = {
        {Skip, QObject::tr("Not used")},     {Onset, QObject::tr("Onset, s")},
        {Offset, QObject::tr("Offset, s")},  {Duration, QObject::tr("Duration, s")},
        {Pitch, QObject::tr("Pitch, MIDI")}, {Hz, QObject::tr("Pitch, Hz")},
        {Velocity, QObject::tr("Velocity")}, {Level, QObject::tr("Level")}};
    QComboBox* box = comboBox(QObject::tr("Column %1").arg(number));
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const auto& [column, name] : meanings)
        box->addItem(name, static_cast<int>(column));
    return box;
}

QWidget* makeTable(const std::vector<QComboBox*>& meanings, const TablePreview& preview) {
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins(0, 6, 0, 0);
    grid->setSpacing(6);
    for (int column = 0; column < std::ssize(preview); ++column) {
        grid->addWidget(meanings[column], 0, column);
        for (int row = 0; row < preview[column].size(); ++row) {
            auto* cell = new ElidedLabel;
            cell->setText(preview[column][row]);
            cell->setContentsMargins(9, 0, 0, 0);
            cell->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            grid->addWidget(cell, row + 1, column);
        }
    }
    return table;
}

} // namespace

std::optional<TablePreview> previewIfAmbiguous(const std::filesystem::path& file) {
    if (const auto format = noteFormatNamed(file.extension().string());
        format == NoteFormat::Midi || format == NoteFormat::Jams)
        return {};
    const Table table(file);
    if (table.rowCount() == 0 || findMeaning(table, {}, LabelKind::NoteList))
        return {};
    if (findMeaning(table, {}, LabelKind::PitchCurve))
        throw Error(file, "it holds a pitch curve, not notes");

    // Any meanings will do to learn where the data starts, and which of its columns are filled.
    const auto layout = findMeaning(table, {Onset, Offset, Duration, Pitch, Hz, Velocity, Level}, {}).value();
    const std::size_t endRow = std::min(table.rowCount(), layout.firstRow + previewRows);
    TablePreview preview;
    for (std::size_t column = 0; column < layout.columns.size(); ++column) {
        QStringList cells;
        for (std::size_t row = std::max<std::size_t>(layout.firstRow, 1) - 1; row < endRow; ++row)
            cells << QString::fromUtf8(table.cell(row, column));
        if (layout.columns[column] != Skip)
            preview.push_back(cells);
    }
    while (!preview.empty() && preview.back().join("").isEmpty())
        preview.pop_back();
    if (preview.size() < 3)
        throw Error(file, "a table of notes needs three columns: onset, pitch, and offset or duration");
    return preview;
}

std::optional<Columns> askForColumns(QWidget* parent, const QString& fileName, const TablePreview& preview) {
    FormDialog dialog(
        parent, QObject::tr("What do the columns hold?"),
        QObject::tr("“%1” does not say. Choose the program that saved it, or set each column.").arg(fileName),
        QObject::tr("Compare"));
    QComboBox* program = comboBox({});
    program->setPlaceholderText(QObject::tr("Choose…"));
    for (const Habit& habit : habits())
        program->addItem(habit.program);
    dialog.addField(QObject::tr("Saved by"), program);
    std::vector<QComboBox*> meanings;
    for (int number = 1; number <= std::ssize(preview); ++number) {
        meanings.push_back(meaningBox(number));
        QObject::connect(meanings.back(), &QComboBox::activated, [program] { program->setCurrentIndex(-1); });
    }
    dialog.addField({}, makeTable(meanings, preview));
    QObject::connect(program, &QComboBox::activated, [meanings](int index) {
        Columns usual = habits()[index].columns;
        usual.resize(meanings.size(), Skip);
        for (std::size_t place = 0; place < usual.size(); ++place)
            meanings[place]->setCurrentIndex(meanings[place]->findData(static_cast<int>(usual[place])));
    });

    Columns chosen;
    const bool answered = dialog.ask([&] {
        chosen.clear();
        for (const QComboBox* box : meanings)
            chosen.push_back(static_cast<Column>(box->currentData().toInt()));
        const auto count = [&chosen](Column column) { return std::ranges::count(chosen, column); };
        if (count(Onset) != 1 || count(Pitch) + count(Hz) != 1 || count(Offset) + count(Duration) != 1)
            throw Error("Choose one onset, one pitch, and one offset or duration.");
    });
    return answered ? std::optional(chosen) : std::nullopt;
}

} // namespace pitchlens
