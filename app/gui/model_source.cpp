#include "model_source.h"

#include "support/error.h"
#include "support/locations.h"
#include "system/system.h"

#include <QtGlobal>

namespace pitchlens {
namespace {

const ModelSource& loadedModels() try {
    static const ModelSource* const models =
        reinterpret_cast<decltype(&pitchlensModels)>(loadFunction(moduleFile("models"), "pitchlensModels"))();
    return *models;
} catch (const Error& error) {
    qFatal("Pitchlens is not completely installed: %s", error.what());
}

template <auto Member>
constexpr auto onDemand = [](const auto&... arguments) { return (loadedModels().*Member)(arguments...); };

} // namespace

ModelSource installedModels() {
    return {.names = onDemand<&ModelSource::names>,
            .load = onDemand<&ModelSource::load>,
            .f0Names = onDemand<&ModelSource::f0Names>,
            .loadF0 = onDemand<&ModelSource::loadF0>,
            .isF0 = onDemand<&ModelSource::isF0>,
            .transcribes = onDemand<&ModelSource::transcribes>,
            .shippedByName = onDemand<&ModelSource::shippedByName>,
            .import = onDemand<&ModelSource::import>,
            .embeddingNames = onDemand<&ModelSource::embeddingNames>,
            .layers = onDemand<&ModelSource::layers>,
            .loadEmbedder = onDemand<&ModelSource::loadEmbedder>,
            .mapFrames = onDemand<&ModelSource::mapFrames>,
            .filterNames = onDemand<&ModelSource::filterNames>,
            .loadFilters = onDemand<&ModelSource::loadFilters>,
            .recipes = onDemand<&ModelSource::recipes>,
            .learnsFilters = onDemand<&ModelSource::learnsFilters>,
            .startingSettings = onDemand<&ModelSource::startingSettings>,
            .canUseCuda = onDemand<&ModelSource::canUseCuda>};
}

} // namespace pitchlens
