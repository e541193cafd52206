#include "torch_checkpoint.h"

#include "support/error.h"

#include <caffe2/serialize/inline_container.h>

#include <sstream>

namespace pitchlens {
namespace {

std::vector<std::int64_t> countsIn(const Pickle::Value& sequence) {
    constexpr std::size_t mostDimensions = 8;
    if (sequence.items.size() > mostDimensions)
        throw Error("a tensor has too many dimensions");
    std::vector<std::int64_t> counts(sequence.items.size());
    std::ranges::transform(sequence.items, counts.begin(), &Pickle::Value::count);
    return counts;
}

} // namespace

TorchCheckpoint::TorchCheckpoint(std::string_view bytes) try {
    std::istringstream stream{std::string(bytes)};
    caffe2::serialize::PyTorchStreamReader archive(&stream);
    std::size_t spare = bytes.size(); // torch.save does not compress
    for (const std::string& name : archive.getAllRecords()) {
        const std::size_t size = archive.getRecordSize(name);
        if (size > spare)
            throw Error("it is compressed or damaged");
        spare -= size;
        const torch::Tensor& record = m_records[name] =
            torch::empty({static_cast<std::int64_t>(size)}, torch::kUInt8);
        archive.getRecord(name, record.data_ptr(), size);
    }
    const auto contents = m_records.find("data.pkl");
    if (contents == m_records.end())
        throw Error("not a PyTorch checkpoint");
    m_pickle.emplace(std::string_view(static_cast<const char*>(contents->second.const_data_ptr()),
                                      contents->second.nbytes()));
} catch (const c10::Error&) {
    throw Error("not a PyTorch checkpoint, or a damaged one");
}

NamedTensors TorchCheckpoint::tensorsIn(const Pickle::Value& mapping) const {
    NamedTensors tensors;
    for (const auto& [key, value] : mapping.entries)
        if (value->text == "torch._utils\n_rebuild_tensor_v2")
            if (const torch::Tensor tensor = tensorOf((*value)[0]); tensor.defined())
                tensors[std::string(key->text)] = tensor;
    return tensors;
}

/// The arguments are a storage, an offset, a shape and strides. A storage is ("storage", type, file, ...).
torch::Tensor TorchCheckpoint::tensorOf(const Pickle::Value& arguments) const try {
    const Pickle::Value& storage = arguments[0][0];
    if (storage[1].text != "torch\nFloatStorage")
        return {};
    const auto record = m_records.find("data/" + std::string(storage[2].text));
    if (record == m_records.end())
        throw Error("a tensor's values are missing");
    const torch::Tensor values = record->second.view(torch::kFloat);
    const torch::Tensor tensor =
        values.as_strided(countsIn(arguments[2]), countsIn(arguments[3]), arguments[1].count());
    if (tensor.numel() > values.numel())
        throw Error("a tensor is larger than its values");
    return tensor;
} catch (const c10::Error&) {
    throw Error("a tensor does not fit its values");
}

} // namespace pitchlens
