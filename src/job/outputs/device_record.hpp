#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gpu/device_info.hpp"

namespace wavereel {

/// The lines of text by which a segment or a frame remembers what drew it.
std::string recordOf(const DeviceInfo& device);

/// The recorded device, if `wanted` (as `chooseDevice` reads it) could have chosen it. This needs no Vulkan.
std::optional<DeviceInfo> recordedDevice(const std::string& record, std::string_view wanted);

/// "NAME (KIND, DRIVER)"
std::string describeDevice(const DeviceInfo& device);

}  // namespace wavereel
