#include "dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace pitchlens {
namespace {

SaveTarget targetOf(const QString& typedName, const QList<FileType>& types, int chosen) {
    for (int turn = 0; turn < types.size(); ++turn) {
        const int type = (chosen + turn) % types.size(); // the chosen one first, as types may share an ending
        for (const QString& ending : types[type].endings)
            if (typedName.endsWith(ending, Qt::CaseInsensitive))
                return {typedName.toStdString(), type};
    }
    return {(typedName + types[chosen].endings.first()).toStdString(), chosen};
}

} // namespace

bool confirm(QWidget* parent, const QString& question, const QString& details, const QString& yes) {
    QMessageBox box(QMessageBox::NoIcon, {}, question + "\n\n" + details, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* agree = box.addButton(yes, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == agree;
}

std::optional<SaveTarget> askWhereToSave(QWidget* parent, const QString& title,
                                         const std::filesystem::path& suggestion,
                                         const QList<FileType>& types) {
    QStringList filters;
    for (const FileType& type : types)
        filters << QString("%1 (*%2)").arg(type.name, type.endings.join(" *"));
    QFileDialog dialog(parent, title, QString::fromStdString(suggestion.parent_path()));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // it cannot know the ending that will be added
    dialog.selectFile(QString::fromStdString(suggestion.filename()) + types.first().endings.first());
    while (dialog.exec() == QDialog::Accepted) {
        const int chosen = std::max<int>(0, filters.indexOf(dialog.selectedNameFilter()));
        SaveTarget target = targetOf(dialog.selectedFiles().value(0), types, chosen);
        const QFileInfo file(QString::fromStdString(target.file));
        if (!file.exists() ||
            confirm(parent, QObject::tr("“%1” already exists. Replace it?").arg(file.fileName()),
                    QObject::tr("What it holds now will be lost."), QObject::tr("Replace")))
            return target;
    }
    return {};
}

} // namespace pitchlens
