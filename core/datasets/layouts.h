#pragma once

#include "datasets/layout_folder.h"

// Each of these adds the tracks of one layout. A new one also needs its line in dataset.cpp.

namespace pitchlens {

// plain_folder.cpp
void readPlainFolder(LayoutFolder& folder);
void readGtzan(LayoutFolder& folder);

// solo_layouts.cpp
void readGuitarSet(LayoutFolder& folder);
void readMaestro(LayoutFolder& folder);
void readMaps(LayoutFolder& folder);
void readMdbStemSynth(LayoutFolder& folder);
void readMir1k(LayoutFolder& folder);
void readVocadito(LayoutFolder& folder);

// ensemble_layouts.cpp
void readMusicNet(LayoutFolder& folder);
void readSlakh(LayoutFolder& folder);
void readUrmp(LayoutFolder& folder);

} // namespace pitchlens
