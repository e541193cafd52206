#pragma once

#include "background_task.h"
#include "clip_player.h"
#include "workspace.h"

class QStackedWidget;

namespace pitchlens {

class BankColumn;
class BankSource;
class NamedSlider;
class NoticeBoard;
class OutputPage;
class Plot;

/// The filters of one bank, or of two side by side.
class FiltersWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit FiltersWorkspace(const Shell& shell);

    void prepare() override;

    /// A run's.
    void useFolder(const std::filesystem::path& folder) override;

private:
    QWidget* makePanel();
    QWidget* makeTabs();
    void showBanks();
    void showFilter();
    void exportTable(std::shared_ptr<const BankAnalysis> analysis);
    void report(const QString& topic, const QString& cause);

    const Shell& m_shell;
    std::array<BankSource*, 2> m_sources{};
    std::array<BankColumn*, 2> m_columns{};
    std::array<Plot*, 4> m_measures{};
    NamedSlider* m_filter = nullptr;
    OutputPage* m_output = nullptr;
    NoticeBoard* m_notices = nullptr;
    QStackedWidget* m_sheets = nullptr;
    ClipPlayer m_player;
    BackgroundTask m_saving;
};

} // namespace pitchlens
