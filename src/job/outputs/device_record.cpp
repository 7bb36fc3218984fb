#include "job/outputs/device_record.hpp"

#include <sstream>

#include <fmt/format.h>

namespace wavereel {

std::string recordOf(const DeviceInfo& device) {
    return fmt::format("{}\n{}\n{} {}\n", device.name, device.driver, device.index, static_cast<int>(device.kind));
}

std::optional<DeviceInfo> recordedDevice(const std::string& record, std::string_view wanted) {
    std::istringstream lines(record);
    DeviceInfo device;
    int kind = 0;
    if (!(getline(lines, device.name) && getline(lines, device.driver) && lines >> device.index >> kind)) {
        return std::nullopt;
    }
    device.kind = static_cast<DeviceKind>(kind);
    return mayBeChosen(device, wanted) ? std::optional(device) : std::nullopt;
}

std::string describeDevice(const DeviceInfo& device) {
    return fmt::format("{} ({}, {})", device.name, toString(device.kind), device.driver);
}

}  // namespace wavereel
