#include "gpu/device_info.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/instance.hpp"

namespace wavereel {
namespace {

constexpr size_t mostDevices = 64;

/// Longer numbers are parts of names, as in "4090".
bool isIndex(std::string_view text) {
    return !text.empty() && text.size() <= 2 && text.find_first_not_of("0123456789") == text.npos;
}

bool isMeant(const DeviceInfo& device, const std::string& wanted) {
    if (wanted == "auto") return true;
    if (wanted == "gpu") return device.kind != DeviceKind::Cpu;
    if (wanted == "cpu") return device.kind == DeviceKind::Cpu;
    if (isIndex(wanted)) return wanted == std::to_string(device.index);
    return lowercase(device.name).find(wanted) != std::string::npos;
}

std::vector<std::string_view> partsOf(std::string_view list) {
    std::vector<std::string_view> parts;
    for (const auto part : std::views::split(list, ',')) parts.push_back(trimmed({part.begin(), part.end()}));
    return parts;
}

}  // namespace

std::string_view toString(DeviceKind kind) {
    switch (kind) {
        case DeviceKind::Discrete: return "discrete GPU";
        case DeviceKind::Integrated: return "integrated GPU";
        case DeviceKind::Virtual: return "virtual GPU";
        case DeviceKind::Cpu: break;
    }
    return "CPU";
}

std::vector<DeviceInfo> listDevices() {
    return gpu::Instance().describeDevices();
}

const DeviceInfo& chooseDevice(std::span<const DeviceInfo> devices, std::string_view wanted) {
    const std::string lower = lowercase(wanted);
    const auto rank = [](const DeviceInfo& device) { return std::pair(!device.lacks.empty(), device.kind); };
    const DeviceInfo* best = nullptr;
    std::string names;
    for (const DeviceInfo& device : devices) {
        names += fmt::format("{}{} \"{}\"", names.empty() ? "" : ", ", device.index, device.name);
        if (isMeant(device, lower) && (best == nullptr || rank(device) < rank(*best))) best = &device;
    }
    if (best == nullptr && lower == "gpu") {
        throw MachineError("no GPU was found; install its Vulkan driver, or leave --device out to use " + names);
    }
    if (best == nullptr && lower == "cpu") throw MachineError("no CPU device was found; install mesa-vulkan-drivers");
    if (best == nullptr) throw InputError(fmt::format("no device matches \"{}\"; there are: {}", wanted, names));
    if (!best->lacks.empty()) {
        throw MachineError(
            fmt::format("\"{}\" lacks {}; update its driver, or install mesa-vulkan-drivers to render "
                        "on the CPU",
                        best->name, best->lacks));
    }
    return *best;
}

bool namesSeveral(std::string_view wanted) {
    return lowercase(wanted) == "all" ||
           (wanted.find(',') != wanted.npos && wanted.find_first_not_of("0123456789, ") == wanted.npos);
}

bool mayBeChosen(const DeviceInfo& device, std::string_view wanted) {
    const std::string lower = lowercase(wanted);
    if (!namesSeveral(wanted)) return isMeant(device, lower);
    return lower == "all" || std::ranges::count(partsOf(wanted), std::to_string(device.index)) > 0;
}

std::vector<DeviceInfo> chooseDevices(std::span<const DeviceInfo> devices, std::string_view wanted) {
    if (!namesSeveral(wanted)) return {chooseDevice(devices, wanted)};
    std::vector<DeviceInfo> chosen;
    if (lowercase(wanted) == "all") {
        std::ranges::copy_if(devices, std::back_inserter(chosen), [](const DeviceInfo& device) {
            return device.kind != DeviceKind::Cpu && device.lacks.empty();
        });
        return chosen.empty() ? std::vector{chooseDevice(devices, "auto")} : chosen;
    }
    for (const std::string_view index : partsOf(wanted)) {
        if (!isIndex(index))
            throw InputError(fmt::format("\"{}\" is not a list of devices; write indices such as 0,1", wanted));
        if (chosen.size() == mostDevices)
            throw InputError(fmt::format("at most {} devices can be listed", mostDevices));
        chosen.push_back(chooseDevice(devices, index));
    }
    return chosen;
}

}  // namespace wavereel
