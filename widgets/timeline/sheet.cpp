#include "timeline/sheet.h"

#include "path_text.h"
#include "timeline/axes.h"
#include "timeline/layers.h"

#include "support/error.h"
#include "support/files.h"

#include <QPainter>
#include <QScopeGuard>

namespace pitchlens {
namespace {

// In units of the page, which are the size of a usual screen's pixels.
constexpr double unitsPerInch = 96;
constexpr double keyboardWidth = 44;
constexpr double scaleWidth = 52;
constexpr double rulerHeight = 24;
constexpr double bandHeight = 18;
constexpr double paneGap = 8;

void fill(Layers& layers, const Sheet& sheet) {
    const Project& project = sheet.project;
    const View& view = project.view;
    const ColourMap* map = findColourMap(QString::fromStdString(view.colours));
    if (!map && !view.colours.empty())
        throw Error("there is no colour map \"" + view.colours +
                    "\"; choose Ember, Lagoon, Charcoal or Paper");
    layers.spectrogram.setColourMap(map ? *map : colourMaps().front());
    layers.spectrogram.setDynamicRange(view.dynamicRange);
    layers.spectrogram.setRecording(project.audio, project.channel, project.duration);
    layers.spectrogram.setVisible(view.showsSpectrogram);
    layers.activations.setVisible(sheet.activations != nullptr);
    if (sheet.activations)
        layers.activations.setStore(sheet.activations, project.duration);
    layers.notes.setNotes(std::make_shared<Notes>(project.notes()));
    layers.comparison.setComparison(sheet.comparison);
    for (Layer* layer : std::initializer_list<Layer*>{&layers.notes, &layers.comparison})
        layer->setVisible(view.showsNotes);
    layers.curve.setCurve(std::make_shared<F0Track>(project.curve()));
    Marks marks = project.corrections.marks;
    marks.checked.clear();
    layers.setMarks(marks);
}

Range pitchesOf(const Layers& layers, const Mapping& place) {
    constexpr double margin = 2;
    std::optional<Range> notes;
    for (const Note* note : layers.notes.notesIn({.time = place.time, .pitch = {0, 128}}))
        notes = joined({notes, Range{note->pitch, note->pitch}});
    const Range extent = notes.value_or(layers.pitchExtent().value_or(Range{40, 88}));
    return {place.laneOf(place.keyAt(extent.from)).from - margin,
            place.laneOf(place.keyAt(extent.to)).to + margin};
}

/// Through an image of just the pane, as an SVG cannot clip.
void paintPicture(QPainter& painter, TiledLayer& layer, const Mapping& place, const Job& job) {
    QImage image((place.area.size() * place.pageDetail).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    Mapping inner = place;
    inner.area = image.rect();
    layer.complete(inner, job);
    QPainter innerPainter(&image);
    layer.paint(innerPainter, inner, Theme::light());
    innerPainter.end();
    painter.drawImage(place.area, image);
}

void paintColourScale(QPainter& painter, const QRectF& pane, const SpectrogramLayer& spectrogram) {
    constexpr int step = 10; // dB
    const ColourTable& colours = spectrogram.colourMap().colours;
    const QRectF bar(pane.right() + 6, pane.top() + 6, 7, std::min(pane.height() - 12, 140.0));
    painter.drawImage(
        bar, QImage(reinterpret_cast<const uchar*>(colours.data()), 1, colours.size(), QImage::Format_RGB32)
                 .mirrored());
    painter.setPen(Theme::light().muted);
    const double unitsPerDecibel = bar.height() / spectrogram.dynamicRange();
    for (int decibels = 0; decibels <= spectrogram.dynamicRange();
         decibels += step * std::max(1, qCeil(14 / (step * unitsPerDecibel))))
        painter.drawText(QPointF(bar.right() + 3, bar.top() + decibels * unitsPerDecibel + 4),
                         decibels == 0 ? "0 dB" : QString("−%1").arg(decibels));
}

void paintSheet(QPainter& painter, const Sheet& sheet, const Job& job) {
    const Project& project = sheet.project;
    const Theme& theme = Theme::light();
    const QRectF page = painter.window();
    const bool showsPicture = project.view.showsSpectrogram;
    const bool isStacked = project.view.isStacked || !showsPicture;
    Layers layers;
    fill(layers, sheet);
    layers.colourNotes(isStacked);
    auto panes = layers.panes(isStacked);
    if (!showsPicture) {
        panes.erase(panes.begin());
        panes.front().push_back(&layers.curve);
    }

    Mapping place{.area = QRectF(keyboardWidth, 0,
                                 page.width() - keyboardWidth - (showsPicture ? scaleWidth : 1), rulerHeight),
                  .time = project.view.time.value_or(Range{0, std::max(project.duration, 0.1)}),
                  .tuning = project.tuning(),
                  .pageDetail = sheet.size.dpi / unitsPerInch};
    place.pitch = project.view.pitch.value_or(pitchesOf(layers, place));
    painter.fillRect(page, Qt::white);
    useAxisFont(painter);
    paintTimeRuler(painter, QRectF(0, 0, place.area.right(), rulerHeight), place, theme);
    const auto advance = [&](double gap, double height) {
        place.area = {place.area.left(), place.area.bottom() + gap, place.area.width(), height};
    };
    const Marks& marks = project.corrections.marks;
    for (const auto& [band, isShown] : {std::pair<Layer*, bool>{&layers.sections, !marks.sections.empty()},
                                        {&layers.beats, !marks.beats.times.empty()}}) {
        if (isShown) {
            advance(0, bandHeight);
            band->paint(painter, place, theme);
        }
    }

    const double height = (page.bottom() - 1 - place.area.bottom() + paneGap) / panes.size() - paneGap;
    for (const std::vector<Layer*>& pane : panes) {
        advance(&pane == panes.data() ? 0 : paneGap, height);
        for (Layer* layer : pane) {
            painter.save();
            const QScopeGuard restore([&] { painter.restore(); });
            if (auto* tiled = qobject_cast<TiledLayer*>(layer); tiled && layer->isVisible())
                paintPicture(painter, *tiled, place, job);
            else if (layer->isVisible())
                layer->paint(painter, place, theme);
        }
        paintKeyboard(painter, QRectF(1, place.area.top(), keyboardWidth - 1, height), place, theme);
        painter.setPen(QPen(theme.muted, 0.6));
        painter.drawRect(place.area.adjusted(1 - keyboardWidth, 0, 0, 0));
        if (pane.front() == &layers.spectrogram)
            paintColourScale(painter, place.area, layers.spectrogram);
    }
}

} // namespace

void saveSheet(const std::filesystem::path& file, PictureFormat format, const Sheet& sheet, const Job& job) {
    const QSizeF inches = QSizeF(sheet.size.width, sheet.size.height) / 25.4;
    const QString title = pathText(sheet.project.audio.stem());
    const QByteArray bytes = drawPicture(format, inches, sheet.size.dpi, title, [&](QPaintDevice& device) {
        QPainter painter(&device);
        painter.setWindow(QRect({}, (inches * unitsPerInch).toSize()));
        painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
        paintSheet(painter, sheet, job);
    });
    writeFile(file, {bytes.data(), static_cast<std::size_t>(bytes.size())});
}

} // namespace pitchlens
