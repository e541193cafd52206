#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pitchlens {

/// The pitches that a histogram is held against.
struct Scale {
    std::string name = "Equal temperament";
    int tonic = 0; ///< the key in the octave that it starts from: 0 is C

    /// Above the tonic, as a Scala file lists them: the last is where the scale repeats.
    std::vector<double> cents{100, 200, 300, 400, 500, 600, 700, 800, 900, 1000, 1100, 1200};

    double period() const { return cents.back(); }

    bool operator==(const Scale&) const = default;
};

/// Throws Error if it has no degrees, too many, or an absurd one.
void checkScale(const Scale& scale);

/// A Scala .scl file. Throws an Error that names the file and the line.
Scale readScala(const std::filesystem::path& path);

} // namespace pitchlens
