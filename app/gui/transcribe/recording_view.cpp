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

RecordingView::RecordingView(Desk& desk, Layers& layers, const Tools& tools, QMenu* menu)
    : Timeline(desk.viewport, tools.ruler, &tools.panes), m_viewport(desk.viewport), m_layers(layers) {
    addArrangeActions(desk.workspace, menu);
    m_buttonActions << nullptr;
    menu->addSeparator();
    addZoomActions(desk.workspace, menu);
    follow(desk.document, tools);
    connect(this, &Timeline::pointed, this,
            [this, &desk](const Pane* pane) { Q_EMIT desk.said(describe(*pane)); });
    connect(&layers.spectrogram, &Layer::changed, this,
            [this] { m_layers.colourNotes(m_stacked->isChecked()); });
    arrange();
}

void RecordingView::follow(const Document& document, const Tools& tools) {
    auto* sections = new Band(tr("Sections"), m_viewport, tools.sections, m_layers.sections);
    auto* beats = new Band(tr("Bars"), m_viewport, tools.beats, m_layers.beats);
    addBand(sections);
    addBand(beats);
    connect(&document, &Document::marksChanged, this, [=, this, &document] {
        const Marks& marks = document.marks();
        m_layers.setMarks(marks);
        sections->setVisible(!marks.sections.empty() || !marks.checked.empty());
        beats->setVisible(!marks.beats.times.empty());
    });
    connect(&document, &Document::notesChanged, this, [this, &document] {
        m_layers.notes.setNotes(document.notes());
        m_viewport.setTuning(document.tuning());
    });
    connect(&document, &Document::candidatesChanged, this,
            [this, &document] { m_layers.candidates.setNotes(document.candidates()); });
    connect(&document, &Document::selectionChanged, this,
            [this, &document] { m_layers.selection.setNotes(document.selection()); });
    connect(&document, &Document::curveChanged, this,
            [this, &document] { m_layers.curve.setCurve(document.curve()); });
}

View RecordingView::view() const {
    const SpectrogramLayer& spectrogram = m_layers.spectrogram;
    return {m_viewport.time(),         m_viewport.pitch(),         m_stacked->isChecked(),
            spectrogram.isVisible(),   m_layers.notes.isVisible(), spectrogram.colourMap().name.toStdString(),
            spectrogram.dynamicRange()};
}

void RecordingView::setView(const View& view) {
    m_viewport.setTime(view.time.value_or(m_viewport.time()));
    m_viewport.setPitch(view.pitch.value_or(m_viewport.pitch()));
    (view.isStacked ? m_stacked : m_overlaid)->setChecked(true);
    m_layers.spectrogram.setVisible(view.showsSpectrogram);
    m_layers.notes.setVisible(view.showsNotes);
    if (const ColourMap* map = findColourMap(QString::fromStdString(view.colours)))
        m_layers.spectrogram.setColourMap(*map);
    m_layers.spectrogram.setDynamicRange(view.dynamicRange);
}

void RecordingView::includeNotes() {
    if (const auto notes = m_layers.pitchExtent())
        m_viewport.setPitch({std::min(m_viewport.pitch().from, notes->from - pitchMargin),
                             std::max(m_viewport.pitch().to, notes->to + pitchMargin)});
}

void RecordingView::addArrangeActions(QWidget* workspace, QMenu* menu) {
    m_overlaid = makeAction(workspace, tr("Notes &Over the Spectrogram"), "overlaid", {Qt::Key_O});
    m_stacked = makeAction(workspace, tr("Notes &Under the Spectrogram"), "stacked", {Qt::Key_U});
    auto* choice = new QActionGroup(this);
    for (QAction* action : {m_overlaid, m_stacked}) {
        action->setCheckable(true);
        choice->addAction(action);
        menu->addAction(action);
        m_buttonActions << action;
    }
    (Preferences().value("stacked").toBool() ? m_stacked : m_overlaid)->setChecked(true);
    connect(m_stacked, &QAction::toggled, this, &RecordingView::arrange);
    connect(choice, &QActionGroup::triggered, this,
            [this] { Preferences().setValue("stacked", m_stacked->isChecked()); });
}

void RecordingView::addZoomActions(QWidget* workspace, QMenu* menu) {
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
    setPanes(m_layers.panes(m_stacked->isChecked()));
    m_layers.colourNotes(m_stacked->isChecked());
}

/// The selection, or else the whole recording.
void RecordingView::zoomToFit() {
    const auto selection = m_viewport.selection();
    m_viewport.setTime(selection ? selection->scaled(1.1, selection->at(0.5))
                                 : Range{0, m_viewport.duration()});
    const Range notes = m_layers.pitchExtent().value_or(Viewport::allPitches);
    m_viewport.setPitch({notes.from - pitchMargin, notes.to + pitchMargin});
}

QString RecordingView::describe(const Pane& pane) const {
    const auto point = pane.pointer();
    if (!point)
        return {};
    const Mapping mapping = pane.mapping();
    const double pitch = mapping.pitchAt(point->y());
    QStringList parts{formatTime(mapping.timeAt(point->x()), 3), formatPitch(pitch, mapping.tuning),
                      tr("%1 Hz").arg(hzFromPitch(pitch), 0, 'f', 1)};
    if (const auto level = m_layers.spectrogram.decibelsAt(mapping, *point))
        parts << tr("%1 dB").arg(qRound(*level)).replace('-', "−");
    return parts.join("  ·  ");
}

} // namespace pitchlens
