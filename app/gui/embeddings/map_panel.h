#pragma once

#include "embeddings/map_order.h"
#include "workspace.h"

#include <QFrame>

class QCheckBox;
class QComboBox;
class QSpinBox;

namespace pitchlens {

/// The side panel in which maps are ordered.
class MapPanel : public QFrame {
    Q_OBJECT

public:
    MapPanel(const Shell& shell, QAction* draw, QAction* showFigure);

    MapOrder order() const;

    /// Figure 2 of the PA-DAC paper: the shipped pair on twenty pitches of single notes.
    void chooseFigure();

private:
    struct ModelChoice {
        QComboBox* model;
        QComboBox* layer;
    };

    void fillSources();
    void fillModels();
    void fillLayers(const ModelChoice& choice) const;

    /// If the last item is chosen, asks for a file and lists it before that item.
    void browse(QComboBox* box, const QString& title, const QString& filter);

    const Shell& m_shell;
    QComboBox* m_source;
    QSpinBox* m_frames;
    QSpinBox* m_pitches;
    QCheckBox* m_monophonic;
    std::array<ModelChoice, 2> m_choices;
    QComboBox* m_method;
    QSpinBox* m_perplexity;
    QSpinBox* m_seed;
};

} // namespace pitchlens
