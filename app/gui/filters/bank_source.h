#pragma once

#include "background_task.h"
#include "workspace.h"

#include <QTimer>

class QComboBox;

namespace pitchlens {

class NamedSlider;

/// A bank as it is shown.
struct ShownBank {
    QString name;
    std::string model; ///< a name or a file
    std::shared_ptr<const BankAnalysis> analysis;
};

/// Controls that choose a model or one of a run's checkpoints, and load its bank. At a run's last checkpoint
/// they follow it while it trains.
class BankSource : public QWidget {
    Q_OBJECT

public:
    BankSource(const Shell& shell, const QString& name);

    /// A model's name or file, or a run's folder.
    void choose(const QString& source);

    /// Without an analysis if none is chosen, or it has failed.
    const ShownBank& bank() const { return m_shown; }

Q_SIGNALS:
    void changed();
    void failed(const QString& cause);

private:
    struct Checkpoint {
        QString name;
        std::string model;
        std::filesystem::file_time_type saved;

        bool operator==(const Checkpoint&) const = default;
    };

    void fillModels();
    void browse();
    void survey();
    void load();
    void read();

    const Shell& m_shell;
    std::vector<Checkpoint> m_checkpoints;
    QComboBox* m_sources;
    NamedSlider* m_steps;
    Checkpoint m_tried;
    ShownBank m_shown;
    BackgroundTask m_loading;
    QTimer m_nextSurvey;
};

} // namespace pitchlens
