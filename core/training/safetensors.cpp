#include "training/safetensors.h"

#include "support/error.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <cstring>

namespace pitchlens {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t sizeFieldBytes = sizeof(std::uint64_t);
constexpr std::uint64_t maxHeaderBytes = 16 << 20;
constexpr std::size_t maxDimensions = 8;
constexpr std::int64_t maxExtent = std::int64_t{1} << 32;
constexpr const char* metadataKey = "__metadata__";

std::size_t elementBytes(const std::string& type) {
    static const std::map<std::string, std::size_t> sizes = {{"BOOL", 1}, {"U8", 1},   {"I8", 1},  {"I16", 2},
                                                             {"F16", 2},  {"BF16", 2}, {"I32", 4}, {"F32", 4},
                                                             {"I64", 8},  {"F64", 8}};
    const auto found = sizes.find(type);
    if (found == sizes.end())
        throw Error("it holds a tensor of the unknown type " + type);
    return found->second;
}

TensorView parseTensor(const nlohmann::json& entry, std::string_view data) {
    const auto isCount = [](const nlohmann::json& value) { return value.is_number_unsigned(); };
    if (!std::ranges::all_of(entry.at("shape"), isCount) ||
        !std::ranges::all_of(entry.at("data_offsets"), isCount))
        throw Error("its header is damaged");

    TensorView tensor{entry.at("dtype"), entry.at("shape"), {}};
    const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::uint64_t, std::uint64_t>>();
    if (begin > end || end > data.size())
        throw Error("it is truncated");
    tensor.bytes = data.substr(begin, end - begin);

    double expectedBytes = elementBytes(tensor.type); // a double cannot overflow here
    for (const std::int64_t extent : tensor.shape)
        expectedBytes *= extent >= 0 && extent <= maxExtent ? extent : NAN;
    if (tensor.shape.size() > maxDimensions || expectedBytes != tensor.bytes.size())
        throw Error("a tensor's shape does not match its size");
    return tensor;
}

} // namespace

Safetensors parseSafetensors(std::string_view bytes) try {
    std::uint64_t headerBytes = 0;
    if (bytes.size() <= sizeFieldBytes || bytes[sizeFieldBytes] != '{')
        throw Error("not a safetensors file");
    std::memcpy(&headerBytes, bytes.data(), sizeFieldBytes);
    bytes.remove_prefix(sizeFieldBytes);
    if (headerBytes > maxHeaderBytes)
        throw Error("not a safetensors file");
    if (headerBytes > bytes.size())
        throw Error("it is truncated");

    Safetensors file;
    const std::string_view data = bytes.substr(headerBytes);
    const auto header = nlohmann::json::parse(bytes.substr(0, headerBytes));
    std::size_t claimedBytes = 0;
    for (const auto& [name, entry] : header.items()) {
        if (name == metadataKey)
            entry.get_to(file.metadata);
        else
            claimedBytes += (file.tensors[name] = parseTensor(entry, data)).bytes.size();
    }
    // Overlapping tensors would let a small file fill the memory.
    if (claimedBytes != data.size())
        throw Error("its tensors do not add up to its size");
    return file;
} catch (const nlohmann::json::exception&) {
    throw Error("its header is damaged");
}

std::string serialiseSafetensors(const Safetensors& file) {
    nlohmann::json header = {{metadataKey, file.metadata}};
    std::size_t dataBytes = 0;
    for (const auto& [name, tensor] : file.tensors) {
        header[name] = {{"dtype", tensor.type},
                        {"shape", tensor.shape},
                        {"data_offsets", {dataBytes, dataBytes + tensor.bytes.size()}}};
        dataBytes += tensor.bytes.size();
    }
    std::string text = header.dump();
    text.resize((text.size() + 7) / 8 * 8, ' '); // aligns the data
    const std::uint64_t headerBytes = text.size();

    std::string bytes(reinterpret_cast<const char*>(&headerBytes), sizeFieldBytes);
    bytes.reserve(sizeFieldBytes + headerBytes + dataBytes);
    bytes += text;
    for (const auto& [name, tensor] : file.tensors)
        bytes += tensor.bytes;
    return bytes;
}

} // namespace pitchlens
