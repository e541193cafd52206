#include "transcribe/recording_view.h"

#include "controls.h"
#include "preferences.h"
#include "timeline/axes.h"

#include "music/pitch.h"

#include <QActionGroup>
#include <QMenu>

namespace pitchlens {
namespace {

constexpr double zoomStep = 1.5;
constexpr double pitchMargin = 2; // semitones beyond the outermost notes

} // namespace

RecordingView::RecordingView(Viewport& viewport, Tool& tool, Layers& layers, Workspace* workspace,
                             QMenu* menu)
    : Timeline(viewport, tool), m_viewport(viewport), m_layers(layers) {
    addArrangeActions(workspace, menu);
    m_buttonActions << nullptr;
    menu->addSeparator();
    addZoomActions(workspace, menu);
    connect(this, &Timeline::pointed, this,
            [this](const Pane* pane) { Q_EMIT readoutChanged(describe(*pane)); });
    connect(&layers.spectrogram, &Layer::changed, this, &RecordingView::colourNotes);
    arrange();
}

void RecordingView::includeNotes() {
    if (const auto notes = pitchExtent())
        m_viewport.setPitch({std::min(m_viewport.pitch().from, notes->from - pitchMargin),
                             std::max(m_viewport.pitch().to, notes->to + pitchMargin)});
}

void RecordingView::addArrangeActions(Workspace* workspace, QMenu* menu) {
    QAction* overlaid = makeAction(workspace, tr("Notes &Over the Spectrogram"), "overlaid", {Qt::Key_O});
    m_stacked = makeAction(workspace, tr("Notes &Under the Spectrogram"), "stacked", {Qt::Key_U});
    auto* choice = new QActionGroup(this);
    for (QAction* action : {overlaid, m_stacked}) {
        action->setCheckable(true);
        choice->addAction(action);
        menu->addAction(action);
        m_buttonActions << action;
    }
    (Preferences().value("stacked").toBool() ? m_stacked : overlaid)->setChecked(true);
    connect(m_stacked, &QAction::toggled, this, [this](bool stacked) {
        Preferences().setValue("stacked", stacked);
        arrange();
    });
}

void RecordingView::addZoomActions(Workspace* workspace, QMenu* menu) {
    const auto add = [&](const QString& text, const QString& icon, const QString& keys, auto effect) {
        QAction* action = makeAction(workspace, text, icon, QKeySequence::listFromString(keys));
        connect(action, &QAction::triggered, this, effect);
        menu->addAction(action);
        if (!icon.isEmpty())
            m_buttonActions << action;
    };
    const auto zoomTime = [this](double factor) {
        const Range time = m_viewport.time();
        m_viewport.zoomTime(factor, time.contains(m_viewport.cursor()) ? m_viewport.cursor() : time.at(0.5));
    };
    const auto zoomPitch = [this](double factor) {
        m_viewport.zoomPitch(factor, m_viewport.pitch().at(0.5));
    };
    add(tr("&Zoom Out"), "zoom-out", "Ctrl+-", [=] { zoomTime(1 / zoomStep); });
    add(tr("Zoom &In"), "zoom-in", "Ctrl++; Ctrl+=", [=] { zoomTime(zoomStep); });
    add(tr("Zoom to &Fit"), "fit", "Ctrl+0", [this] { zoomToFit(); });
    add(tr("&Taller Keys"), {}, "Ctrl+Up", [=] { zoomPitch(zoomStep); });
    add(tr("&Shorter Keys"), {}, "Ctrl+Down", [=] { zoomPitch(1 / zoomStep); });
}

void RecordingView::arrange() {
    auto& [spectrogram, lanes, activations, notes, comparison, curve] = m_layers;
    Layer* roll = comparison.comparison() ? static_cast<Layer*>(&comparison) : &notes;
    if (m_stacked->isChecked())
        setPanes({{&spectrogram, &curve}, {&lanes, &activations, roll}});
    else
        setPanes({{&spectrogram, &activations, roll, &curve}});
    colourNotes();
}

void RecordingView::colourNotes() {
    const bool overPicture = !m_stacked->isChecked() && m_layers.spectrogram.isVisible();
    const ColourMap& map = m_layers.spectrogram.colourMap();
    m_layers.notes.setOverlayColour(overPicture ? std::optional(map.overlay) : std::nullopt);
    m_layers.comparison.setGround(overPicture ? std::optional<QColor>(map.colours.front()) : std::nullopt);
}

std::optional<Range> RecordingView::pitchExtent() const {
    return joined(
        {m_layers.notes.pitchExtent(), m_layers.comparison.pitchExtent(), m_layers.curve.pitchExtent()});
}

/// The selection, or else the whole recording.
void RecordingView::zoomToFit() {
    const auto selection = m_viewport.selection();
    m_viewport.setTime(selection ? selection->scaled(1.1, selection->at(0.5))
                                 : Range{0, m_viewport.duration()});
    const Range notes = pitchExtent().value_or(Viewport::allPitches);
    m_viewport.setPitch({notes.from - pitchMargin, notes.to + pitchMargin});
}

QString RecordingView::describe(const Pane& pane) const {
    const auto point = pane.pointer();
    if (!point)
        return {};
    const Mapping mapping = pane.mapping();
    const double pitch = mapping.pitchAt(point->y());
    QStringList parts{formatTime(mapping.timeAt(point->x()), 3), formatPitch(pitch),
                      tr("%1 Hz").arg(hzFromPitch(pitch), 0, 'f', 1)};
    if (const auto level = m_layers.spectrogram.decibelsAt(mapping, *point))
        parts << tr("%1 dB").arg(qRound(*level)).replace('-', "−");
    return parts.join("  ·  ");
}

} // namespace pitchlens
