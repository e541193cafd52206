#include "experiments/experiment.h"

#include "metrics/measures.h"
#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

namespace pitchlens {
namespace {

constexpr int formatVersion = 1;
constexpr std::uintmax_t largestFile = 1 << 20; // bytes
constexpr std::size_t mostMembers = 100;        // of a list or a map
constexpr std::size_t mostWords = 1000;         // of a value, in which YAML's aliases can repeat much
constexpr int deepestValue = 2;
constexpr std::size_t longestText = 4096;

constexpr StepKind stepKinds[] = {
    {"synth", ""}, {"label", "audio"}, {"train", "recipe"}, {"evaluate", "dataset"}};

/// The experiment sets these itself, or they would end a step with its work undone.
const std::set<std::string> reservedOptions = {"output", "run",        "resume",   "force",
                                               "json",   "quiet",      "device",   "threads",
                                               "help",   "time-limit", "settings", "check-device"};

/// Mistakes travel as YAML's own exceptions do, with their place.
[[noreturn]] void fail(const YAML::Node& node, const std::string& cause) {
    throw YAML::Exception(node.Mark(), cause);
}

std::string textOf(const YAML::Node& node) {
    if (!node.IsScalar() || node.Scalar().empty() || node.Scalar().size() > longestText)
        fail(node, "expected a word or a number");
    return node.Scalar();
}

std::vector<YAML::Node> itemsOf(const YAML::Node& node) {
    if (!node.IsSequence() || node.size() == 0 || node.size() > mostMembers)
        fail(node, fmt::format("expected a list of 1 to {} items", mostMembers));
    return {node.begin(), node.end()};
}

struct Member {
    std::string key;
    YAML::Node place; ///< the key's
    YAML::Node value;
};

std::vector<Member> membersOf(const YAML::Node& node) {
    if (!node.IsMap() || node.size() > mostMembers)
        fail(node, fmt::format("expected up to {} lines of the form KEY: VALUE", mostMembers));
    std::vector<Member> members;
    for (const auto& pair : node) {
        const std::string key = textOf(pair.first);
        if (std::ranges::count(members, key, &Member::key) > 0)
            fail(pair.first, fmt::format("'{}' is given twice", key));
        if (pair.second.IsNull())
            fail(pair.first, fmt::format("'{}' has no value", key));
        members.push_back({key, pair.first, pair.second});
    }
    return members;
}

void flatten(const YAML::Node& node, const std::string& prefix, int depth, Words& words) {
    if (depth > deepestValue || words.size() >= mostWords)
        fail(node, "this value is too deeply nested or too long");
    if (node.IsMap())
        for (const Member& member : membersOf(node))
            flatten(member.value, prefix + member.key + "=", depth + 1, words);
    else if (node.IsSequence())
        for (const YAML::Node& item : itemsOf(node))
            flatten(item, prefix, depth + 1, words);
    else
        words.push_back({prefix, textOf(node)});
}

Words wordsOf(const YAML::Node& node) {
    Words words;
    flatten(node, "", 0, words);
    return words;
}

/// Inputs, axes and steps share one set of names, which also name folders.
class Names {
public:
    std::string declare(const Member& member) {
        constexpr std::string_view allowed =
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
        if (member.key.size() > 64 || member.key.find_first_not_of(allowed) != std::string::npos)
            fail(member.place,
                 fmt::format("the name '{}' must be up to 64 letters, digits, _ and -", member.key));
        if (!m_taken.insert(member.key).second)
            fail(member.place, fmt::format("the name '{}' is taken", member.key));
        return member.key;
    }

private:
    std::set<std::string> m_taken = {"seed"};
};

GridAxis readAxis(const std::string& name, const YAML::Node& node) {
    GridAxis axis{name};
    if (node.IsMap() && node.size() > 0)
        for (const Member& member : membersOf(node))
            axis.values.push_back({member.key, wordsOf(member.value)});
    else
        for (const YAML::Node& item : itemsOf(node))
            axis.values.push_back({textOf(item).substr(textOf(item).starts_with('$')), wordsOf(item)});
    return axis;
}

StepDeclaration readStep(const std::string& name, const YAML::Node& node) {
    const std::vector<Member> commands = membersOf(node);
    const StepKind* kind =
        std::ranges::find(stepKinds, commands.size() == 1 ? commands[0].key : "", &StepKind::command);
    if (kind == std::end(stepKinds))
        fail(node, fmt::format("the step '{}' must hold one of synth, label, train and evaluate", name));

    StepDeclaration step{name, *kind};
    for (const Member& option : membersOf(commands[0].value)) {
        if (reservedOptions.contains(option.key))
            fail(option.place, fmt::format("'{}' cannot be set in a step", option.key));
        step.options[option.key] = wordsOf(option.value);
    }
    if (!kind->operand.empty() && !step.options.contains(std::string(kind->operand)))
        fail(node, fmt::format("the step '{}' needs '{}'", name, kind->operand));
    return step;
}

void readSection(const Member& section, Names& names, Experiment& experiment) {
    if (section.key == "title")
        experiment.title = textOf(section.value);
    else if (section.key == "inputs")
        for (const Member& input : membersOf(section.value))
            experiment.inputs[names.declare(input)] = textOf(input.value);
    else if (section.key == "grid")
        for (const Member& axis : membersOf(section.value))
            experiment.grid.push_back(readAxis(names.declare(axis), axis.value));
    else if (section.key == "seeds")
        for (const YAML::Node& seed : itemsOf(section.value)) {
            if (textOf(seed).find_first_not_of("0123456789") != std::string::npos)
                fail(seed, "a seed is a whole number");
            experiment.seeds.push_back(textOf(seed));
        }
    else if (section.key == "steps")
        for (const Member& step : membersOf(section.value))
            experiment.steps.push_back(readStep(names.declare(step), step.value));
    else if (section.key == "scores")
        for (const YAML::Node& key : itemsOf(section.value))
            experiment.scores.emplace_back(measureNamed(textOf(key)).key);
    else if (section.key != "version")
        fail(section.place,
             fmt::format("'{}' is none of version, title, inputs, grid, seeds, steps and scores",
                         section.key));
}

Experiment parse(const YAML::Node& root) {
    if (!root.IsMap() || !root["version"] || root["version"].as<int>(0) < 1)
        throw Error(fmt::format("an experiment starts with 'version: {}'", formatVersion));
    if (root["version"].as<int>() > formatVersion)
        throw Error("was written for a newer Pitchlens");

    Experiment experiment;
    Names names;
    for (const Member& section : membersOf(root))
        readSection(section, names, experiment);
    if (experiment.steps.empty())
        throw Error("has no steps");
    if (experiment.seeds.empty())
        experiment.seeds = {"0"};
    return experiment;
}

} // namespace

Experiment readExperiment(const std::filesystem::path& file) {
    const std::string text = readFile(file, largestFile);
    try {
        Experiment experiment = parse(YAML::Load(text));
        experiment.file = file;
        return experiment;
    } catch (const YAML::Exception& mistake) {
        throw Error(file, fmt::format("line {}: {}", mistake.mark.line + 1, mistake.msg));
    } catch (const Error& mistake) {
        throw Error(file, mistake.what());
    }
}

} // namespace pitchlens
