#include "synthesis/instruments/percussion.h"

#include "synthesis/signal.h"

#include <array>

namespace pitchlens::synthesis {

namespace {

struct Drum {
    int key; ///< General MIDI
    double level;
    double skinHz; ///< 0 for a cymbal or shaker
    double noiseHz;
    double decay; ///< seconds
};

constexpr Drum kick{36, 1, 55, 150, 0.06};
constexpr std::array<Drum, 4> snares{{{38, 0.8, 190, 2500, 0.05},
                                      {40, 0.8, 220, 3000, 0.04},
                                      {37, 0.5, 450, 2000, 0.012},
                                      {39, 0.6, 0, 1400, 0.03}}};
constexpr std::array<Drum, 5> cymbals{{{42, 0.25, 0, 7000, 0.02},
                                       {46, 0.22, 0, 6500, 0.12},
                                       {51, 0.2, 0, 5000, 0.3},
                                       {54, 0.25, 0, 6000, 0.05},
                                       {70, 0.2, 0, 5500, 0.025}}};
constexpr std::array<Drum, 6> toms{{{41, 0.8, 80, 300, 0.12},
                                    {45, 0.8, 110, 400, 0.1},
                                    {48, 0.8, 150, 500, 0.09},
                                    {61, 0.5, 330, 1200, 0.03},
                                    {63, 0.5, 260, 900, 0.05},
                                    {64, 0.5, 190, 700, 0.06}}};
constexpr Drum crash{49, 0.45, 0, 4500, 0.45};

void addModelledDrum(std::span<float> samples, int rate, const Drum& drum, double time, double level,
                     double tension, Random& random) {
    const double noise = drum.skinHz == 0 || drum.noiseHz > 1500 ? 1 : 0.4;
    addBurst(samples, rate, {time, level * noise, drum.noiseHz * tension, 0.6, 0.001, drum.decay}, random);
    for (const double ratio : {1.0, 1.59, 2.14, 2.65}) // the modes of a round skin
        addMode(samplesFrom(samples, rate, time), rate,
                {drum.skinHz * tension * ratio, 1.5 * level / (ratio * ratio), drum.decay / ratio});
}

} // namespace

Part playDrums(const Harmony& harmony, const SampleLibrary& library, const Stage& stage, Random& random) {
    const std::vector<Preset> kits = library.drumKits();
    const Preset* kit = kits.empty() || random.chance(0.15) ? nullptr : &random.pick(kits);
    const double tension = random.uniform(-3, 3); // semitones
    Part part{stage.silence()};
    const auto hit = [&](const Drum& drum, double beat, double force) {
        const double time = harmony.time(beat) + random.uniform(0, 0.012);
        const double level = drum.level * force * random.uniform(0.7, 1.1);
        Note stroke{time, time + 1.5, drum.key + tension};
        if (const Tone* tone = kit ? library.drum(*kit, drum.key) : nullptr)
            playTone(part.samples, stage.rate, *tone, {.gain = level}, stroke);
        else
            addModelledDrum(part.samples, stage.rate, drum, time, level, std::exp2(tension / 12), random);
    };
    const Drum& snare = random.pick(snares);
    const Drum& cymbal = random.pick(cymbals);
    const int cymbalStep = random.pick(std::array{1, 2, 2, 4});
    const double busyness = random.uniform(0, 0.25);
    const double hands = random.chance(0.25) ? 0.3 : 0;
    for (int slot = 0; slot < 4 * harmony.beatCount(); ++slot) {
        const double beat = slot / 4.0;
        if (slot % 8 == 0 || random.chance(busyness))
            hit(kick, beat, 1);
        if (slot % 8 == 4 || random.chance(busyness / 2))
            hit(snare, beat, slot % 8 == 4 ? 1 : 0.4);
        if (slot % cymbalStep == 0)
            hit(cymbal, beat, slot % 4 == 0 ? 1 : 0.7);
        if (random.chance(slot % 32 >= 28 ? 0.5 : hands))
            hit(random.pick(toms), beat, 1);
        if (slot % 32 == 0 && random.chance(0.4))
            hit(crash, beat, 1);
    }
    return part;
}

Part applaud(const Stage& stage, Random& random) {
    Part part{stage.silence()};
    for (int people = random.logUniform(1, 60); people > 0; --people) {
        const double period = random.uniform(0.2, 0.4);
        Burst clap{random.uniform(0, 2),
                   random.logUniform(0.2, 1),
                   random.logUniform(700, 2800),
                   random.uniform(1, 4),
                   0.0005,
                   0.005};
        for (; clap.time < stage.seconds; clap.time += period * random.uniform(0.9, 1.1))
            addBurst(part.samples, stage.rate, clap, random);
    }
    return part;
}

Part makeClatter(const Stage& stage, double spacing, Random& random) {
    Part part{stage.silence()};
    for (double time = 0; (time += random.uniform(0, 2 * spacing)) < stage.seconds;) {
        const double attack = random.chance(0.6) ? 0.001 : random.logUniform(0.01, 0.4);
        addBurst(part.samples, stage.rate,
                 {time, random.logUniform(0.1, 1), random.logUniform(40, 6000), random.logUniform(0.5, 4),
                  attack, random.logUniform(0.003, 0.1)},
                 random);
    }
    return part;
}

} // namespace pitchlens::synthesis
