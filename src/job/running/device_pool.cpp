#include "job/running/device_pool.hpp"

#include <algorithm>

namespace wavereel {
namespace {

/// A list of devices for each kind.
std::vector<std::string> partByKind(const std::string& wanted) {
    if (!namesSeveral(wanted)) return {wanted};
    std::vector<std::string> lists;
    for (std::vector<DeviceInfo> left = chooseDevices(listDevices(), wanted); !left.empty();) {
        const DeviceInfo first = left.front();
        std::string& list = lists.emplace_back();
        for (const DeviceInfo& device : left) {
            if (device.isLike(first)) list += (list.empty() ? "" : ",") + std::to_string(device.index);
        }
        std::erase_if(left, [&](const DeviceInfo& device) { return device.isLike(first); });
    }
    return lists;
}

}  // namespace

DevicePool::DevicePool(const RendererOptions& options) {
    RendererOptions own = options;
    for (const std::string& list : partByKind(options.device)) {
        own.device = list;
        kinds_.emplace_back(own);
    }
}

std::vector<DeviceInfo> DevicePool::devices() const {
    std::vector<DeviceInfo> all;
    for (const Kind& kind : kinds_) std::ranges::copy(kind.renderer.devices(), std::back_inserter(all));
    return all;
}

void DevicePool::drawChunk(const std::function<void(Renderer&)>& draw) {
    std::unique_lock lock(mutex_);
    Kind& kind = *std::ranges::min_element(
        kinds_, {}, [](const Kind& each) { return each.chunks / static_cast<double>(each.renderer.devices().size()); });
    ++kind.chunks;
    lock.unlock();
    draw(kind.renderer);
    lock.lock();
    --kind.chunks;
}

RenderStats DevicePool::stats() const {
    RenderStats totals;
    for (const Kind& kind : kinds_) totals += kind.renderer.stats();
    return totals;
}

}  // namespace wavereel
