#include "training/device_check.h"

#include "support/error.h"
#include "training/learner.h"
#include "training/machine.h"
#include "training/precision.h"

#include <chrono>

namespace pitchlens {
namespace {

using Clock = std::chrono::steady_clock;

/// Devices draw other random numbers, so only the layers that draw none keep their training mode.
/// cuDNN differentiates a recurrent layer in no other.
void turnOffRandomness(Learner& learner) {
    for (torch::nn::Module* root : learner.modules()) {
        root->eval();
        for (const auto& module : root->modules(/*include_self=*/false))
            for (const char* kind : {"BatchNorm", "LSTM", "GRU"})
                if (module->name().starts_with(std::string("torch::nn::") + kind))
                    module->train();
    }
}

DeviceCheck::Errors relativeErrors(const NamedTensors& found, const NamedTensors& expected) {
    DeviceCheck::Errors errors;
    for (const auto& [name, tensor] : expected) {
        const torch::Tensor exact = tensor.to(torch::kDouble);
        errors[name] = ((found.at(name).cpu() - exact).norm() / exact.norm().clamp_min(1e-30)).item<double>();
    }
    return errors;
}

double timeSteps(Learner& learner, const Job& job) {
    using namespace std::chrono_literals;
    constexpr int warmUpSteps = 3; // libraries choose and compile their kernels in these
    constexpr int mostSteps = 50;
    const std::unique_ptr<BatchLoader> loader = learner.loader(1);
    std::int64_t step = 0;
    const auto takeStep = [&] {
        job.throwIfStopped();
        learner.step(loader->next(), ++step);
    };
    const auto whenIdle = [&] {
        if (learner.device().isCuda())
            torch::cuda::synchronize(learner.device().cudaIndex);
        return Clock::now();
    };
    while (step < warmUpSteps)
        takeStep();
    const Clock::time_point start = whenIdle();
    while (step < warmUpSteps + mostSteps && Clock::now() < start + 3s)
        takeStep();
    return std::chrono::duration<double>(whenIdle() - start).count() / (step - warmUpSteps);
}

} // namespace

bool DeviceCheck::agrees() const {
    return std::ranges::all_of(inFloat32, [this](const auto& error) {
        return error.second <= tolerance && std::isfinite(asConfigured.at(error.first));
    });
}

DeviceCheck checkDevice(const RecipeDescription& recipe, const RunConfig& config, const Job& job) try {
    if (ProcessGroup::world().size() > 1)
        throw Error("a device is checked by one process: leave out mpirun");
    const Device device = claimDevice(config);
    const c10::DeviceGuard guard(torchDevice(device));
    const TrainingData data = openTrainingData(config, job);
    Settings configured = defaultSettings(recipe);
    configured.apply(config.settings);
    Settings exact = configured;
    exact.assign("precision=float32");

    const auto prepared = [&](const Settings& settings, Device place, const Job& preparing) {
        Learner learner(recipe, settings, config.seed, place);
        if (!config.init.empty())
            learner.startFrom(config.init);
        learner.recipe().prepare(data, preparing);
        return learner;
    };
    const auto gradients = [](Learner learner) {
        turnOffRandomness(learner);
        return learner.gradients(learner.loader(1)->next());
    };
    const NamedTensors expected = gradients(prepared(exact, {}, job));
    const Job silent{.stop = job.stop};

    DeviceCheck check;
    at::globalContext().setAllowTF32CuDNN(false); // which would round convolutions' inputs to 10 bits
    check.inFloat32 = relativeErrors(gradients(prepared(exact, device, silent)), expected);
    at::globalContext().setAllowTF32CuDNN(true);
    check.asConfigured = relativeErrors(gradients(prepared(configured, device, silent)), expected);
    Learner timed = prepared(configured, device, silent);
    tuneForSteps();
    check.learner = timed.summary();
    check.secondsPerStep = timeSteps(timed, job);
    return check;
} catch (const Cancelled&) {
    throw;
} catch (const std::exception& failure) {
    throw Error(explainFailure(failure));
}

} // namespace pitchlens
