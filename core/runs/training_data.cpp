#include "runs/training_data.h"

#include "support/error.h"
#include "support/text.h"

#include <fmt/format.h>

namespace pitchlens {
namespace {

Dataset onlySplit(Dataset dataset, Split split) {
    std::erase_if(dataset.tracks, [split](const Track& track) { return track.split != split; });
    return dataset;
}

std::string trackCount(const std::vector<Dataset>& datasets) {
    std::size_t count = 0;
    for (const Dataset& dataset : datasets)
        count += dataset.tracks.size();
    return counted(count, "track");
}

} // namespace

TrainingData openTrainingData(const RunConfig& config, const Job& job) {
    DatasetOptions options = config.choices.options();
    const std::optional<Split> split = std::exchange(options.split, std::nullopt);
    const auto openWhole = [&](const std::filesystem::path& folder) {
        Dataset dataset = openDataset(folder, options);
        for (const Problem& problem : dataset.problems)
            job.warn(problem.message);
        return dataset;
    };

    TrainingData data;
    for (const std::filesystem::path& folder : config.data) {
        const Dataset whole = openWhole(folder);
        if (data.training.emplace_back(split ? onlySplit(whole, *split) : whole).tracks.empty())
            throw Error(folder,
                        fmt::format("has no track in the split '{}': --split all trains on every track",
                                    config.choices.split));
        if (config.validation.empty() && split == Split::Train)
            data.validation.push_back(onlySplit(whole, Split::Validation));
    }
    for (const std::filesystem::path& folder : config.validation)
        data.validation.push_back(openWhole(folder));
    std::erase_if(data.validation, [](const Dataset& dataset) { return dataset.tracks.empty(); });
    return data;
}

std::vector<Track> tracksWithNotes(const std::vector<Dataset>& datasets, const Job& job) {
    std::vector<Track> tracks;
    for (const Dataset& dataset : datasets) {
        for (const Track& track : dataset.tracks) {
            job.throwIfStopped();
            try {
                if (!track.loadNotes)
                    throw Error(track.audio, "has no note labels");
                track.loadNotes();
                tracks.push_back(track);
            } catch (const Error& error) {
                job.warn(error.what());
            }
        }
    }
    return tracks;
}

std::vector<Track> tracksWithSound(std::vector<Track> tracks, const Job& job) {
    constexpr int anyRate = 16000;
    std::erase_if(tracks, [&](const Track& track) {
        job.throwIfStopped();
        try {
            if (MonoReader(track.audio, anyRate, track.channel).length() == 0)
                throw Error(track.audio, "is empty");
            return false;
        } catch (const Error& error) {
            job.warn(error.what());
            return true;
        }
    });
    return tracks;
}

std::vector<Track> spreadOver(const std::vector<Track>& tracks, std::size_t most) {
    std::vector<Track> chosen(std::min(most, tracks.size()));
    for (std::size_t index = 0; index < chosen.size(); ++index)
        chosen[index] = tracks[index * tracks.size() / chosen.size()];
    return chosen;
}

std::string describeTracks(const TrainingData& data) {
    return fmt::format("{} to train on, {} to validate on", trackCount(data.training),
                       trackCount(data.validation));
}

std::string tracksDigest(const TrainingData& data) {
    std::string list;
    for (const std::vector<Dataset>* datasets : {&data.training, &data.validation}) {
        for (const Dataset& dataset : *datasets) {
            std::error_code unreadable;
            for (const Track& track : dataset.tracks)
                list +=
                    fmt::format("{} {}\n", track.name, std::filesystem::file_size(track.audio, unreadable));
            list += '\n';
        }
        list += '\n';
    }
    return fmt::format("{:016x}", std::hash<std::string>()(list));
}

} // namespace pitchlens
