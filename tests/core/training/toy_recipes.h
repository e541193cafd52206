#pragma once

#include "fixtures.h"

#include "audio/audio_writer.h"
#include "support/files.h"
#include "training/model_file.h"
#include "training/recipe.h"
#include "training/trainer.h"

#include <sstream>

// Recipes that learn in milliseconds, and what tests of the engine ask of their runs.

namespace pitchlens::test {

/// Where a test steps in.
struct ToyHooks {
    std::function<void(const Job&)> onPrepare;
    std::function<void(const Step&, torch::Tensor& loss)> onLoss;
    std::function<void(const Validation&)> onValidate;
};

inline torch::nn::Sequential toyNetwork(const Settings& settings) {
    const std::int64_t width = settings.integer("width");
    torch::nn::Sequential network(torch::nn::Linear(1, width));
    if (settings.flag("normalise"))
        network->push_back(torch::nn::BatchNorm1d(width));
    network->push_back(torch::nn::Tanh());
    network->push_back(torch::nn::Dropout(settings.number("dropout")));
    network->push_back(torch::nn::Linear(width, 1));
    return network;
}

/// Fits y = sin 2x on -1 to 1.
class CurveRecipe : public Recipe {
public:
    CurveRecipe(const Settings& settings, ToyHooks hooks)
        : m_network(toyNetwork(settings)), m_hooks(std::move(hooks)) {}

    torch::nn::Module& network() override { return *m_network; }

    void prepare(const TrainingData&, const Job& job) override {
        if (m_hooks.onPrepare)
            m_hooks.onPrepare(job);
    }

    Example example(Random random, std::int64_t) const override {
        const double x = random.uniform(-1, 1);
        return {{"x", torch::full({1}, x)}, {"y", torch::full({1}, std::sin(2 * x))}};
    }

    Losses losses(const Batch& batch, const Step& step) override {
        const torch::Tensor error = predict(batch.at("x")) - batch.at("y");
        torch::Tensor loss = error.square().mean();
        if (m_hooks.onLoss)
            m_hooks.onLoss(step, loss);
        return {loss, {{"distance", error.abs().mean()}}};
    }

    Scores validate(const Validation& validation) override {
        if (m_hooks.onValidate)
            m_hooks.onValidate(validation);
        const torch::Tensor x = torch::linspace(-1, 1, 50).unsqueeze(1);
        return {{"error", (predict(x) - (2 * x).sin()).abs().mean().item<double>()}};
    }

protected:
    torch::Tensor predict(const torch::Tensor& x) { return m_network->forward(x).to(torch::kFloat); }

private:
    torch::nn::Sequential m_network;
    ToyHooks m_hooks;
};

/// The same curve, learnt only from a critic of pairs (x, y), with one forward pass for both phases.
class AdversarialRecipe : public CurveRecipe {
public:
    using CurveRecipe::CurveRecipe;

    torch::nn::Module* companion() override { return m_critic.get(); }

    std::vector<Phase> phases() override {
        return {{"critic", m_critic->parameters(), 10}, {"generator", network().parameters()}};
    }

    Losses losses(const Batch& batch, const Step& step) override {
        const auto judge = [&](const torch::Tensor& y) {
            return m_critic->forward(torch::cat({batch.at("x"), y}, 1));
        };
        if (step.phase == 1)
            return {(1 - judge(std::exchange(m_made, {}))).square().mean()};
        m_made = predict(batch.at("x"));
        return {judge(m_made.detach()).square().mean() + (1 - judge(batch.at("y"))).square().mean()};
    }

private:
    torch::nn::Sequential m_critic{torch::nn::Linear(2, 32), torch::nn::ReLU(), torch::nn::Linear(32, 32),
                                   torch::nn::ReLU(), torch::nn::Linear(32, 1)};
    torch::Tensor m_made;
};

/// "curve" or "adversarial".
inline RecipeDescription toyRecipe(const std::string& name, const ToyHooks& hooks = {}) {
    return {.name = name,
            .settings = {Setting::integer("width", 16, 1, 64, "").shaping(),
                         Setting::number("dropout", 0.1, 0, 1, ""),
                         Setting::flag("normalise", true, "").shaping()},
            .commonDefaults = {{"steps", 40},
                               {"rate", 0.02},
                               {"warmup", 3},
                               {"clip", 1},
                               {"average", 0.9},
                               {"precision", "float32"},
                               {"log_every", 5},
                               {"validate_every", 10}},
            .bestScore = "error",
            .lowerIsBetter = true,
            .make = [name, hooks](const Settings& settings) -> std::unique_ptr<Recipe> {
                if (name == "adversarial")
                    return std::make_unique<AdversarialRecipe>(settings, hooks);
                return std::make_unique<CurveRecipe>(settings, hooks);
            }};
}

/// A dataset, though the toys make their examples without one.
inline void writeToyData(const std::filesystem::path& folder) {
    writeAudio(folder / "silence.wav", std::vector<float>(800), 8000);
}

inline TrainingRequest toyRequest(const std::filesystem::path& data, const std::filesystem::path& run,
                                  const nlohmann::json& settings = nlohmann::json::object()) {
    return {.config = {.settings = settings,
                       .data = {data},
                       .choices = {.split = "all"},
                       .device = "cpu",
                       .threads = 1},
            .folder = {run}};
}

inline std::string contentsOf(const std::filesystem::path& file) {
    return readFile(file, 1 << 26);
}

/// The largest difference between the values of two models or checkpoints.
inline double differenceOf(const std::filesystem::path& first, const std::filesystem::path& second) {
    const NamedTensors others = loadModelFile(second).tensors;
    torch::Tensor largest = torch::zeros({});
    for (const auto& [name, tensor] : loadModelFile(first).tensors)
        largest = largest.maximum((tensor - others.at(name)).abs().max());
    return largest.item<double>();
}

/// The lines of metrics that have this part, without their timings. Throws if any line is torn.
inline std::vector<nlohmann::json> metricsOf(const RunFolder& folder, const std::string& part) {
    std::vector<nlohmann::json> lines;
    std::istringstream text(contentsOf(folder.metricsFile()));
    for (std::string line; std::getline(text, line);)
        if (const auto parsed = nlohmann::json::parse(line); parsed.contains(part))
            lines.push_back({{"step", parsed.at("step")}, {part, parsed.at(part)}});
    return lines;
}

inline bool endAlike(const RunFolder& first, const RunFolder& second) {
    return differenceOf(first.checkpointFile(), second.checkpointFile()) == 0 &&
           contentsOf(first.latestModel()) == contentsOf(second.latestModel()) &&
           contentsOf(first.bestModel()) == contentsOf(second.bestModel()) &&
           metricsOf(first, "validation") == metricsOf(second, "validation");
}

} // namespace pitchlens::test
