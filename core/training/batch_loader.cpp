#include "training/batch_loader.h"

#include "support/parallel.h"
#include "training/precision.h"

#include <torch/torch.h>

#include <cstring>

namespace pitchlens {

BatchLoader::BatchLoader(const Recipe& recipe, BatchShare share, Device device, std::int64_t firstStep)
    : m_recipe(recipe), m_share(share), m_device(device), m_nextToTake(firstStep), m_nextToMake(firstStep) {
    // A GPU leaves the cores to loading; on the CPU the network needs most of them.
    const int workers = std::clamp(device.isCuda() ? threadCount() - 1 : threadCount() / 4, 1, 16);
    m_lookAhead = workers + 1;
    for (int worker = 0; worker < workers; ++worker)
        m_workers.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

Batch BatchLoader::next() {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_coming.contains(m_nextToTake); });
    std::future<Batch> coming = std::move(m_coming.extract(m_nextToTake++).mapped());
    lock.unlock();
    m_changed.notify_all();

    Batch batch = coming.get();
    for (auto& [name, tensor] : batch)
        tensor = tensor.to(torchDevice(m_device), /*non_blocking=*/true);
    return batch;
}

void BatchLoader::work(const std::stop_token& stop) {
    const auto hasRoom = [this] { return m_nextToMake < m_nextToTake + m_lookAhead; };
    std::unique_lock lock(m_mutex);
    while (m_changed.wait(lock, stop, hasRoom) && !stop.stop_requested()) {
        const std::int64_t step = m_nextToMake++;
        std::packaged_task<Batch()> task([this, step] { return make(step); });
        m_coming[step] = task.get_future();
        lock.unlock();
        m_changed.notify_all();
        task();
        lock.lock();
    }
}

Batch BatchLoader::make(std::int64_t step) const {
    const c10::DeviceGuard guard(torchDevice(m_device)); // or pinning would start a context on the first GPU
    Batch batch;
    for (std::int64_t row = 0; row < m_share.count; ++row) {
        const std::int64_t index = m_share.first + row;
        const Example example = m_recipe.example(m_share.source.fork(step).fork(index), index);
        TORCH_CHECK(row == 0 || example.size() == batch.size(), "examples differ in their tensors");
        for (const auto& [name, tensor] : example) {
            if (row == 0) {
                std::vector<std::int64_t> shape = tensor.sizes().vec();
                shape.insert(shape.begin(), m_share.count);
                batch[name] = torch::empty(shape, tensor.options().pinned_memory(m_device.isCuda()));
            }
            // Copying through LibTorch would give each worker a team of threads of its own.
            const torch::Tensor place = batch.at(name)[row];
            TORCH_CHECK(place.sizes() == tensor.sizes() && place.dtype() == tensor.dtype(),
                        "examples differ in the shape or type of '", name, "'");
            if (tensor.numel() > 0)
                std::memcpy(place.data_ptr(), tensor.contiguous().const_data_ptr(), tensor.nbytes());
        }
    }
    return batch;
}

} // namespace pitchlens
