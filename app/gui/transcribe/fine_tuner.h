#pragma once

#include "task_bar.h"
#include "transcribe/desk.h"
#include "workspace.h"

namespace pitchlens {

/// Trains the model on the checked passages, whichever recording is open meanwhile, and offers the result.
class FineTuner : public TaskBar {
    Q_OBJECT

public:
    FineTuner(const Shell& shell, NoticeBoard& notices);

    /// Throws Error if too little is checked.
    void ask(const Project& project);

Q_SIGNALS:
    /// The user wants the model in that file.
    void accepted(const std::filesystem::path& model);

private:
    const Shell& m_shell;
    NoticeBoard& m_notices;
    QAction* m_use;
    std::filesystem::path m_model;
};

} // namespace pitchlens
