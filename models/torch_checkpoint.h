#pragma once

#include "pickle.h"
#include "training/model_file.h"

namespace pitchlens {

/// What torch.save wrote: a zip archive of a pickle and of tensors' values. Nothing in it is executed.
class TorchCheckpoint {
public:
    /// Throws Error.
    explicit TorchCheckpoint(std::string_view bytes);

    const Pickle::Value& root() const { return m_pickle->root(); }

    /// The float32 tensors among a mapping's values, such as a state_dict's. Throws Error.
    NamedTensors tensorsIn(const Pickle::Value& mapping) const;

private:
    torch::Tensor tensorOf(const Pickle::Value& arguments) const;

    std::map<std::string, torch::Tensor, std::less<>> m_records; ///< the archive's files, as bytes
    std::optional<Pickle> m_pickle;
};

} // namespace pitchlens
