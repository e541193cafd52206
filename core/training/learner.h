#pragma once

#include "training/batch_loader.h"
#include "training/model_file.h"
#include "training/optimiser.h"
#include "training/process_group.h"

namespace pitchlens {

/// Named scalars, still on the device.
using Measures = NamedTensors;

/// A recipe on a device, with its optimisers and its average of the weights: all that a step changes.
class Learner {
public:
    /// The same seed gives the same first weights on every device.
    Learner(const RecipeDescription& description, const Settings& settings, std::uint64_t seed,
            Device device);

    Recipe& recipe() { return *m_recipe; }
    Device device() const { return m_device; }

    /// "1200 parameters on cuda:0 in bfloat16".
    std::string summary() const;

    /// Throws Error if the file is not a model of this recipe and shape.
    void startFrom(const std::filesystem::path& modelFile);

    /// This process's share of the batches from `firstStep` on. It must not outlive this.
    std::unique_ptr<BatchLoader> loader(std::int64_t firstStep) const;

    /// Updates each phase in turn, together with the other processes.
    Measures step(const Batch& batch, std::int64_t number);

    /// Each phase's loss and gradient, without an update, and in whatever mode the modules are in.
    NamedTensors gradients(const Batch& batch);

    Scores validate(const Validation& validation);

    /// The averaged weights, not copies.
    ModelFile model() const;

    /// What a checkpoint holds, not copies.
    const NamedTensors& state() const { return m_state; }

    /// Waits for the device.
    bool isFinite() const;

    /// The network, then its companion if there is one.
    std::vector<torch::nn::Module*> modules();

private:
    Losses losses(const Batch& batch, std::int64_t number, std::size_t phase);
    std::string measureName(std::size_t phase, std::string_view measure) const;
    void updateAverage(std::int64_t number);
    void swapAverage();

    std::string m_architecture;
    std::string m_buildsOn;
    Settings m_settings;
    Random m_random;
    Device m_device;
    bool m_bfloat16;
    std::unique_ptr<Recipe> m_recipe;
    std::vector<Phase> m_phases;
    std::vector<Optimiser> m_optimisers;
    std::vector<torch::Tensor> m_weights;  ///< those of the network that are averaged
    std::vector<torch::Tensor> m_averages; ///< in the same order
    NamedTensors m_model;
    NamedTensors m_state;
};

/// Replaces a tensor with its mean over the processes. With several, this waits for the device.
void averageOverProcesses(torch::Tensor tensor);

} // namespace pitchlens
