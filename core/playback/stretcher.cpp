#include "playback/stretcher.h"

#ifdef PITCHLENS_RUBBERBAND

#include <rubberband/RubberBandStretcher.h>

#include <memory>

namespace pitchlens {

BlockSource stretched(BlockSource source, int rate, double speed) {
    using Engine = RubberBand::RubberBandStretcher;
    const auto engine = std::make_shared<Engine>(
        rate, 2, Engine::OptionProcessRealTime | Engine::OptionEngineFiner | Engine::OptionChannelsTogether,
        1 / speed);
    return [engine, source = std::move(source), silence = engine->getPreferredStartPad(),
            delay = engine->getStartDelay()](StereoBlock& block) mutable {
        const std::array ears{block[0].data(), block[1].data()};
        const auto take = [&](std::size_t count) {
            while (engine->available() < blockLength) {
                const std::size_t padding = std::min<std::size_t>(silence, blockLength);
                silence -= padding;
                if (padding > 0)
                    block = {};
                else
                    source(block);
                engine->process(ears.data(), padding > 0 ? padding : blockLength, false);
            }
            return engine->retrieve(ears.data(), count);
        };
        while (delay > 0)
            delay -= take(std::min<std::size_t>(delay, blockLength));
        take(blockLength);
    };
}

#else

#include "support/error.h"

namespace pitchlens {

BlockSource stretched(BlockSource, int, double) {
    throw Error("this build has no Rubber Band, so it cannot keep the pitch of slowed sound");
}

#endif

} // namespace pitchlens
