#pragma once

#include "task_bar.h"
#include "transcribe/exporting/export_dialogs.h"
#include "transcribe/finder.h"

namespace pitchlens {

/// Transcribes a folder with the inspector's settings, whichever recording is open meanwhile.
class FolderTranscriber : public TaskBar {
    Q_OBJECT

public:
    FolderTranscriber(ModelSource models, const Finder& finder, NoticeBoard& notices);

    void ask();

private:
    ModelSource m_models;
    const Finder& m_finder;
    NoticeBoard& m_notices;
    FolderOrder m_order;
};

} // namespace pitchlens
