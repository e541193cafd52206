#include "dialogs.h"

#include "path_text.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace pitchlens {
namespace {

SaveTarget targetOf(const QString& typedName, const QList<FileType>& types, int chosen) {
    std::optional<std::pair<qsizetype, int>>
        best; // the longest ending; types may share one, and the chosen wins
    for (int type = 0; type < types.size(); ++type)
        for (const QString& ending : types[type].endings)
            if (const qsizetype weight = 2 * ending.size() + (type == chosen);
                typedName.endsWith(ending, Qt::CaseInsensitive))
                best = std::max(best, {{weight, -type}});
    if (best)
        return {typedName.toStdString(), -best->second};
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

std::optional<int> choose(QWidget* parent, const QString& question, const QString& details,
                          const QStringList& answers, const QString& cancel) {
    QMessageBox box(QMessageBox::NoIcon, {}, question + "\n\n" + details, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    if (!cancel.isEmpty())
        box.button(QMessageBox::Cancel)->setText(cancel);
    QList<QPushButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(answer,
                                 buttons.empty() ? QMessageBox::AcceptRole : QMessageBox::DestructiveRole);
    box.setDefaultButton(buttons.first());
    box.exec();
    const int chosen = buttons.indexOf(box.clickedButton());
    return chosen < 0 ? std::nullopt : std::optional(chosen);
}

std::optional<SaveTarget> askWhereToSave(QWidget* parent, const QString& title,
                                         const std::filesystem::path& suggestion,
                                         const QList<FileType>& types) {
    QStringList filters;
    for (const FileType& type : types)
        filters << QString("%1 (*%2)").arg(type.name, type.endings.join(" *"));
    QFileDialog dialog(parent, title, pathText(suggestion.parent_path()));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setOption(QFileDialog::DontConfirmOverwrite); // it cannot know the ending that will be added
    dialog.selectFile(pathText(suggestion.filename()) + types.first().endings.first());
    while (dialog.exec() == QDialog::Accepted) {
        const int chosen = std::max<int>(0, filters.indexOf(dialog.selectedNameFilter()));
        SaveTarget target = targetOf(dialog.selectedFiles().value(0), types, chosen);
        const QFileInfo file(pathText(target.file));
        if (!file.exists() ||
            confirm(parent, QObject::tr("“%1” already exists. Replace it?").arg(file.fileName()),
                    QObject::tr("What it holds now will be lost."), QObject::tr("Replace")))
            return target;
    }
    return {};
}

} // namespace pitchlens
