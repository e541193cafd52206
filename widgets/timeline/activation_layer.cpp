#include "timeline/activation_layer.h"

#include <QPainter>

namespace pitchlens {
namespace {

// A tile's byte holds the onset probability in its upper four bits, and the sounding one in its lower.

std::vector<std::uint8_t> strongest(const ActivationStore& store, ColumnRun columns, const Job& job) {
    const bool complete = store.isComplete();
    std::vector<std::uint8_t> values;
    for (int column = 0; column < columns.count; ++column) {
        job.throwIfStopped();
        const auto frames = store.read(columns.firstFrame + column * columns.framesEach, columns.framesEach);
        if (!complete && std::ssize(frames) < columns.framesEach)
            break;
        ActivationFrame most;
        for (const ActivationFrame& frame : frames) {
            for (int key = 0; key < keyCount; ++key) {
                most[key].onset = std::max(most[key].onset, frame[key].onset);
                most[key].sounding = std::max(most[key].sounding, frame[key].sounding);
            }
        }
        for (const Activation& key : most)
            values.push_back((key.onset & 0xf0) | key.sounding >> 4);
    }
    return values;
}

ColourTable activationColours() {
    const auto opacity = [](int sixteenths) { return std::clamp((sixteenths - 2) / 7.0, 0.0, 1.0); };
    ColourTable colours;
    for (int value = 0; value < std::ssize(colours); ++value) {
        const double orange = opacity(value >> 4);
        const double green = opacity(value & 0x0f) * (1 - orange);
        colours[value] = qRgba(255 * orange, 150 * orange + 175 * green, 20 * orange + 130 * green,
                               255 * (orange + green));
    }
    return colours;
}

} // namespace

void ActivationLayer::setStore(const std::shared_ptr<const ActivationStore>& store, double duration) {
    setSource(
        {.grid = store->model().grid(),
         .duration = duration,
         .rows = keyCount,
         .lowestPitch = lowestKey,
         .compute = [store](ColumnRun columns, const Job& job) { return strongest(*store, columns, job); }});
}

void ActivationLayer::refresh() {
    if (tiles())
        tiles()->refresh();
    if (isVisible())
        Q_EMIT changed();
}

void ActivationLayer::paint(QPainter& painter, const Mapping& mapping, const Theme& theme) {
    painter.fillRect(mapping.area, withAlpha(theme.canvas, 0.6)); // so that they stand out from a spectrogram
    static const ColourTable colours = activationColours();
    paintTiles(painter, mapping, colours);
}

} // namespace pitchlens
