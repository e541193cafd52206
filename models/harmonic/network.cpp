#include "harmonic/network.h"

#include "harmonic/features.h"

namespace pitchlens::harmonic {
namespace {

constexpr int semitonesPerBand = 9;
constexpr int contextChannels = 64;
constexpr double rareEventLogit = -4;

// Semitones from a note to its harmonics. The blocks take turns with the 5th, 6th and 7th.
constexpr int secondHarmonic = 12;
constexpr int thirdHarmonic = 19;
constexpr std::array higherHarmonics = {28, 31, 28, 34};

struct BlockShape {
    std::int64_t width = 0;
    std::int64_t inner = 0;
    std::int64_t dilation = 1; ///< in time; the block's last layer has twice this
    int index = 0;
    bool seesWholeSpectrum = false;
};

} // namespace

/// A residual step: a look around, a look along the harmonic series both ways, and a look further in time.
class Block : public torch::nn::Module {
public:
    explicit Block(const BlockShape& shape) {
        const auto [width, inner, dilation, index, seesWholeSpectrum] = shape;
        const auto add = [this](const std::string& name, const LayerShape& layer) {
            return register_module(name, std::make_shared<Layer>(layer));
        };
        const auto interval = [inner = inner](int taps, int distance, bool hasBias) {
            return LayerShape{inner, inner, {1, taps}, {1, distance}, 1, 0.6, hasBias};
        };
        m_local = add("local", {width, inner, {3, 3}, {dilation, 1}, 1, 0.7});
        m_octaves = add("octaves", interval(5, secondHarmonic, true));
        m_twelfths = add("twelfths", interval(3, thirdHarmonic, false));
        m_higher = add("higher", interval(3, higherHarmonics[index % higherHarmonics.size()], false));
        m_output = add("output", {inner, width, {3, 1}, {2 * dilation, 1}, 1, 0.2});
        if (seesWholeSpectrum) {
            m_gather = add("gather", {inner * semitones / semitonesPerBand, contextChannels});
            m_spread = add("spread", {contextChannels, inner, {3, 1}, {1, 1}, 1, 0.3, false});
        }
    }

    torch::Tensor forward(const torch::Tensor& input) const {
        const torch::Tensor local = m_local->rectified(input);
        torch::Tensor mixed = m_octaves->linear(local);
        if (m_gather)
            mixed += context(local);
        return m_output->linear(m_higher->rectified(local, m_twelfths->linear(local, mixed)), input);
    }

    int reach() const { return m_local->reach() + (m_spread ? m_spread->reach() : 0) + m_output->reach(); }

private:
    /// What the whole spectrum says of each frame: an attack, a consonant, the kind of sound.
    torch::Tensor context(const torch::Tensor& local) const {
        const torch::Tensor bands = torch::avg_pool2d(local, {1, semitonesPerBand});
        const torch::Tensor column =
            bands.permute({0, 2, 3, 1}).flatten(2).unsqueeze(2).permute({0, 3, 1, 2});
        return m_spread->linear(m_gather->rectified(column));
    }

    std::shared_ptr<Layer> m_local, m_octaves, m_twelfths, m_higher, m_output, m_gather, m_spread;
};

std::vector<Setting> networkSettings(int width) {
    return {
        Setting::integer("width", width, 4, 256, "Channels at the frame rate; twice as many at half the rate")
            .shaping(),
        Setting::integer("blocks", 4, 1, 12, "Blocks at half the frame rate").shaping()};
}

Outputs outputsOf(const torch::Tensor& maps) {
    const auto heads = maps.unbind(1);
    return {heads[0], heads[1], heads[2], heads[3]};
}

Network::Network(const Settings& settings, Heads heads) {
    const std::int64_t width = settings.integer("width");
    const auto addLayer = [this](const std::string& name, const LayerShape& shape) {
        return register_module(name, std::make_shared<Layer>(shape));
    };
    int index = 0;
    const auto addBlock = [&](std::int64_t outer, std::int64_t dilation, bool seesWholeSpectrum) {
        const BlockShape shape{outer, width, dilation, index++, seesWholeSpectrum};
        return register_module("block" + std::to_string(shape.index), std::make_shared<Block>(shape));
    };

    m_stem = addLayer("stem", {inputChannels, width, {5, 3}});
    m_opening = addBlock(width, 1, false);
    m_down = addLayer("down", {width, 2 * width, {4, 1}, {1, 1}, 2, 0.7});
    for (int block = 0; block < settings.integer("blocks"); ++block)
        m_middle.push_back(addBlock(2 * width, 1 << block % 3, true));
    m_up = addLayer("up", {2 * width, 2 * width, {1, 1}, {1, 1}, 1, 0.5});
    m_closing = addBlock(width, 1, false);
    m_head = addLayer("head", {width, heads.count, {3, 1}, {1, 1}, 1, 0.05});
    m_head->bias().detach().narrow(0, 0, heads.rare).fill_(rareEventLogit);
}

torch::Tensor Network::hidden(const torch::Tensor& input) const {
    const torch::Tensor fine = m_opening->forward(m_stem->rectified(input.permute({0, 3, 1, 2})));
    torch::Tensor coarse = m_down->linear(fine);
    for (const auto& block : m_middle)
        coarse = block->forward(coarse);

    // Each half-rate frame's channels become two frames.
    const torch::Tensor pairs = m_up->linear(coarse).permute({0, 2, 3, 1}).unflatten(3, {2, -1});
    const torch::Tensor joined = pairs.transpose(2, 3).flatten(1, 2).permute({0, 3, 1, 2}) + fine;
    return m_closing->forward(joined).relu_();
}

torch::Tensor Network::forward(const torch::Tensor& input) const {
    const torch::Tensor heads = m_head->linear(hidden(input));
    return heads.narrow(3, 0, keyCount).to(torch::kFloat, false, true, torch::MemoryFormat::Contiguous);
}

void Network::freeze() {
    for (const auto& module : modules(/*include_self=*/false))
        if (Layer* layer = module->as<Layer>())
            layer->freeze();
}

int Network::reach() const {
    int frames =
        m_stem->reach() + m_opening->reach() + m_down->reach() + m_closing->reach() + m_head->reach();
    for (const auto& block : m_middle)
        frames += 2 * block->reach();
    return (frames + 1) / 2 * 2;
}

} // namespace pitchlens::harmonic
