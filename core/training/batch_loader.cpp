#include "training/batch_loader.h"

#include "support/parallel.h"
#include "training/precision.h"

#include <torch/torch.h>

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
    torch::set_num_threads(1); // here and in later threads; a second team would fight the network's for cores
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
    std::map<std::string, std::vector<torch::Tensor>> rows;
    for (std::int64_t index = m_share.first; index < m_share.first + m_share.count; ++index)
        for (const auto& [name, tensor] : m_recipe.example(m_share.source.fork(step).fork(index), index))
            rows[name].push_back(tensor);

    Batch batch;
    for (const auto& [name, tensors] : rows) {
        std::vector<std::int64_t> shape = tensors[0].sizes().vec();
        shape.insert(shape.begin(), std::ssize(tensors));
        batch[name] = torch::empty(shape, tensors[0].options().pinned_memory(m_device.isCuda()));
        torch::stack_out(batch[name], tensors);
    }
    return batch;
}

} // namespace pitchlens
