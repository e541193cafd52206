#include "synthesis/recording.h"

#include "synthesis/instruments/percussion.h"
#include "synthesis/signal.h"

namespace pitchlens::synthesis {

namespace {

double norm(const std::vector<float>& response) {
    return rms(response) * std::sqrt(response.size());
}

void colourAsMicrophone(std::vector<float>& response, int rate, Random& random) {
    for (int peak = 0; peak < 3; ++peak) {
        const double hz = random.logUniform(80, 6000);
        const double q = random.logUniform(0.5, 3);
        Filter::peak(hz / rate, q, random.normal(0, 3.5)).apply(response);
    }
    const double low = random.chance(0.12) ? random.uniform(100, 280) : random.logUniform(15, 80);
    Filter::highPass(low / rate).apply(response);
    if (random.chance(0.2)) {
        const double high = random.logUniform(2500, 7000);
        for (const double q : {0.54, 1.31})
            Filter::lowPass(high / rate, q).apply(response);
    }
}

/// Hiss, a pinkish middle and rumble in random shares, with an RMS of 1.
std::vector<float> roomTone(const Stage& stage, Random& random) {
    std::vector<float> noise = stage.silence();
    Filter rumble = Filter::noiseBand(random.logUniform(25, 120) / stage.rate, 1);
    Filter middle = Filter::noiseBand(random.logUniform(100, 1500) / stage.rate, 0.4);
    const float rumbleShare = random.logUniform(0.1, 4);
    const float hissShare = random.logUniform(0.03, 1.5);
    for (float& sample : noise) {
        const float white = whiteNoise(random);
        sample = rumbleShare * rumble(white) + middle(white) + hissShare * white;
    }
    scale(noise, 1 / rms(noise));
    return noise;
}

/// Mains hum or a fan: steady tones, far under the music.
void addHum(std::vector<float>& samples, int rate, Random& random) {
    const double hz = random.chance(0.7) ? 50 + 10 * random.integer(0, 1) : random.uniform(70, 240);
    const double level = gainFromDecibels(random.uniform(-60, -38));
    for (int harmonic = 1; harmonic <= 6; ++harmonic)
        addMode(samples, rate, {harmonic * hz, level * random.logUniform(0.1, 1), 1e4}, 1e-5);
}

/// The ticks of a worn record.
void addCrackle(std::vector<float>& samples, Random& random) {
    const double level = gainFromDecibels(random.uniform(-15, 6));
    for (int ticks = samples.size() / random.logUniform(100, 4000); ticks > 0; --ticks) {
        const double size = level * random.logUniform(0.03, 1);
        samples[random.integer(0, std::ssize(samples) - 1)] += size * whiteNoise(random);
    }
}

/// Turns levels above 0.5 down as a compressor does, and those under `gate` as a noise suppressor does.
void rideLevel(std::vector<float>& samples, int rate, double squeeze, double gate, Random& random) {
    constexpr std::size_t block = 64;
    const double attack = 1 - std::exp(-1.0 * block / (random.logUniform(0.003, 0.03) * rate));
    const double release = 1 - std::exp(-1.0 * block / (random.logUniform(0.06, 0.4) * rate));
    double level = 0;
    float gain = 1;
    for (std::size_t start = 0; start < samples.size(); start += block) {
        const auto piece = std::span(samples).subspan(start, std::min(block, samples.size() - start));
        const double now = rms(piece);
        level += (now > level ? attack : release) * (now - level);
        const double wanted =
            std::pow(std::max(2 * level, 1.0), -squeeze) * std::clamp(level / gate, 0.1, 1.0);
        const float slope = (wanted - gain) / block;
        for (float& sample : piece)
            sample *= gain += slope;
    }
}

} // namespace

std::vector<float> roomResponse(const Room& room, int rate, Random& random) {
    std::vector<float> response(static_cast<std::size_t>((std::min(room.decay, 1.9) + 0.1) * rate));
    const double gap = random.uniform(0.002, 0.008 + 0.012 * room.decay);
    const double constant = room.decay / 6.9;
    const double rise = random.uniform(0.002, 0.03);
    addBurst(response, rate,
             {gap, random.uniform(0.1, 0.3), 150, 0.6, rise, constant * random.uniform(0.9, 1.3)}, random);
    addBurst(response, rate, {gap, 0.6, 800, 0.5, rise, constant}, random);
    addBurst(response, rate,
             {gap, random.uniform(0.4, 1.2), 3500, 0.6, rise, constant * random.uniform(0.4, 0.8)}, random);

    const double reflection = norm(response) * random.uniform(0.1, 0.4);
    for (int wall = 0; wall < 10; ++wall) {
        const double delay = random.uniform(0.001, 0.015 + 0.02 * std::min(room.decay, 1.5));
        response[static_cast<std::size_t>(delay * rate)] += reflection * random.uniform(-0.6, 1);
    }
    scale(response, gainFromDecibels(-room.direct) / norm(response));
    response[0] = 1;
    return response;
}

void recolour(std::vector<float>& samples, int rate, Random& random) {
    std::vector<float> response(rate / 20);
    addBurst(response, rate,
             {0, 1, random.logUniform(400, 2000), 0.3, 0.0003, random.logUniform(0.001, 0.006)}, random);
    scale(response, random.uniform(0, 0.55) / norm(response));
    response[0] += 1;
    convolve(samples, response);
}

void record(std::vector<float>& samples, const Stage& stage, double distance, Random& random) {
    const Room room = random.chance(distance) ? Room{random.logUniform(0.4, 2.4), random.uniform(-4, 7)}
                      : random.chance(0.8)    ? Room{random.logUniform(0.12, 0.9), random.uniform(3, 20)}
                                              : Room{0.1, 40};
    std::vector<float> response = roomResponse(room, stage.rate, random);
    colourAsMicrophone(response, stage.rate, random);
    convolve(samples, response);
    if (const double level = activeLevel(samples); level > 0)
        scale(samples, 1 / level);

    const double noise =
        gainFromDecibels(random.chance(0.22) ? random.uniform(-32, -18) : random.uniform(-65, -32));
    if (random.chance(0.92))
        addScaled(samples, roomTone(stage, random), noise);
    if (random.chance(0.25))
        addScaled(samples, makeClatter(stage, 2, random).samples, gainFromDecibels(random.uniform(-28, -6)));
    if (rms(samples) > 0.2 && random.chance(0.12))
        addHum(samples, stage.rate, random);
    if (random.chance(0.04))
        addCrackle(samples, random);
    if (random.chance(0.3)) {
        const double gate = random.chance(0.3) ? std::min(3 * noise, 0.05) : 1e-9;
        rideLevel(samples, stage.rate, random.uniform(0.2, 0.7), gate, random);
    }
    if (random.chance(0.08)) {
        normalise(samples, random.uniform(-4, 5));
        for (float& sample : samples)
            sample /= std::sqrt(1 + sample * sample);
    }
    normalise(samples, random.uniform(-14, -0.5));
}

void normalise(std::vector<float>& samples, double decibels) {
    float peak = 0;
    for (const float sample : samples)
        peak = std::max(peak, std::abs(sample));
    scale(samples, peak > 1e-9 ? gainFromDecibels(decibels) / peak : 0);
}

} // namespace pitchlens::synthesis
