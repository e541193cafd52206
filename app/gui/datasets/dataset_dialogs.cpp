#include "datasets/dataset_dialogs.h"

#include "controls.h"
#include "forms.h"
#include "path_text.h"

#include "formats/table_columns.h"
#include "support/error.h"
#include "support/locations.h"
#include "synthesis/instruments/font_player.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QGridLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace pitchlens {
namespace {

constexpr int mostMinutes = 60'000;
constexpr int highestSeed = 999'999'999;

constexpr std::pair<Column, const char*> columnWords[] = {
    {Column::Skip, "Ignore"},           {Column::Onset, "Start (s)"},      {Column::Offset, "End (s)"},
    {Column::Duration, "Duration (s)"}, {Column::Pitch, "MIDI pitch"},     {Column::Hz, "Pitch (Hz)"},
    {Column::Velocity, "Velocity"},     {Column::Level, "Level (0 to 1)"}, {Column::Confidence, "Confidence"},
    {Column::Voiced, "Voiced"}};

QString folderIn(const QLineEdit& field) {
    if (!QDir::isAbsolutePath(field.text()))
        throw Error("the folder needs its whole path, from /");
    return QDir::cleanPath(field.text());
}

void choose(QComboBox* box, const QString& value) {
    box->setCurrentIndex(std::max(0, box->findData(value)));
}

QSpinBox* numberField(int value, int lowest, int highest) {
    auto* field = new QSpinBox;
    field->setRange(lowest, highest);
    field->setValue(value);
    return field;
}

/// A choice of meaning above each column of the sample.
class ColumnChooser : public QWidget {
public:
    ColumnChooser(const QString& columns, const QList<QStringList>& sample) {
        const QStringList meanings = columns.split(',', Qt::SkipEmptyParts);
        qsizetype count = meanings.size();
        for (const QStringList& row : sample)
            count = std::max(count, row.size());
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        for (int column = 0; column < count; ++column) {
            QComboBox* box = m_boxes.emplace_back(comboBox(tr("Column %1").arg(column + 1)));
            box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
            for (const auto& [meaning, word] : columnWords)
                box->addItem(word, QString::fromUtf8(columnName(meaning)));
            choose(box, meanings.value(column));
            grid->addWidget(box, 0, column);
            for (int row = 0; row < sample.size(); ++row) {
                QLabel* cell = plainLabel(sample[row].value(column).left(14), "muted");
                cell->setIndent(9);
                grid->addWidget(cell, row + 1, column);
            }
        }
    }

    /// Empty if all are ignored.
    QString columns() const {
        QStringList meanings;
        for (const QComboBox* box : m_boxes)
            meanings << box->currentData().toString();
        return std::ranges::any_of(m_boxes, &QComboBox::currentIndex) ? meanings.join(',') : QString();
    }

private:
    std::vector<QComboBox*> m_boxes;
};

} // namespace

QString unusedDatasetFolder(const QString& stem) {
    const QString first = pathText(userDataFolder() / "datasets") + '/' + stem;
    QString folder = first;
    for (int number = 2; QFileInfo::exists(folder); ++number)
        folder = first + '-' + QString::number(number);
    return folder;
}

void SynthesisOrder::carryOut(const Job& job) const {
    SynthesisOptions options{.seed = static_cast<std::uint64_t>(seed)};
    if (usesSoundFonts)
        options.soundFonts = synthesis::installedSoundFonts();
    if (!kind.isEmpty())
        options.kinds = {kind.toStdString()};
    Synthesiser(options).writeDataset(folder.toStdString(), std::ceil(minutes * 60 / options.seconds), job);
}

std::optional<SynthesisOrder> askForSynthesis(QWidget* parent, SynthesisOrder order) {
    FormDialog dialog(
        parent, QObject::tr("Generate a Dataset"),
        QObject::tr("Pitchlens composes and plays short clips, so their labels are exact. A few "
                    "minutes are enough to try training; a good model needs hours."),
        QObject::tr("Generate"));
    QSpinBox* minutes = numberField(order.minutes, 1, mostMinutes);
    QSpinBox* seed = numberField(order.seed, 0, highestSeed);
    QComboBox* kinds = comboBox({});
    kinds->addItem(QObject::tr("a mixture of all kinds"), QString());
    for (const QString& kind : QString::fromStdString(clipKindNames()).split(", "))
        kinds->addItem(kind, kind);
    choose(kinds, order.kind);
    auto* fonts = new QCheckBox(QObject::tr("Also play the installed SoundFonts"));
    fonts->setEnabled(!synthesis::installedSoundFonts().empty());
    fonts->setChecked(order.usesSoundFonts && fonts->isEnabled());

    dialog.addField(QObject::tr("Minutes"), minutes);
    dialog.addField(QObject::tr("Music"), kinds);
    dialog.addField(QObject::tr("Seed"), seed);
    dialog.addField({}, fonts);
    const QLineEdit* folder = dialog.addFolderField(QObject::tr("New folder"), order.folder);
    const auto read = [&] {
        order = {folderIn(*folder), minutes->value(), kinds->currentData().toString(), seed->value(),
                 fonts->isChecked()};
    };
    return dialog.ask(read) ? std::optional(order) : std::nullopt;
}

std::optional<LabellingOrder> askForLabelling(QWidget* parent, const DatasetEntry& source,
                                              const std::vector<std::string>& models, LabellingOrder order) {
    FormDialog dialog(
        parent, QObject::tr("Label with a Model"),
        QObject::tr("A model's notes for the recordings in “%1” become a new dataset, marked as "
                    "model-labelled. The recordings are linked, and stay as they are.")
            .arg(source.name()),
        QObject::tr("Label"));
    QComboBox* names = comboBox({});
    for (const std::string& name : models)
        names->addItem(QString::fromStdString(name));
    names->setCurrentText(order.model);
    dialog.addField(QObject::tr("Model"), names);
    const QLineEdit* folder = dialog.addFolderField(QObject::tr("New folder"), order.folder);
    const auto read = [&] {
        if (models.empty())
            throw Error("no model is installed; import one in Transcribe, or train one");
        order = {folderIn(*folder), names->currentText()};
    };
    return dialog.ask(read) ? std::optional(order) : std::nullopt;
}

std::optional<DatasetEntry> askHowToRead(QWidget* parent, DatasetEntry entry,
                                         const QList<QStringList>& sample) {
    FormDialog dialog(parent, QObject::tr("Reading Options"),
                      QObject::tr("These hold wherever the window uses “%1”. Its files stay as they are.")
                          .arg(entry.name()),
                      QObject::tr("Apply"));
    const ColumnChooser* chooser = nullptr;
    if (!sample.isEmpty() || !entry.columns.isEmpty()) {
        auto* field = new ColumnChooser(entry.columns, sample);
        dialog.addField(QObject::tr("Columns"), field);
        chooser = field;
    }
    QComboBox* channels = comboBox({});
    channels->addItem(QObject::tr("As the layout has it"), QString());
    channels->addItem(QObject::tr("Mix"), "mix");
    channels->addItem(QObject::tr("Left"), "left");
    channels->addItem(QObject::tr("Right"), "right");
    choose(channels, entry.channel);
    auto* pedal = new QCheckBox(QObject::tr("MIDI notes last while the sustain pedal is down"));
    pedal->setChecked(entry.pedal == Pedal::Applied);
    dialog.addField(QObject::tr("Channel"), channels);
    dialog.addField({}, pedal);
    const auto read = [&] {
        entry = {entry.folder, chooser ? chooser->columns() : QString(), channels->currentData().toString(),
                 pedal->isChecked() ? Pedal::Applied : Pedal::Ignored};
        entry.options();
    };
    return dialog.ask(read) ? std::optional(entry) : std::nullopt;
}

} // namespace pitchlens
