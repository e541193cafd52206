#include "embeddings/embeddings_workspace.h"

#include "controls.h"
#include "dialogs.h"
#include "embeddings/map_panel.h"
#include "embeddings/maps_view.h"
#include "forms.h"
#include "notice_board.h"
#include "task_bar.h"

#include "embedding/frame_embedding.h"
#include "support/files.h"

#include <QElapsedTimer>
#include <QGridLayout>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>

namespace pitchlens {
namespace {

constexpr int pictureMilliseconds = 50; // between two pictures of a map that is settling

} // namespace

EmbeddingsWorkspace::EmbeddingsWorkspace(const Shell& shell)
    : m_shell(shell),
      m_draw(makeAction(this, tr("Draw the &Map"), {}, {QKeySequence("Ctrl+Return")})),
      m_showFigure(makeAction(this, tr("PA-DAC's Figure 2"))) {
    setWindowTitle(tr("Embeddings"));
    shell.fileMenu->addAction(m_draw);
    connect(m_draw, &QAction::triggered, this, &EmbeddingsWorkspace::draw);
    connect(m_showFigure, &QAction::triggered, this, [this] {
        m_panel->chooseFigure();
        draw();
    });
}

void EmbeddingsWorkspace::prepare() {
    m_panel = new MapPanel(m_shell, m_draw, m_showFigure);
    m_drawing = new TaskBar;
    m_exporting = new TaskBar;
    m_notices = new NoticeBoard;
    m_maps = new MapsView(m_shell);
    m_sheets = new QStackedWidget;
    m_sheets->addWidget(welcomePage(
        "embeddings", tr("See what a model has learned"),
        tr("Each point of a map is a moment of sound, and lies near those that the model finds alike."),
        {actionButton(m_showFigure)},
        tr("It compares a codec that was taught pitch with its twin that was not.")));
    m_sheets->addWidget(m_maps);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_panel, 0, 0, 4, 1);
    grid->addWidget(m_drawing, 0, 1);
    grid->addWidget(m_exporting, 1, 1);
    grid->addWidget(m_notices, 2, 1);
    grid->addWidget(m_sheets, 3, 1);
    grid->setRowStretch(3, 1);

    for (const TaskBar* bar : {m_drawing, m_exporting})
        connect(bar, &TaskBar::failed, this, [this](const QString& cause) {
            m_notices->post("failure", NoticeBoard::Kind::Failure, cause);
        });
    connect(m_drawing, &TaskBar::failed, m_maps, &MapsView::markStopped);
    connect(m_drawing, &TaskBar::cancelledByUser, m_maps, &MapsView::markStopped);
    connect(m_maps, &MapsView::exportWanted, this, &EmbeddingsWorkspace::exportFrames);
}

void EmbeddingsWorkspace::draw() {
    m_notices->withdrawAll();
    const auto work = [this, order = m_panel->order(), models = m_shell.services.models](const TaskJob& job) {
        const std::size_t sides = order.layers.size();
        const Job sampling = job.step(0, 8 * sides);
        const auto sample = std::make_shared<const FrameSample>(sampleFor(order, models, sampling));
        job.post([this, order, sample] {
            m_maps->begin(order, sample);
            m_sheets->setCurrentWidget(m_maps);
        });
        QElapsedTimer sincePicture;
        sincePicture.start();
        for (std::size_t side = 0; side < sides; ++side) {
            const auto show = [&](const FrameMap& map, bool isFinished) {
                job.post([this, side, map, isFinished] { m_maps->setMap(side, map, isFinished); });
                sincePicture.restart();
            };
            const auto watch = [&](const std::vector<Place>& places) {
                if (sincePicture.hasExpired(pictureMilliseconds))
                    show({places}, false);
            };
            const auto& [model, layer] = order.layers[side];
            show(models.mapFrames(*sample, models.loadEmbedder(model, layer), order.map,
                                  job.step(side, sides), watch),
                 true);
        }
        return true;
    };
    m_drawing->start(tr("Drawing the map…"), work, [this](bool) {
        if (const QString warnings = m_drawing->warnings(); !warnings.isEmpty())
            m_notices->post("data", NoticeBoard::Kind::Warning, warnings);
    });
}

void EmbeddingsWorkspace::exportFrames(std::size_t side) {
    const auto work = [shown = m_maps->side(side), sample = m_maps->sample(),
                       models = m_shell.services.models](const SaveTarget& target, const Job& job) {
        if (target.type == 0)
            writeFile(target.file, formatPoints(*sample, shown.map.places));
        else
            exportSample(target.file, *sample, models.loadEmbedder(shown.layer.model, shown.layer.layer),
                         job);
        return true;
    };
    const auto target = askWhereToSave(
        this, tr("Export Frames"), "frames",
        {{tr("Labels and places as CSV"), {".csv"}}, {tr("Embeddings and their times for NumPy"), {".npy"}}});
    if (!target)
        return;
    if (const auto times = timesFileOf(target->file);
        target->type == 1 && exists(times) &&
        !confirm(this, tr("“%1” exists too. Replace it?").arg(times.filename().string().c_str()),
                 tr("The frames' times are saved in it."), tr("Replace")))
        return;
    m_notices->withdraw("failure");
    m_exporting->start(tr("Exporting…"), std::bind_front(work, *target), [](bool) {});
}

} // namespace pitchlens
