#include "transcribe/display_panel.h"

#include "controls.h"
#include "forms.h"
#include "preferences.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>

namespace pitchlens {
namespace {

constexpr int narrowestRange = 20; // dB, at full contrast
constexpr int widestRange = 100;

QIcon swatchOf(const ColourMap& map) {
    const QImage ramp(reinterpret_cast<const uchar*>(map.colours.data()), map.colours.size(), 1,
                      QImage::Format_RGB32);
    return QPixmap::fromImage(ramp.scaled(144, 48));
}

void addSwitches(QBoxLayout* column, Layers& layers) {
    const auto add = [column](const QString& name, Layer& layer, const QString& help) {
        auto* box = new QCheckBox(name);
        box->setToolTip(help);
        box->setChecked(layer.isVisible());
        QObject::connect(box, &QCheckBox::toggled, &layer, &Layer::setVisible);
        QObject::connect(&layer, &Layer::changed, box, [box, &layer] { box->setChecked(layer.isVisible()); });
        column->addWidget(box);
        return box;
    };
    const QCheckBox* notes =
        add(QObject::tr("Notes"), layers.notes, QObject::tr("The line in a note is its exact pitch."));
    for (const Layer* layer :
         std::initializer_list<Layer*>{&layers.comparison, &layers.selection, &layers.candidates})
        QObject::connect(notes, &QCheckBox::toggled, layer, &Layer::setVisible);
    add(QObject::tr("Spectrogram"), layers.spectrogram,
        QObject::tr("The strength of each pitch in the sound."));
    add(QObject::tr("Model's activations"), layers.activations,
        QObject::tr("What the model heard, before any threshold:\ngreen where a key sounds, orange where a "
                    "note starts."));
}

} // namespace

QWidget* makeDisplayPanel(Layers& layers) {
    auto* panel = new QWidget;
    QBoxLayout* column = panelColumn(panel);
    column->addLayout(heading(QObject::tr("Layers")));
    addSwitches(column, layers);

    SpectrogramLayer& spectrogram = layers.spectrogram;
    QComboBox* maps = comboBox(QObject::tr("Colours"));
    maps->setIconSize({36, 12});
    for (const ColourMap& map : colourMaps())
        maps->addItem(swatchOf(map), map.name);
    QObject::connect(maps, &QComboBox::activated, &spectrogram, [&spectrogram](int index) {
        spectrogram.setColourMap(colourMaps()[index]);
        Preferences().setValue("colourMap", colourMaps()[index].name);
    });

    // Its values are negated ranges, so that right is more contrast.
    auto* contrast = new NamedSlider(QObject::tr("Contrast"), -widestRange, -narrowestRange,
                                     [](int value) { return QObject::tr("top %1 dB").arg(-value); });
    contrast->setToolTip(QObject::tr("How far below the loudest sound the colours reach."));
    QObject::connect(contrast, &NamedSlider::moved, &spectrogram,
                     [&spectrogram](int value) { spectrogram.setDynamicRange(-value); });
    QObject::connect(&spectrogram, &Layer::changed, panel, [=, &spectrogram] {
        maps->setCurrentText(spectrogram.colourMap().name);
        contrast->setValue(-qRound(spectrogram.dynamicRange()));
    });
    const ColourMap* preferred = findColourMap(Preferences().value("colourMap").toString());
    spectrogram.setColourMap(preferred ? *preferred : colourMaps().front());
    column->addLayout(heading(QObject::tr("Spectrogram")));
    column->addLayout(labelled(maps));
    column->addWidget(contrast);
    return panel;
}

} // namespace pitchlens
