#include "transcribe/reference_panel.h"

#include "forms.h"
#include "path_text.h"
#include "transcribe/columns_dialog.h"

#include "formats/label_limits.h"
#include "formats/note_files.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>

namespace pitchlens {
namespace {

constexpr const char* noteEndings[] = {"mid", "midi", "jams", "csv", "tsv", "txt", "lab"};

enum class Choice { Nothing, Present, File, Model };

} // namespace

ReferencePanel::ReferencePanel(Comparer& comparer)
    : m_comparer(comparer),
      m_choices(comboBox(tr("With"))),
      m_offset(numberBox(tr("Offset"), {-latestLabel, latestLabel}, 3, tr("s"))) {
    m_choices->setToolTip(tr("A file of notes or a second model, to stand as the reference."));
    m_offset->setToolTip(tr(
        "Added to the reference's times: more moves it later.\nThe arrow keys and the wheel step by 10 ms."));
    m_offset->setSingleStep(0.01);
    m_offset->setKeyboardTracking(true);
    QBoxLayout* column = panelColumn(this);
    column->addLayout(labelled(m_choices));
    column->addLayout(labelled(m_offset));

    connect(m_choices, &QComboBox::activated, this, &ReferencePanel::choose);
    connect(m_offset, &QDoubleSpinBox::valueChanged, &comparer, &Comparer::setOffset);
    connect(&comparer, &Comparer::referenceChanged, this, &ReferencePanel::showReference);
    connect(&m_reading, &BackgroundTask::failed, this, &ReferencePanel::failed);
    showReference();
}

bool ReferencePanel::holdsNotes(const QString& path) {
    return std::ranges::count(noteEndings, QFileInfo(path).suffix().toLower()) > 0;
}

void ReferencePanel::setModels(const std::vector<std::string>& names) {
    m_models = names;
    showReference();
}

void ReferencePanel::setRecordingFile(const std::filesystem::path& file) {
    m_reading.cancel();
    m_folder = pathText(file.parent_path());
}

void ReferencePanel::chooseFile() {
    QStringList patterns;
    for (const QString ending : noteEndings)
        patterns << "*." + ending << "*." + ending.toUpper();
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Compare with Notes"), m_folder,
                                     tr("MIDI, JAMS and tables (%1);;All files (*)").arg(patterns.join(' ')),
                                     nullptr, QFileDialog::HideNameFilterDetails);
    if (!path.isEmpty())
        openFile(path);
}

void ReferencePanel::openFile(const QString& path) {
    m_reading.start([file = path.toStdString()](const Job&) { return previewIfAmbiguous(file); },
                    [this, path](const std::optional<TablePreview>& preview) {
                        const auto columns =
                            preview ? askForColumns(this, QFileInfo(path).fileName(), *preview) : Columns();
                        if (columns)
                            readFile(path, *columns);
                    });
}

void ReferencePanel::readFile(const QString& path, const Columns& columns) {
    m_reading.start(
        [file = path.toStdString(), columns](const Job&) { return readNotes(file, columns); },
        [this, path](Notes notes) { m_comparer.useNotes({QFileInfo(path).fileName(), std::move(notes)}); });
}

void ReferencePanel::showReference() {
    const auto add = [this](const QString& text, Choice choice) {
        m_choices->addItem(text, static_cast<int>(choice));
    };
    const QString& present = m_comparer.name();
    m_choices->clear();
    add(tr("Nothing"), Choice::Nothing);
    if (!present.isEmpty())
        add(present, Choice::Present);
    add(tr("A file of notes…"), Choice::File);
    for (const std::string& model : m_models)
        if (const QString name = QString::fromStdString(model); !m_comparer.usesModel() || name != present)
            add(name, Choice::Model);
    m_choices->setCurrentIndex(present.isEmpty() ? 0 : 1);

    const QSignalBlocker quiet(m_offset);
    m_offset->setValue(m_comparer.offset());
    m_offset->setEnabled(!present.isEmpty());
}

void ReferencePanel::choose(int index) {
    const auto choice = static_cast<Choice>(m_choices->itemData(index).toInt());
    m_reading.cancel();
    if (choice == Choice::Nothing) {
        m_comparer.clear();
    } else if (choice == Choice::Model) {
        m_comparer.useModel(m_choices->itemText(index).toStdString());
    } else if (choice == Choice::File) {
        showReference(); // which stays until the file has been read
        chooseFile();
    }
}

} // namespace pitchlens
