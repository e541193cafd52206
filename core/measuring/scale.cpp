#include "measuring/scale.h"

#include "formats/label_limits.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

namespace pitchlens {
namespace {

constexpr std::size_t mostDegrees = 1200;

/// What follows a value is a remark, though spaces may stand around a ratio's stroke.
std::optional<double> centsOf(std::string line) {
    std::ranges::replace(line, ',', '.');
    const auto numberIn = [](std::string_view text) {
        text = trimmed(text);
        return text.substr(0, text.find_first_of(" \t!"));
    };
    const std::string_view first = numberIn(line);
    if (first.find('.') != std::string_view::npos)
        return parseNumber(first);
    const std::size_t stroke = line.find_first_not_of("0123456789 \t");
    const bool isRatio = stroke != std::string::npos && line[stroke] == '/';
    const auto above = parseNumber(isRatio ? trimmed(std::string_view(line).substr(0, stroke)) : first);
    const auto below = isRatio ? parseNumber(numberIn(std::string_view(line).substr(stroke + 1))) : 1;
    if (!(above > 0 && below > 0))
        return {};
    return 1200 * std::log2(*above / *below);
}

Scale parseScala(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::istringstream lines(
        std::string(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0)));
    Scale scale{.name = {}, .cents = {}};
    std::optional<double> count;
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    int number = 0;
    int described = 0; // the first line that is no comment: the description, which may be empty
    for (std::string line; std::getline(lines, line, lineEnd) && (!count || scale.cents.size() < *count);) {
        const std::string_view content = trimmed(line);
        ++number;
        if (described == 0 && !content.starts_with('!'))
            described = number;
        if (content.empty() || content.starts_with('!'))
            continue;
        if (!count && number == described) {
            scale.name = printable(content.substr(0, 80));
        } else if (!count) { // a description may run on
            count = parseNumber(trimmed(content.substr(0, content.find('!'))));
        } else if (const auto cents = centsOf(std::string(content))) {
            scale.cents.push_back(*cents);
        } else {
            throw Error(
                fmt::format("line {} is neither cents, such as 701.955, nor a ratio, such as 3/2", number));
        }
    }
    if (!count)
        throw Error("it is not a Scala scale: no line gives the number of pitches");
    if (scale.cents.size() != *count)
        throw Error(fmt::format("it announces {:g} pitches, but lists {}", *count, scale.cents.size()));
    checkScale(scale);
    return scale;
}

} // namespace

void checkScale(const Scale& scale) {
    constexpr double furthest = 12000; // cents
    if (scale.cents.empty() || scale.cents.size() > mostDegrees)
        throw Error(fmt::format("a scale must have from 1 to {} pitches", mostDegrees));
    if (scale.period() < 100 ||
        std::ranges::any_of(scale.cents, [](double cents) { return std::abs(cents) > furthest; }))
        throw Error("a scale must repeat after a semitone or more, and lie within ten octaves; cents need a "
                    "decimal point");
}

Scale readScala(const std::filesystem::path& path) {
    const std::string text = readFile(path, 1 << 20);
    Scale scale = namingFile(path, [&] { return parseScala(text); });
    if (scale.name.empty())
        scale.name = path.stem().string();
    return scale;
}

} // namespace pitchlens
