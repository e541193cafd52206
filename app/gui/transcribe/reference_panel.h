#pragma once

#include "transcribe/comparer.h"

#include "formats/label_tables.h"

class QComboBox;
class QDoubleSpinBox;

namespace pitchlens {

/// The inspector's controls for what the transcription is compared with.
class ReferencePanel : public QWidget {
    Q_OBJECT

public:
    explicit ReferencePanel(Comparer& comparer);

    /// Whether a file's ending is that of MIDI, JAMS or a table.
    static bool holdsNotes(const QString& path);

    void setModels(const std::vector<std::string>& names);

    /// Files are looked for beside the recording. One that is still being read is dropped.
    void setRecordingFile(const std::filesystem::path& file);

    void chooseFile();

    /// Asks what the columns hold, if it must. A file that cannot be read leaves the reference as it is.
    void openFile(const QString& path);

Q_SIGNALS:
    void failed(const QString& message);

private:
    void readFile(const QString& path, const Columns& columns);
    void showReference();
    void choose(int index);

    Comparer& m_comparer;
    std::vector<std::string> m_models;
    QString m_folder;
    QComboBox* m_choices;
    QDoubleSpinBox* m_offset;
    BackgroundTask m_reading;
};

} // namespace pitchlens
