#include "experiments/experiment_plan.h"

#include "runs/run_folder.h"
#include "support/error.h"

#include <fmt/ranges.h>

namespace fs = std::filesystem;

namespace pitchlens {
namespace {

constexpr double mostSteps = 10'000;
constexpr std::size_t mostArguments = 1000;

/// Words with their names replaced, and what they turned out to depend on.
struct Resolved {
    std::vector<std::string> words;
    std::vector<std::string>
        identity; ///< the same, but steps by their folders' names, so that results can move
    std::set<std::size_t> needs;
    std::set<std::string> settings; ///< "rate=0.001"

    void add(const std::string& word) {
        words.push_back(word);
        identity.push_back(word);
    }

    void append(const std::string& prefix, const Resolved& more) {
        for (std::size_t index = 0; index < more.words.size(); ++index) {
            words.push_back(prefix + more.words[index]);
            identity.push_back(prefix + more.identity[index]);
        }
        needs.insert(more.needs.begin(), more.needs.end());
        settings.insert(more.settings.begin(), more.settings.end());
        if (words.size() > mostArguments)
            throw Error(fmt::format("a step has more than {} arguments", mostArguments));
    }
};

Resolved plain(const std::string& word) {
    return {{word}, {word}};
}

/// What the names mean at one point of the grid, with one seed.
struct Scope {
    std::map<std::string, const GridAxis::Value*> axes;
    std::map<std::string, Resolved> others; ///< inputs, the seed and the steps so far

    Resolved resolve(const Words& words, bool withinAxis = false) const {
        Resolved resolved;
        for (const auto& [prefix, text] : words) {
            const std::string name = text.substr(1);
            if (!text.starts_with('$')) {
                resolved.add(prefix + text);
            } else if (others.contains(name)) {
                resolved.append(prefix, others.at(name));
            } else if (axes.contains(name) && !withinAxis) {
                resolved.append(prefix, resolve(axes.at(name)->words, true));
                resolved.settings.insert(name + "=" + axes.at(name)->label);
            } else {
                throw Error(fmt::format("{} names no input, {}or earlier step with a dataset or a model",
                                        text, withinAxis ? "" : "grid axis "));
            }
        }
        return resolved;
    }
};

/// The command as declared, without the places that it writes.
Resolved declaredCommand(const StepDeclaration& step, const Scope& scope) {
    Resolved command = plain(std::string(step.kind.command));
    if (!step.kind.operand.empty()) {
        const Resolved operand = scope.resolve(step.options.at(std::string(step.kind.operand)));
        if (operand.words.size() != 1 || operand.words[0].starts_with('-'))
            throw Error(fmt::format("the step '{}' needs one {}", step.name, step.kind.operand));
        command.append("", operand);
    }
    std::size_t estimators = 0;
    for (const auto& [key, words] : step.options) {
        const Resolved values = scope.resolve(words);
        if (key != step.kind.operand)
            command.append("--" + key + "=", values);
        if (key == "model" || key == "estimates")
            estimators += values.words.size();
    }
    if (step.kind.command == "evaluate" && estimators != 1)
        throw Error(fmt::format("the step '{}' needs one model; a grid axis compares several", step.name));
    if (step.kind.command == "train" && !step.options.contains("seed"))
        command.append("--seed=", scope.others.at("seed"));
    return command;
}

/// Adds the options that make a command write into its step's folder and take up what it finds there.
/// Returns what later steps get for the step's name.
std::optional<fs::path> directOutput(std::string_view command, PlannedStep& step) {
    if (command == "evaluate") {
        step.arguments.emplace_back("--json");
        return std::nullopt;
    }
    if (command == "train") {
        const RunFolder run{step.runFolder()};
        step.arguments.insert(step.arguments.end(), {"--run=" + run.path.string(), "--resume"});
        return run.bestModel();
    }
    fs::path dataset = step.folder / "dataset";
    step.arguments.push_back("--output=" + dataset.string());
    return dataset;
}

/// The step's index in the plan, to which it is added unless the same is there.
std::size_t addStep(const StepDeclaration& declared, Scope& scope, ExperimentPlan& plan,
                    std::map<std::string, std::size_t>& known) {
    const Resolved command = declaredCommand(declared, scope);
    const std::string name =
        fmt::format("{}-{:016x}", declared.name,
                    std::hash<std::string>()(fmt::to_string(fmt::join(command.identity, "\n"))));
    PlannedStep step{.title = fmt::format("{} {}", declared.kind.command, declared.name),
                     .folder = plan.folder / name,
                     .arguments = command.words,
                     .needs = command.needs};
    if (!command.settings.empty())
        step.title += fmt::format(" ({})", fmt::join(command.settings, ", "));
    const std::optional<fs::path> product = directOutput(declared.kind.command, step);

    const auto [entry, isNew] = known.try_emplace(name, plan.steps.size());
    if (isNew)
        plan.steps.push_back(std::move(step));
    if (product)
        scope.others[declared.name] = {{product->string()}, {name}, {entry->second}, command.settings};
    return entry->second;
}

Scope scopeOfInputs(const Experiment& experiment, const std::map<std::string, fs::path>& inputs) {
    for (const auto& [name, description] : experiment.inputs)
        if (!inputs.contains(name))
            throw Error(fmt::format("needs --input {}=PATH: {}", name, description));
    Scope scope;
    for (const auto& [name, path] : inputs) {
        if (!experiment.inputs.contains(name))
            throw Error(fmt::format("has no input '{}'", name));
        if (!fs::exists(path))
            throw Error(fmt::format("its input {}, {}, does not exist", name, path.string()));
        scope.others[name] = plain(fs::canonical(path).string());
    }
    return scope;
}

/// Each point as one value of every axis; the last axis changes fastest.
std::vector<std::vector<const GridAxis::Value*>> gridPoints(const Experiment& experiment) {
    std::vector<std::vector<const GridAxis::Value*>> points(1);
    for (const GridAxis& axis : experiment.grid) {
        if (points.size() * axis.values.size() * experiment.seeds.size() * experiment.steps.size() >
            mostSteps)
            throw Error(fmt::format("asks for more than {} steps", mostSteps));
        for (const auto& point : std::exchange(points, {}))
            for (const GridAxis::Value& value : axis.values)
                points.emplace_back(point).push_back(&value);
    }
    return points;
}

} // namespace

fs::path PlannedStep::outputFile() const {
    return folder / (arguments.front() == "evaluate" ? "report.json" : "output.txt");
}

ExperimentPlan planExperiment(const Experiment& experiment, const fs::path& folder,
                              const std::map<std::string, fs::path>& inputs) try {
    ExperimentPlan plan{experiment, fs::weakly_canonical(fs::absolute(folder))};
    const Scope common = scopeOfInputs(experiment, inputs);
    const auto points = gridPoints(experiment);
    std::map<std::string, std::size_t> known;
    for (const std::string& seed : experiment.seeds) {
        std::size_t row = 0;
        for (const auto& point : points) {
            Scope scope = common;
            scope.others["seed"] = {{seed}, {seed}, {}, {"seed=" + seed}};
            std::vector<std::string> labels;
            for (std::size_t axis = 0; axis < point.size(); ++axis) {
                scope.axes[experiment.grid[axis].name] = point[axis];
                labels.push_back(point[axis]->label);
            }
            for (const StepDeclaration& declared : experiment.steps) {
                const std::size_t step = addStep(declared, scope, plan, known);
                if (declared.kind.command != "evaluate")
                    continue;
                if (row == plan.rows.size())
                    plan.rows.push_back({labels, declared.name});
                plan.rows[row++].steps.insert(step);
            }
        }
    }
    return plan;
} catch (const Error& mistake) {
    throw Error(experiment.file, mistake.what());
}

} // namespace pitchlens
