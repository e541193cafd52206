#include "note_validation.h"

#include "metrics/frame_scores.h"
#include "metrics/note_scores.h"

namespace pitchlens {

std::int64_t NoteValidation::framesOf(std::int64_t trackFrames) const {
    constexpr double longest = 30; // seconds
    return std::min<std::int64_t>(trackFrames, m_grid.frames(longest));
}

void NoteValidation::add(Notes reference, std::int64_t frames,
                         const std::function<void(std::span<ActivationFrame>)>& activate) {
    std::erase_if(reference, [&](const Note& note) { return note.onset >= m_grid.seconds(frames); });
    if (reference.empty())
        return;
    std::vector<ActivationFrame> activations(frames);
    activate(activations);
    NoteDecoder decoder(m_grid, m_options);
    decoder.append(activations);
    const Notes estimate = decoder.notes();
    m_sums["frame_f1"] += scoreFrames(reference, estimate).pitch.f1;
    m_sums["note_f1"] += scoreNotes(reference, estimate).f1;
    m_sums["note_offset_f1"] += scoreNotes(reference, estimate, {.offset = true}).f1;
    ++m_tracks;
}

Scores NoteValidation::means() const {
    Scores means = m_sums;
    for (auto& [name, sum] : means)
        sum /= m_tracks;
    return means;
}

} // namespace pitchlens
