#include "synthesis/synthesiser.h"

#include "audio/audio_writer.h"
#include "datasets/manifest.h"
#include "formats/label_tables.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/text.h"
#include "synthesis/instruments/catalogue.h"
#include "synthesis/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace pitchlens {

using namespace synthesis;
namespace fs = std::filesystem;

namespace {

std::vector<Scene> chooseScenes(const std::vector<std::string>& kinds) {
    if (kinds.empty())
        return {scenes().begin(), scenes().end()};
    std::vector<Scene> chosen;
    for (const std::string& kind : kinds) {
        const std::size_t equals = kind.find('=');
        const std::string name = lowerCase(kind.substr(0, equals));
        const auto scene = std::ranges::find(scenes(), name, &Scene::name);
        if (scene == scenes().end())
            throw Error(fmt::format("\"{}\" is no kind of clip; choose from {}", name, clipKindNames()));
        chosen.push_back(*scene);
        if (equals != std::string::npos)
            chosen.back().weight = parseNumber(kind.substr(equals + 1)).value_or(0);
        if (chosen.back().weight <= 0)
            throw Error(fmt::format("\"{}\": the weight must be a number above 0", kind));
    }
    return chosen;
}

Manifest describe(const SynthesisOptions& options, const std::vector<Scene>& chosen) {
    Manifest manifest{.origin = LabelOrigin::Synthesised,
                      .seed = options.seed,
                      .settings = fmt::format("clips of {} s at {} Hz;", options.seconds, options.rate)};
    for (const fs::path& font : options.soundFonts)
        manifest.sources.push_back("SoundFont " + fs::canonical(font).filename().string());
    for (const fs::path& folder : options.midiFolders)
        manifest.sources.push_back("MIDI files in " + fs::canonical(folder).filename().string());
    manifest.sources.emplace_back("generated parts and modelled instruments");
    for (const Scene& scene : chosen)
        manifest.settings += fmt::format(" {}={}", scene.name, scene.weight);
    return manifest;
}

} // namespace

Synthesiser::Synthesiser(const SynthesisOptions& options)
    : m_options(options),
      m_scenes(chooseScenes(options.kinds)),
      m_samples(options.soundFonts, options.rate),
      m_midi(options.midiFolders) {}

std::string Synthesiser::clipName(std::size_t index) const {
    Random random = Random(m_options.seed).fork(index);
    return fmt::format("{}-{:06}", pickWeighted(m_scenes, random).name, index);
}

Part Synthesiser::clip(std::size_t index) const {
    Random random = Random(m_options.seed).fork(index);
    const Scene& scene = pickWeighted(m_scenes, random);
    const double seconds = m_options.seconds;
    const double tuning = random.chance(0.5) ? random.normal(0, 0.08) : random.uniform(-0.5, 0.5);
    const double start =
        0.05 + seconds * (random.chance(0.2) ? random.uniform(0, 0.15) : random.uniform(0, 0.02));
    const double end = seconds * (random.chance(0.15) ? random.uniform(0.6, 0.9) : 1);
    const Studio studio{m_samples, m_midi, {m_options.rate, seconds, tuning}, start, end};

    Part part = scene.play(studio, random);
    record(part.samples, studio.stage, scene.distance, random);
    part.notes = notesWithin(mergeUnisons(std::move(part.notes)), seconds);
    return part;
}

std::size_t Synthesiser::writeDataset(const fs::path& folder, std::size_t count, const Job& job) const {
    const Manifest manifest = describe(m_options, m_scenes);
    if (fs::exists(folder) && !fs::is_directory(folder))
        throw Error(folder, "is not a folder");
    if (fs::exists(folder) && !fs::is_empty(folder) && readManifest(folder) != manifest)
        throw Error(folder,
                    "holds files that were not synthesised with these options; choose another folder");
    writeManifest(folder, manifest);

    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> made = 0;
    parallelFor(count, [&](std::size_t index) {
        const auto file = [&](std::string_view ending) { return folder / clipName(index).append(ending); };
        if (!fs::exists(file(".flac"))) {
            const Part part = clip(index);
            writeNoteTable(file(noteTableEnding), part.notes, Bends::Included);
            if (!part.f0.empty())
                writeF0Table(file(f0TableEnding), part.f0);
            writeAudio(file(".flac"), part.samples, m_options.rate); // last, as it marks the clip complete
            ++made;
        }
        job.progress(static_cast<double>(++done) / count);
    });
    return made;
}

std::string clipKindNames() {
    std::string names;
    for (const Scene& scene : scenes())
        names.append(names.empty() ? "" : ", ").append(scene.name);
    return names;
}

} // namespace pitchlens
