#include "synthesis/instruments/catalogue.h"

namespace pitchlens::synthesis {

using enum Action;

std::span<const Instrument> otherKeyboards() {
    static constexpr Instrument all[] = {
        {2, Hammered, {28, 100}},    // electric grand
        {4, Hammered, {29, 96}, 3},  // tine piano
        {5, Hammered, {29, 96}, 2},  // FM piano
        {6, Plucked, {29, 89}, 3},   // harpsichord
        {7, Plucked, {36, 84}},      // clavinet
        {8, Mallet, {60, 105}},      // celesta
        {10, Mallet, {60, 100}},     // music box
        {11, Mallet, {53, 89}, 2},   // vibraphone
        {12, Mallet, {45, 96}, 2},   // marimba
        {13, Mallet, {65, 105}},     // xylophone
        {16, Organ, {36, 91}},       // drawbar organ
        {19, Organ, {31, 91}, 2},    // church organ
        {20, Organ, {36, 89}},       // reed organ
        {21, Organ, {41, 89}, 2},    // accordion
        {46, Plucked, {28, 100}, 2}, // harp
        {80, Organ, {36, 96}},       // square lead
        {81, Organ, {36, 96}},       // sawtooth lead
        {90, Organ, {36, 91}},       // polysynth
    };
    return all;
}

std::span<const Instrument> guitars() {
    static constexpr Instrument all[] = {
        {24, Plucked, {38, 84}, 4},   // nylon strings
        {25, Plucked, {38, 84}, 6},   // steel strings
        {26, Plucked, {38, 86}, 2},   // jazz
        {27, Plucked, {38, 86}, 2},   // clean electric
        {29, Plucked, {38, 86}, 0.6}, // overdriven
    };
    return all;
}

std::span<const Instrument> otherPluckedStrings() {
    static constexpr Instrument all[] = {
        {15, Plucked, {48, 86}},    // dulcimer
        {28, Plucked, {40, 76}},    // muted guitar
        {30, Plucked, {40, 86}},    // distorted guitar
        {45, Plucked, {36, 86}, 2}, // pizzicato
        {46, Plucked, {36, 96}},    // harp
        {105, Plucked, {48, 84}},   // banjo
        {106, Plucked, {48, 79}},   // shamisen
        {107, Plucked, {50, 86}},   // koto
        {108, Mallet, {55, 86}},    // kalimba
    };
    return all;
}

std::span<const Instrument> basses() {
    static constexpr Instrument all[] = {
        {32, Plucked, {28, 55}, 3}, // upright
        {33, Plucked, {26, 55}, 3}, // fingered
        {34, Plucked, {28, 55}},    // picked
        {35, Plucked, {28, 55}},    // fretless
        {36, Plucked, {28, 55}},    // slapped
        {38, Plucked, {24, 55}},    // synthesiser
    };
    return all;
}

std::span<const Instrument> melodyInstruments() {
    static constexpr Instrument all[] = {
        {22, Reed, {55, 91}, 0.5},   // harmonica
        {40, Bowed, {55, 98}, 5},    // violin
        {41, Bowed, {48, 84}, 2},    // viola
        {42, Bowed, {36, 77}, 3},    // cello
        {43, Bowed, {28, 60}},       // double bass
        {56, Brass, {54, 84}, 2},    // trumpet
        {57, Brass, {40, 72}, 1.5},  // trombone
        {58, Brass, {28, 58}, 0.7},  // tuba
        {59, Brass, {55, 82}, 0.4},  // muted trumpet
        {60, Brass, {41, 77}, 1.5},  // horn
        {64, Reed, {56, 87}},        // soprano saxophone
        {65, Reed, {49, 80}, 2},     // alto saxophone
        {66, Reed, {44, 75}, 2},     // tenor saxophone
        {67, Reed, {36, 68}},        // baritone saxophone
        {68, Reed, {58, 89}, 1.5},   // oboe
        {69, Reed, {52, 81}, 0.7},   // cor anglais
        {70, Reed, {34, 72}, 3},     // bassoon
        {71, Clarinet, {50, 91}, 3}, // clarinet
        {72, Flute, {74, 105}, 0.5}, // piccolo
        {73, Flute, {60, 96}, 2},    // flute
        {74, Flute, {60, 93}, 0.5},  // recorder
        {75, Flute, {57, 89}, 0.3},  // pan flute
        {78, Flute, {72, 98}, 0.3},  // whistling
    };
    return all;
}

std::span<const Instrument> pads() {
    static constexpr Instrument all[] = {
        {48, Bowed, {31, 93}, 4}, // strings
        {49, Bowed, {31, 93}},    // slow strings
        {50, Bowed, {36, 91}},    // synthesised strings
        {52, Sung, {41, 81}, 2},  // choir on "ah"
        {53, Sung, {41, 81}},     // choir on "oo"
        {61, Brass, {36, 84}},    // brass section
        {89, Organ, {36, 88}},    // warm pad
    };
    return all;
}

} // namespace pitchlens::synthesis
