#pragma once

#include "metrics/measures.h"
#include "runs/recipe_description.h"
#include "runs/training_data.h"
#include "support/random.h"
#include "training/device.h"

#include <torch/nn/module.h>

#include <map>

namespace pitchlens {

/// Named tensors of the same shapes in every example.
using Example = std::map<std::string, torch::Tensor>;

/// Examples stacked along a new first dimension, on the run's device.
using Batch = Example;

/// Parameters with an optimiser of their own. A step updates each phase in turn.
struct Phase {
    std::string name; ///< empty if it is the only one
    std::vector<torch::Tensor> parameters;
    std::optional<double> clip; ///< in place of the setting `clip`
};

struct Step {
    std::int64_t number = 0; ///< from 1
    std::size_t phase = 0;

    /// Replaces a tensor with its mean over all processes. Each of them must make the same calls.
    std::function<void(torch::Tensor)> average;
};

/// Scalars on the device. Each is a mean over the batch, so that processes can share one.
struct Losses {
    torch::Tensor total; ///< what the phase minimises; logged as `loss` or `PHASE_loss`
    std::map<std::string, torch::Tensor> parts; ///< only logged
};

struct Validation {
    std::int64_t step = 0;
    Device device;
    std::filesystem::path mediaFolder; ///< for this step's audio and images; replaceFile() creates it
    Job job;
};

/// What is particular to training one kind of model. The engine moves the modules to the device, sets their
/// mode and the precision, and reseeds LibTorch's generator at each step.
///
/// For a resumed run to equal an unbroken one, all that changes from step to step must be a parameter or a
/// buffer of network() or companion(), changed in place.
class Recipe {
public:
    virtual ~Recipe() = default;

    /// What a model file holds. Validation and model files see its averaged weights.
    virtual torch::nn::Module& network() = 0;

    /// What only training needs, such as discriminators or running weights of losses.
    virtual torch::nn::Module* companion() { return nullptr; }

    virtual std::vector<Phase> phases() { return {{.parameters = network().parameters()}}; }

    /// Fills caches and reads labels. A bad track gets one warning; Error means that nothing can be used.
    virtual void prepare(const TrainingData& data, const Job& job) = 0;

    /// Makes CPU tensors from its arguments alone, on several threads at once: never from LibTorch's
    /// generator. `index` is the place in the batch of all processes.
    virtual Example example(Random random, std::int64_t index) const = 0;

    /// Called once for each phase with the same batch; a phase may use the graph that an earlier one built.
    /// It must not read values back from the device. It may call torch::autograd::grad, retaining the graph.
    virtual Losses losses(const Batch& batch, const Step& step) = 0;

    /// Runs in evaluation mode, without gradients, in the first process only. Empty without data for it.
    virtual Scores validate(const Validation& validation) = 0;
};

} // namespace pitchlens
