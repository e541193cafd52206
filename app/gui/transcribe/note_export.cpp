#include "transcribe/note_export.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace pitchlens {
namespace {

constexpr NoteFormat formats[] = {NoteFormat::Midi, NoteFormat::Csv, NoteFormat::Jams};

ExportTarget targetOf(const QString& typedName, NoteFormat chosen) {
    std::filesystem::path file = typedName.toStdString();
    if (const auto named = noteFormatNamed(file.extension().string()))
        return {file, *named};
    return {file += fileEnding(chosen), chosen};
}

} // namespace

std::optional<ExportTarget> askForExportTarget(QWidget* parent, const std::filesystem::path& recording) {
    const QStringList filters{QObject::tr("MIDI (*.mid)"), QObject::tr("Table of notes (*.csv)"),
                              QObject::tr("JAMS (*.jams)")};
    QFileDialog dialog(parent, QObject::tr("Export Notes"), QString::fromStdString(recording.parent_path()));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // it cannot know the ending that will be added
    dialog.selectFile(QString::fromStdString(recording.stem()) + QString::fromUtf8(fileEnding(formats[0])));
    while (dialog.exec() == QDialog::Accepted) {
        const NoteFormat chosen = formats[std::max<int>(0, filters.indexOf(dialog.selectedNameFilter()))];
        ExportTarget target = targetOf(dialog.selectedFiles().value(0), chosen);
        const QFileInfo file(QString::fromStdString(target.file));
        if (!file.exists() ||
            confirm(parent, QObject::tr("“%1” already exists. Replace it?").arg(file.fileName()),
                    QObject::tr("What it holds now will be lost."), QObject::tr("Replace")))
            return target;
    }
    return {};
}

bool confirm(QWidget* parent, const QString& question, const QString& details, const QString& yes) {
    QMessageBox box(QMessageBox::NoIcon, {}, question + "\n\n" + details, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* agree = box.addButton(yes, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == agree;
}

} // namespace pitchlens
