#include "help.h"

#include "controls.h"
#include "theme.h"

#include "support/locations.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMessageBox>

namespace pitchlens {

void showGestures(QWidget* parent) {
    const std::pair<QString, QString> gestures[] = {
        {QObject::tr("Click"), QObject::tr("Place the cursor; select and hear a note, or hear a key")},
        {QObject::tr("Shift + click"), QObject::tr("Select one more note, or one fewer")},
        {QObject::tr("Drag"), QObject::tr("Select a passage to loop; while editing, drag in the ruler")},
        {QObject::tr("Editing: drag"),
         QObject::tr("Move a note or one of its ends, or draw a band around notes")},
        {QObject::tr("Editing: double click"), QObject::tr("Add a note; one click keeps a dashed candidate")},
        {QObject::tr("In the row of bars"), QObject::tr("Drag a beat; a double click adds or removes one")},
        {QObject::tr("Wheel"), QObject::tr("Scroll in time")},
        {QObject::tr("Ctrl + wheel"), QObject::tr("Zoom in time, about the pointer")},
        {QObject::tr("Shift + wheel"), QObject::tr("Scroll in pitch")},
        {QObject::tr("Ctrl + Shift + wheel"), QObject::tr("Zoom in pitch, about the pointer")},
        {QObject::tr("Over the keyboard"), QObject::tr("The wheel and dragging act on pitch")},
        {QObject::tr("Middle button"), QObject::tr("Drag the view")},
        {QObject::tr("In the waveform"), QObject::tr("Drag the frame, or one of its edges")},
        {QObject::tr("Arrow keys"), QObject::tr("Scroll in time and pitch")},
        {QObject::tr("Page Up, Page Down"), QObject::tr("Turn a page")},
        {QObject::tr("D, Shift + D"), QObject::tr("Go to the next or previous difference from a reference")}};
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle(QObject::tr("Mouse and Keys"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(22, 20, 22, 16);
    form->setHorizontalSpacing(24);
    form->setVerticalSpacing(9);
    for (const auto& [gesture, effect] : gestures)
        form->addRow(plainLabel(gesture, "title"), plainLabel(effect));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    form->addRow(buttons);
    dialog->show();
}

void showAbout(QWidget* parent) {
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, QObject::tr("About Pitchlens"),
                        "Pitchlens " + QString::fromUtf8(productVersion()), QMessageBox::Close, parent);
    box->setInformativeText(
        QObject::tr("A workbench for pitch and music transcription.\n\nFree software under "
                    "the GNU General Public License, version 3 or later."));
    box->setIconPixmap(themedIcon("pitchlens").pixmap(64));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace pitchlens
