#include "embeddings/colouring.h"

#include "timeline/axes.h"

#include "music/pitch.h"

#include <map>

namespace pitchlens {
namespace {

constexpr int timeSteps = 40;
constexpr int listedTimes = 5;
constexpr int listedTracks = 6; // their names are long

/// What groups are sorted by, and a group's name. Those of no known value have no number.
using Label = std::pair<std::optional<int>, QString>;

Label labelOf(const FrameSample& sample, const Moment& moment, Colouring colouring, double latest) {
    switch (colouring) {
    case Colouring::Instrument:
        if (sample.instruments[moment.track].empty())
            return {{}, QObject::tr("unknown")};
        return {0, QString::fromStdString(sample.instruments[moment.track])};
    case Colouring::Track:
        return {0, QString::fromStdString(sample.tracks[moment.track].name)};
    case Colouring::Time: {
        const int step = static_cast<int>(std::lround(timeSteps * moment.time / latest));
        return {step, formatTime(step * latest / timeSteps, latest < timeSteps)};
    }
    default:
        if (!moment.key)
            return {{}, moment.voices ? QObject::tr("rest") : QObject::tr("no label")};
        if (colouring == Colouring::Pitch)
            return {moment.key, QString::fromStdString(keyName(*moment.key))};
        const int pitchClass = (*moment.key % 12 + 12) % 12;
        return {pitchClass, QString::fromStdString(keyName(60 + pitchClass)).chopped(1)};
    }
}

} // namespace

Cloud colouredCloud(const FrameSample& sample, Colouring colouring) {
    const double latest = std::max(std::ranges::max(sample.moments, {}, &Moment::time).time, 1e-3);
    std::map<Label, int> groups;
    std::vector<const int*> groupOfMoment;
    groupOfMoment.reserve(sample.moments.size());
    for (const Moment& moment : sample.moments)
        groupOfMoment.push_back(&groups[labelOf(sample, moment, colouring, latest)]);

    const auto firstKnown = groups.lower_bound({INT_MIN, {}});
    const auto known = std::distance(firstKnown, groups.end());
    const bool isScale =
        colouring == Colouring::Time || (colouring == Colouring::Pitch && known > Cloud::Group::categories);
    Cloud cloud;
    for (int category = 0; auto& [label, index] : groups) {
        index = cloud.groups.size();
        Cloud::Group& group = cloud.groups.emplace_back(Cloud::Group{label.second});
        if (!label.first)
            continue;
        if (isScale) {
            const double low = *firstKnown->first.first, high = *groups.rbegin()->first.first;
            group.level = (*label.first - low) / std::max(high - low, 1.0);
            group.isListed = *label.first % (colouring == Colouring::Time ? timeSteps / listedTimes : 6) == 0;
        } else {
            group.isListed =
                category < (colouring == Colouring::Track ? listedTracks : Cloud::Group::categories);
            group.category = category++;
        }
    }
    for (const int* group : groupOfMoment)
        cloud.groupOfPoint << *group;
    return cloud;
}

QString describeMoment(const FrameSample& sample, const Moment& moment) {
    QStringList parts{
        QObject::tr("%1 at %2")
            .arg(labelOf(sample, moment, Colouring::Track, 1).second, formatTime(moment.time, 2))};
    const QString pitch = labelOf(sample, moment, Colouring::Pitch, 1).second;
    parts << (moment.voices > 1 ? QObject::tr("%1, the highest of %2 notes").arg(pitch).arg(*moment.voices)
                                : pitch);
    if (const Label instrument = labelOf(sample, moment, Colouring::Instrument, 1); instrument.first)
        parts << instrument.second;
    return parts.join(" · ");
}

} // namespace pitchlens
