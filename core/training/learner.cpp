#include "training/learner.h"

#include "support/error.h"
#include "training/precision.h"
#include "training/schedule.h"

#include <c10/util/ScopeExit.h>
#include <fmt/format.h>

namespace pitchlens {
namespace {

/// The independent streams of a run's seed.
enum Stream { FirstWeights, Examples, Dropout };

bool usesBfloat16(const Settings& settings, Device device) {
    const std::string precision = settings.text("precision");
    return precision == "auto" ? hasFastBfloat16(device) : precision == "bfloat16";
}

void addWithPrefix(NamedTensors& all, const std::string& prefix, const NamedTensors& tensors) {
    for (const auto& [name, tensor] : tensors)
        all[prefix + name] = tensor;
}

} // namespace

void averageOverProcesses(torch::Tensor tensor) {
    const ProcessGroup& group = ProcessGroup::world();
    if (group.size() == 1)
        return;
    const torch::NoGradGuard noGradients;
    const bool inPlace = tensor.is_cpu() && tensor.is_contiguous() && tensor.scalar_type() == torch::kFloat;
    const auto options = torch::dtype(torch::kFloat).pinned_memory(tensor.is_cuda());
    const torch::Tensor host = inPlace ? tensor : torch::empty(tensor.sizes(), options).copy_(tensor);
    group.sum({host.data_ptr<float>(), static_cast<std::size_t>(host.numel())});
    tensor.copy_(host, /*non_blocking=*/true).div_(group.size());
}

Learner::Learner(const RecipeDescription& description, const Settings& settings, std::uint64_t seed,
                 Device device)
    : m_architecture(description.name),
      m_buildsOn(description.buildsOn),
      m_settings(settings),
      m_random(seed),
      m_device(device),
      m_bfloat16(usesBfloat16(settings, device)) {
    if (const int processes = ProcessGroup::world().size(); settings.integer("batch") % processes != 0)
        throw Error(fmt::format("{} processes cannot share a batch of {}: set batch to a multiple of {}",
                                processes, settings.integer("batch"), processes));
    torch::manual_seed(m_random.fork(FirstWeights).bits());
    m_recipe = description.make(settings);
    for (torch::nn::Module* module : modules()) {
        module->to(torchDevice(device));
        module->train();
    }

    m_model = tensorsOf(m_recipe->network());
    addWithPrefix(m_state, "network.", m_model);
    if (const torch::nn::Module* companion = m_recipe->companion())
        addWithPrefix(m_state, "companion.", tensorsOf(*companion));
    for (auto& [name, tensor] : m_model) {
        if (settings.number("average") == 0 || !tensor.is_floating_point())
            continue;
        m_weights.push_back(tensor.detach());
        tensor = m_state["average." + name] = m_averages.emplace_back(tensor.detach().clone());
    }

    m_phases = m_recipe->phases();
    for (std::size_t phase = 0; phase < m_phases.size(); ++phase) {
        const auto means = m_optimisers.emplace_back(m_phases[phase].parameters, settings).state();
        for (std::size_t index = 0; index < means.size(); ++index)
            m_state[fmt::format("optimiser.{}.{}", phase, index)] = means[index];
    }
}

std::vector<torch::nn::Module*> Learner::modules() {
    std::vector<torch::nn::Module*> all{&m_recipe->network(), m_recipe->companion()};
    std::erase(all, nullptr);
    return all;
}

std::string Learner::summary() const {
    std::int64_t count = 0;
    for (const torch::Tensor& parameter : m_recipe->network().parameters())
        count += parameter.numel();
    return fmt::format("{} parameters on {} in {}", count, torchDevice(m_device).str(),
                       m_bfloat16 ? "bfloat16" : "float32");
}

void Learner::startFrom(const std::filesystem::path& modelFile) {
    ModelFile model = loadModelFile(modelFile);
    try {
        if (!m_buildsOn.empty() && model.architecture == m_buildsOn) {
            for (const auto& [name, tensor] : tensorsOf(m_recipe->network()))
                if (tensor.requires_grad())
                    model.tensors[name] = tensor;
        } else if (model.architecture != m_architecture)
            throw Error(fmt::format("is a '{}' model, not a '{}' one", model.architecture, m_architecture));
        copyTensors(model.tensors, tensorsOf(m_recipe->network()));
        copyTensors(model.tensors, m_model);
    } catch (const Error& error) {
        throw Error(modelFile, error.what());
    }
}

std::unique_ptr<BatchLoader> Learner::loader(std::int64_t firstStep) const {
    const ProcessGroup& group = ProcessGroup::world();
    const std::int64_t count = m_settings.integer("batch") / group.size();
    const BatchShare share{m_random.fork(Examples), group.rank() * count, count};
    return std::make_unique<BatchLoader>(*m_recipe, share, m_device, firstStep);
}

Losses Learner::losses(const Batch& batch, std::int64_t number, std::size_t phase) {
    const MixedPrecision precision(m_device, m_bfloat16);
    return m_recipe->losses(batch, {number, phase, averageOverProcesses});
}

std::string Learner::measureName(std::size_t phase, std::string_view measure) const {
    const std::string& name = m_phases[phase].name;
    return fmt::format("{}{}{}", name, name.empty() ? "" : "_", measure);
}

Measures Learner::step(const Batch& batch, std::int64_t number) {
    torch::manual_seed(m_random.fork(Dropout).fork(number).fork(ProcessGroup::world().rank()).bits());
    const double rate = scheduledRate(m_settings, number);
    Measures measures;
    for (std::size_t phase = 0; phase < m_phases.size(); ++phase) {
        const Losses found = losses(batch, number, phase);
        Optimiser& optimiser = m_optimisers[phase];
        averageOverProcesses(optimiser.differentiate(found.total));
        const double limit = m_phases[phase].clip.value_or(m_settings.number("clip"));
        measures[measureName(phase, "gradient_norm")] = optimiser.clip(limit);
        optimiser.update(number, rate);

        measures[measureName(phase, "loss")] = found.total.detach();
        for (const auto& [name, part] : found.parts)
            measures[name] = part.detach();
    }
    updateAverage(number);
    return measures;
}

NamedTensors Learner::gradients(const Batch& batch) {
    NamedTensors found;
    for (std::size_t phase = 0; phase < m_phases.size(); ++phase) {
        const torch::Tensor loss = losses(batch, 1, phase).total;
        found[measureName(phase, "gradient")] = m_optimisers[phase].differentiate(loss).clone();
        found[measureName(phase, "loss")] = loss.detach();
    }
    return found;
}

void Learner::updateAverage(std::int64_t number) {
    if (m_averages.empty())
        return;
    // A short memory at first, so that the average soon forgets the first weights.
    const double memory = std::min(m_settings.number("average"), number / (number + 9.0));
    at::_foreach_lerp_(m_averages, m_weights, 1 - memory);
}

void Learner::swapAverage() {
    for (std::size_t index = 0; index < m_averages.size(); ++index) {
        const torch::Tensor weights = m_weights[index].clone();
        m_weights[index].copy_(m_averages[index]);
        m_averages[index].copy_(weights);
    }
}

Scores Learner::validate(const Validation& validation) {
    const auto toggle = [this](bool training) {
        swapAverage();
        for (torch::nn::Module* module : modules())
            module->train(training);
    };
    toggle(false);
    const auto restore = c10::make_scope_exit([&] { toggle(true); });
    const torch::NoGradGuard noGradients;
    const MixedPrecision precision(m_device, m_bfloat16);
    return m_recipe->validate(validation);
}

ModelFile Learner::model() const {
    return {m_architecture, m_settings.values(), m_model};
}

bool Learner::isFinite() const {
    std::vector<torch::Tensor> verdicts;
    for (const auto& [name, tensor] : m_state)
        verdicts.push_back(tensor.detach().isfinite().all());
    return torch::stack(verdicts).all().item<bool>();
}

} // namespace pitchlens
