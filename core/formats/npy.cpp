#include "formats/npy.h"

#include "support/error.h"
#include "support/files.h"

#include <fmt/format.h>

#include <fstream>

namespace pitchlens {
namespace {

/// Always 128 bytes, so that it can be written again once the shape is known.
std::string headerOf(std::string_view type, const std::string& shape) {
    using namespace std::string_literals;
    const std::string fields =
        fmt::format("{{'descr': '<{}', 'fortran_order': False, 'shape': ({})}}", type, shape);
    return "\x93NUMPY\x01\x00\x76\x00"s + fmt::format("{:<117}\n", fields);
}

} // namespace

void writeNpy(const std::filesystem::path& path, std::span<const double> values) {
    streamFile(path, [&](const ByteSink& write) {
        write(headerOf("f8", fmt::format("{},", values.size())));
        write({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    });
}

void writeNpyRows(const std::filesystem::path& path, const std::function<void(const RowSink&)>& produce) {
    replaceFile(path, [&](const std::filesystem::path& temporary) {
        std::ofstream file(temporary, std::ios::binary);
        const auto requireWritten = [&] {
            if (!file)
                throw Error(path, "cannot be written: " + std::generic_category().message(errno));
        };
        std::size_t rows = 0, width = 0;
        file << headerOf("f4", {});
        produce([&](std::span<const float> row) {
            file.write(reinterpret_cast<const char*>(row.data()), row.size_bytes());
            requireWritten();
            width = row.size();
            ++rows;
        });
        file.seekp(0) << headerOf("f4", fmt::format("{}, {}", rows, width));
        file.close();
        requireWritten();
    });
}

} // namespace pitchlens
