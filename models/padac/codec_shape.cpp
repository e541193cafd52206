#include "padac/codec_shape.h"

#include "support/error.h"

#include <numeric>
#include <regex>

namespace pitchlens::padac {

std::vector<Setting> encoderSettings() {
    return {
        Setting::integer("sample_rate", 44100, 8000, 48000, "In Hz").shaping(),
        Setting::text("strides", "2,4,8,8", "Of the encoder's stages; their product is the hop").shaping(),
        Setting::integer("encoder_width", 64, 1, 128, "Channels of its first stage; each stage doubles them")
            .shaping(),
        Setting::integer("latent", 1024, 1, 4096, "Values in a frame's embedding").shaping(),
        Setting::integer("codebooks", 9, 1, 64, "Stages of the quantiser").shaping(),
        Setting::integer("codebook_size", 1024, 2, 16384, "Codes in each").shaping(),
        Setting::integer("code_width", 8, 1, 256, "Values in a code").shaping()};
}

CodecShape::CodecShape(const Settings& settings)
    : grid{static_cast<int>(settings.integer("sample_rate")), 1},
      width(settings.integer("encoder_width")),
      latent(settings.integer("latent")),
      codebooks(settings.integer("codebooks")),
      codebookSize(settings.integer("codebook_size")),
      codeWidth(settings.integer("code_width")) {
    const std::string text = settings.text("strides");
    if (!std::regex_match(text, std::regex("[2-8](, ?[2-8]){0,4}")))
        throw Error("strides must be up to five numbers from 2 to 8, such as 2,4,8,8");
    for (const char digit : text)
        if (digit > '0')
            grid.hop *= static_cast<int>(strides.emplace_back(digit - '0'));
}

int CodecShape::reach() const {
    const int unitsReach = unitTaps / 2 * std::accumulate(unitDilations.begin(), unitDilations.end(), 0);
    std::int64_t samples = unitTaps / 2 + grid.hop; // the first and the last convolution
    std::int64_t step = 1;
    for (const std::int64_t stride : strides) {
        samples += (unitsReach + (stride + 1) / 2) * step;
        step *= stride;
    }
    return static_cast<int>(samples);
}

} // namespace pitchlens::padac
