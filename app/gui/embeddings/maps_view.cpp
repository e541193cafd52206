#include "embeddings/maps_view.h"

#include "controls.h"
#include "evaluation/results.h"
#include "forms.h"
#include "plots/plot.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

namespace pitchlens {
namespace {

constexpr double leadSeconds = 0.1; // of what is played, before the frame
constexpr std::chrono::milliseconds playedTime{600};

Axis axisOf(const FrameMap& map, int dimension) {
    if (!map.shares)
        return {.isNumbered = false};
    return {MapsView::tr("Component %1 (%2 % of the variance)")
                .arg(dimension + 1)
                .arg(100 * (*map.shares)[dimension], 0, 'f', 1)};
}

} // namespace

MapsView::MapsView(const Shell& shell)
    : m_shell(shell),
      m_colouring(comboBox(tr("Colour by"))),
      m_about(new ElidedLabel),
      m_picked(new ElidedLabel),
      m_open(makeAction(this, tr("Open in Transcribe"))),
      m_player(shell.services.findSoundOutput) {
    m_colouring->addItems({tr("Pitch"), tr("Pitch class"), tr("Instrument"), tr("Track"), tr("Time")});
    m_colouring->setMinimumContentsLength(10);
    auto* colouring = new QWidget;
    colouring->setLayout(labelled(m_colouring));
    colouring->layout()->setContentsMargins({});

    auto* maps = new QHBoxLayout;
    maps->setContentsMargins(10, 10, 10, 4);
    maps->setSpacing(10);
    for (std::size_t side = 0; side < m_sides.size(); ++side) {
        m_plots[side] = new Plot;
        m_captions[side] = new ElidedLabel;
        m_captions[side]->setToolTip(plainTip(
            tr("Pitch purity is the share of a single note's ten nearest frames, in the embedding and "
               "from elsewhere in the music, that have its pitch.")));
        m_exports[side] = makeAction(this, tr("Export frames…"));
        auto* footer = new QHBoxLayout;
        footer->setContentsMargins(6, 0, 6, 0);
        footer->addWidget(m_captions[side], 1);
        footer->addWidget(actionButton(m_exports[side], "link"));
        auto* column = new QVBoxLayout(m_columns[side] = new QWidget);
        column->setContentsMargins({});
        column->addWidget(m_plots[side], 1);
        column->addLayout(footer);
        maps->addWidget(m_columns[side], 1);
        connect(m_plots[side], &Plot::picked, this, &MapsView::pick);
        connect(m_exports[side], &QAction::triggered, this, [this, side] { Q_EMIT exportWanted(side); });
    }

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(controlBar(m_about, colouring));
    layout->addLayout(maps, 1);
    layout->addWidget(controlBar(m_picked, actionButton(m_open)));

    connect(&m_player, &ClipPlayer::failed, this,
            [this](const QString& cause) { m_picked->setText(m_picked->text() + " · " + cause); });
    connect(m_colouring, &QComboBox::currentIndexChanged, this, &MapsView::recolour);
    connect(m_open, &QAction::triggered, this, &MapsView::openPicked);
}

void MapsView::begin(const MapOrder& order, std::shared_ptr<const FrameSample> sample) {
    m_sample = std::move(sample);
    for (std::size_t side = 0; side < m_sides.size(); ++side) {
        const bool isUsed = side < order.layers.size();
        m_sides[side] = {isUsed ? order.layers[side] : ModelLayer()};
        m_columns[side]->setVisible(isUsed);
        m_captions[side]->setText(tr("Waiting for the model…"));
        m_exports[side]->setEnabled(false);
        m_plots[side]->showAll();
    }
    const QString source =
        order.source.folder.isEmpty() ? tr("generated notes") : tr("“%1”").arg(order.source.name());
    m_about->setText(tr("%L1 frames of %2").arg(m_sample->moments.size()).arg(source) +
                     (m_sample->isModelLabelled ? tr(", model-labelled") : ""));
    pick({});
    recolour();
}

void MapsView::setMap(std::size_t side, FrameMap map, bool isFinished) {
    m_captions[side]->setText(!isFinished  ? tr("Settling…")
                              : map.purity ? tr("Pitch purity %1 %").arg(100 * *map.purity, 0, 'f', 1)
                                           : tr("No pitch purity without labelled single notes"));
    m_exports[side]->setEnabled(isFinished);
    m_sides[side].map = std::move(map);
    m_sides[side].isFinished = isFinished;
    redraw(side);
}

void MapsView::markStopped() {
    for (std::size_t side = 0; side < m_sides.size(); ++side)
        if (!m_sides[side].isFinished)
            m_captions[side]->setText(tr("Stopped before it was finished"));
}

void MapsView::recolour() {
    const QList<int> selected = m_cloud.selected;
    m_cloud = colouredCloud(*m_sample, static_cast<Colouring>(m_colouring->currentIndex()));
    m_cloud.selected = selected;
    for (std::size_t side = 0; side < m_sides.size(); ++side)
        redraw(side);
}

void MapsView::redraw(std::size_t side) {
    const auto& [layer, map, isFinished] = m_sides[side];
    Cloud cloud = map.places.empty() ? Cloud() : m_cloud;
    for (const Place place : map.places)
        cloud.points.emplace_back(place.x, place.y);
    m_plots[side]->setFigure({.title = shortName(QString::fromStdString(layer.model)) + " · " +
                                       QString::fromStdString(layer.layer),
                              .x = axisOf(map, 0),
                              .y = axisOf(map, 1),
                              .cloud = std::move(cloud)});
}

void MapsView::pick(const QList<int>& points) {
    m_cloud.selected = points;
    m_open->setEnabled(points.size() == 1);
    m_picked->setText(
        points.empty() ? tr("Click a point to hear it, or drag with Shift to select many. The wheel zooms.")
        : points.size() > 1 ? tr("%L1 frames selected").arg(points.size())
                            : describeMoment(*m_sample, m_sample->moments[points[0]]));
    for (std::size_t side = 0; side < m_sides.size(); ++side)
        redraw(side);
    if (points.size() == 1)
        play(m_sample->moments[points[0]]);
}

void MapsView::play(const Moment& moment) {
    const Track& track = m_sample->tracks[moment.track];
    m_player.play({track.audio, track.channel, std::max(0.0, moment.time - leadSeconds)}, playedTime);
}

void MapsView::openPicked() const {
    const Moment& moment = m_sample->moments[m_cloud.selected.first()];
    const Track& track = m_sample->tracks[moment.track];
    m_shell.links->showRecording({.file = track.audio, .channel = track.channel, .moment = moment.time});
}

} // namespace pitchlens
