#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// An experiment file as it is written; experiment_plan.h works out what it asks for.

namespace pitchlens {

/// A command that a step can run.
struct StepKind {
    std::string_view command;
    std::string_view operand; ///< the key of its positional argument, if it has one
};

/// A single argument. `text` may be "$NAME", for an input, a grid axis, an earlier step or the seed.
struct Word {
    std::string prefix; ///< "KEY=" for a member of a map
    std::string text;
};

/// A scalar, a list or a map of the file, flattened.
using Words = std::vector<Word>;

struct StepDeclaration {
    std::string name;
    StepKind kind;
    std::map<std::string, Words> options; ///< by their names on the command line, without the dashes
};

struct GridAxis {
    struct Value {
        std::string label;
        Words words;
    };

    std::string name;
    std::vector<Value> values;
};

struct Experiment {
    std::filesystem::path file; ///< the paths in it are relative to its folder
    std::string title;
    std::map<std::string, std::string> inputs; ///< the paths that the user must supply, each described
    std::vector<GridAxis> grid;
    std::vector<std::string> seeds;
    std::vector<StepDeclaration> steps;
    std::vector<std::string> scores; ///< the keys of the table's measures; empty for the headline ones
};

/// Throws Error, naming the line, if the file is wrong or of a newer version.
Experiment readExperiment(const std::filesystem::path& file);

} // namespace pitchlens
