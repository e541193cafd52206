#pragma once

#include "workbench_rig.h"

#include "audio/audio_writer.h"

namespace pitchlens::test {

/// The window on four notes, the last of which is too quiet for the model's own thresholds.
struct EditingRig : WorkbenchRig {
    explicit EditingRig(const std::filesystem::path& file) {
        constexpr int rate = 8000;
        std::vector<float> samples =
            renderTones({{0.5, 1.5, 60}, {2, 3, 64}, {4, 5, 67}, {6, 7, 70}}, rate, 8);
        for (std::size_t index = 0; index < samples.size(); ++index)
            samples[index] *= index > 5.5 * rate ? 0.35F : index > 3.5 * rate ? 0.8F : 1;
        writeAudio(file, samples, rate);
        open(file);
        QTRY_VERIFY(says("3 notes"));
        press(Qt::Key_0, Qt::ControlModifier);
        viewport.setPitch({55, 80});
    }

    /// Such as "Ctrl+Z, N, N".
    void type(const QString& keys) {
        for (const QString& one : keys.split(", "))
            press(QKeySequence(one)[0].key(), QKeySequence(one)[0].keyboardModifiers());
    }

    /// Such as "C4 0.5-1.5, E4 2-3", to a tenth of a second.
    QString score() const {
        QStringList words;
        for (const Note& note : notes())
            words << QString("%1 %2-%3")
                         .arg(keyName(nearestKey(note.pitch)).c_str())
                         .arg(qRound(10 * note.onset) / 10.0)
                         .arg(qRound(10 * note.offset) / 10.0);
        return words.join(", ");
    }

    void selectPassage(double from, double to) const {
        const auto* ruler = band("Ruler");
        drag(ruler, {ruler->mapping().xOf(from), 9}, {ruler->mapping().xOf(to), 9});
    }

    const Strip* band(const QString& name) const {
        QCoreApplication::processEvents();
        return static_cast<Strip*>(control<QWidget>(name));
    }

    void trigger(const QString& text) const {
        for (QAction* action : workspace.actions())
            if (action->text().remove('&') == text && action->isEnabled())
                return action->trigger();
        QFAIL(qPrintable(text + " is not offered"));
    }

    Document& document = workspace.document();
};

inline void doubleClick(const QWidget* widget, QPointF point) {
    QTest::mouseDClick(widget->window()->windowHandle(), Qt::LeftButton, {}, inWindow(widget, point));
}

} // namespace pitchlens::test
