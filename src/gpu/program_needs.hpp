#pragma once

#include "gpu/physical_device.hpp"
#include "gpu/pipeline_spec.hpp"

// What programs and pipelines ask of a device. Each `lacksFor` names the first thing that the device lacks, and is
// empty if there is none.

namespace wavereel::gpu {

/// Turns on each feature that a shader may ask for and that is offered.
void enableShaderFeatures(const Features& offered, Features& enabled);

/// Its stages' capabilities, interfaces and workgroups, and its descriptors.
std::string lacksFor(const PhysicalDevice& device, const Program& program);

/// Its descriptors alone.
std::string lacksForDescriptors(const PhysicalDevice& device, const Program& program);

/// Its state and targets, but not its program.
std::string lacksFor(const PhysicalDevice& device, const PipelineSpec& spec);

}  // namespace wavereel::gpu
