#include "playback/voices.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace pitchlens {

NoteVoice::NoteVoice(int rate, double transposition)
    : m_sampler(rate), m_transposition(transposition), m_free(Sampler::voiceCount) {
    std::iota(m_free.begin(), m_free.end(), 0);
}

void NoteVoice::render(const Mix& mix, double moment, StereoBlock& block) {
    constexpr double longestStep = 0.05; // seconds
    if (moment < m_moment || moment > m_moment + longestStep) {
        releaseIf([](const Sounding&) { return true; });
        m_notes.reset();
    }
    m_moment = moment;
    if (mix.notes != m_notes)
        catchUp(mix, moment);
    releaseIf([moment](const Sounding& sounding) { return sounding.note->offset <= moment; });
    for (; m_next != m_notes->end() && m_next->onset <= moment; ++m_next)
        press(*m_next, mix, moment);
    for (const auto& [note, voice] : m_sounding)
        if (!note->bend.empty())
            m_sampler.bend(voice, note->pitchAt(moment) + m_transposition);
    m_sampler.render(block);
}

/// Takes up other notes. Those that sound and are still among them are not struck again.
void NoteVoice::catchUp(const Mix& mix, double moment) {
    const Notes& notes = *mix.notes;
    m_next = std::ranges::upper_bound(notes, moment, {}, &Note::onset);
    std::vector<const Note*> wanted;
    for (auto note = notes.begin(); note != m_next; ++note)
        if (note->offset > moment)
            wanted.push_back(&*note);
    releaseIf([&](Sounding& sounding) {
        const auto same = std::ranges::find_if(wanted, [&](const Note* note) {
            return note->onset == sounding.note->onset && note->pitch == sounding.note->pitch;
        });
        if (same == wanted.end())
            return true;
        sounding.note = *same;
        wanted.erase(same);
        return false;
    });
    m_notes = mix.notes;
    for (const Note* note : wanted)
        press(*note, mix, moment);
}

void NoteVoice::press(const Note& note, const Mix& mix, double moment) {
    if (m_free.empty())
        return;
    const int program = note.part < std::ssize(mix.parts) ? mix.parts[note.part].program : 0;
    m_sampler.press(m_free.front(), program, note.pitch + m_transposition, note.playedVelocity());
    m_sampler.bend(m_free.front(), note.pitchAt(moment) + m_transposition);
    m_sounding.push_back({&note, m_free.front()});
    m_free.pop_front();
}

void NoteVoice::releaseIf(const std::function<bool(Sounding&)>& ends) {
    for (auto sounding = m_sounding.begin(); sounding != m_sounding.end();) {
        if (!ends(*sounding)) {
            ++sounding;
            continue;
        }
        m_sampler.release(sounding->voice);
        m_free.push_back(sounding->voice);
        sounding = m_sounding.erase(sounding);
    }
}

CurveVoice::CurveVoice(int rate, double transposition)
    : m_rate(rate), m_ratio(std::exp2(transposition / 12)) {}

void CurveVoice::render(const F0Track& curve, double moment, StereoBlock& block) {
    constexpr double fadeSeconds = 0.005;
    constexpr double widestSlide = 0.2; // of the frequency, between two points
    constexpr std::array harmonics{0.2, 0.08, 0.04};
    constexpr double turn = 2 * std::numbers::pi;

    const auto next = std::ranges::upper_bound(curve, moment, {}, &F0Point::time);
    const bool sounds = next != curve.begin() && next != curve.end() && next[-1].voiced;
    if (sounds) {
        const F0Point& point = next[-1];
        const bool slides = next->voiced && std::abs(next->frequency / point.frequency - 1) < widestSlide;
        const double along = slides ? Range{point.time, next->time}.fractionOf(moment) : 0;
        m_step = turn * m_ratio * std::lerp(point.frequency, next->frequency, along) / m_rate;
    }
    for (float& sample : block[0]) {
        m_level = std::clamp(m_level + (sounds ? 1 : -1) / (fadeSeconds * m_rate), 0.0, 1.0);
        m_phase = std::fmod(m_phase + m_step, turn);
        sample = 0;
        for (int number = 1; m_level > 0 && number <= std::ssize(harmonics) && number * m_step < turn / 2;
             ++number)
            sample += m_level * harmonics[number - 1] * std::sin(number * m_phase);
    }
    block[1] = block[0];
}

} // namespace pitchlens
