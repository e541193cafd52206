#pragma once

#include "filters/bank_source.h"

class QLabel;
class QSpinBox;

namespace pitchlens {

class NoticeBoard;
class Plot;

/// A stretch of a recording through each bank, and through the CQT. It works only while it is visible.
class OutputPage : public QWidget {
    Q_OBJECT

public:
    explicit OutputPage(const ModelSource& models);

    void setBanks(std::vector<ShownBank> banks);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void chooseRecording();
    void refresh();

    const ModelSource& m_models;
    std::vector<ShownBank> m_banks;
    std::filesystem::path m_recording;
    QLabel* m_name;
    QSpinBox* m_start;
    NoticeBoard* m_notices;
    std::array<Plot*, 3> m_plots{};
    BackgroundTask m_filtering;
};

} // namespace pitchlens
