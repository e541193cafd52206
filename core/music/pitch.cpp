#include "music/pitch.h"

#include <array>
#include <string_view>

namespace pitchlens {
namespace {

constexpr std::array<std::string_view, 12> names = {"C",  "C♯", "D",  "D♯", "E",  "F",
                                                    "F♯", "G",  "G♯", "A",  "A♯", "B"};

int pitchClass(int key) {
    return (key % 12 + 12) % 12;
}

} // namespace

std::string keyName(int key) {
    return std::string(names[pitchClass(key)]) + std::to_string((key - pitchClass(key)) / 12 - 1);
}

bool isBlackKey(int key) {
    return names[pitchClass(key)].size() > 1;
}

} // namespace pitchlens
