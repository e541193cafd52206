#include "inference/pitch_tracking.h"

#include "inference/chunked_runner.h"

namespace pitchlens {

PitchTracking::PitchTracking(const std::filesystem::path& audio, const F0Model& model, Channel channel)
    : m_pass(model.passFor(openAudio(audio)->info().rate)),
      m_audio(audio, m_pass.grid.rate, channel, m_pass.dcOffset) {}

double PitchTracking::run(const std::function<void(std::span<const F0Frame>)>& sink, const Job& job) {
    const double length = runChunked(m_audio, m_pass, sink, job);
    if (const auto warning = m_audio.warning())
        job.warn(*warning);
    return length / grid().rate;
}

double PitchTracking::decode(const F0Options& options, const F0Sink& sink, const Job& job) {
    F0Decoder decoder(grid(), options, sink);
    const double seconds = run([&](auto frames) { decoder.append(frames); }, job);
    decoder.finish();
    return seconds;
}

F0Track PitchTracking::curve(const F0Options& options, const Job& job) {
    F0Track track;
    decode(options, appendingTo(track), job);
    return track;
}

} // namespace pitchlens
