#include "gpu/program_needs.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "gpu/image_needs.hpp"
#include "gpu/spirv_module.hpp"

namespace wavereel::gpu {
namespace {

// The rows follow the table of capabilities in the appendix "Vulkan Environment for SPIR-V" of the specification.

/// Every device of Vulkan 1.3 takes these.
constexpr std::array coreCapabilities{spv::CapabilityMatrix,
                                      spv::CapabilityShader,
                                      spv::CapabilitySampled1D,
                                      spv::CapabilityImage1D,
                                      spv::CapabilitySampledBuffer,
                                      spv::CapabilityImageBuffer,
                                      spv::CapabilityImageQuery,
                                      spv::CapabilityDerivativeControl,
                                      spv::CapabilityStorageImageExtendedFormats,
                                      spv::CapabilityDemoteToHelperInvocationEXT};

struct CapabilityRow {
    spv::Capability capability;
    const char* use;  ///< As the shader's author knows it.
    const char* feature;
    bool (*isOn)(const Features&);
    void (*turnOn)(Features&);
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name members.
#define FEATURE(version, name)                                              \
    #name, [](const Features& all) { return all.version.name == VK_TRUE; }, \
        [](Features& all) { all.version.name = VK_TRUE; }
// NOLINTEND(bugprone-macro-parentheses)

constexpr CapabilityRow capabilityRows[] = {
    {spv::CapabilityGeometry, "a geometry stage or SV_PrimitiveID", FEATURE(v10, geometryShader)},
    {spv::CapabilityTessellation, "tessellation", FEATURE(v10, tessellationShader)},
    {spv::CapabilityFloat64, "double", FEATURE(v10, shaderFloat64)},
    {spv::CapabilityFloat16, "16-bit floats", FEATURE(v12, shaderFloat16)},
    {spv::CapabilityInt64, "64-bit integers", FEATURE(v10, shaderInt64)},
    {spv::CapabilityInt16, "16-bit integers", FEATURE(v10, shaderInt16)},
    {spv::CapabilityInt8, "8-bit integers", FEATURE(v12, shaderInt8)},
    {spv::CapabilityInt64Atomics, "64-bit atomics", FEATURE(v12, shaderBufferInt64Atomics)},
    {spv::CapabilityStorageBuffer8BitAccess, "bytes in a buffer", FEATURE(v12, storageBuffer8BitAccess)},
    {spv::CapabilityStorageBuffer16BitAccess, "16-bit numbers in a buffer", FEATURE(v11, storageBuffer16BitAccess)},
    {spv::CapabilityUniformAndStorageBuffer16BitAccess, "16-bit uniforms",
     FEATURE(v11, uniformAndStorageBuffer16BitAccess)},
    {spv::CapabilityStorageInputOutput16, "16-bit numbers between stages", FEATURE(v11, storageInputOutput16)},
    {spv::CapabilityImageGatherExtended, "a gather with offsets", FEATURE(v10, shaderImageGatherExtended)},
    {spv::CapabilityMinLod, "a clamp on a texture's level", FEATURE(v10, shaderResourceMinLod)},
    {spv::CapabilitySampledCubeArray, "an array of cube maps", FEATURE(v10, imageCubeArray)},
    {spv::CapabilitySampledImageArrayDynamicIndexing, "an array of textures",
     FEATURE(v10, shaderSampledImageArrayDynamicIndexing)},
    {spv::CapabilityStorageImageWriteWithoutFormat, "writing to images of any format",
     FEATURE(v10, shaderStorageImageWriteWithoutFormat)},
    {spv::CapabilityClipDistance, "clip distances", FEATURE(v10, shaderClipDistance)},
    {spv::CapabilityCullDistance, "cull distances", FEATURE(v10, shaderCullDistance)},
    {spv::CapabilitySampleRateShading, "shading each sample", FEATURE(v10, sampleRateShading)},
    {spv::CapabilityInterpolationFunction, "evaluating an input at a sample", FEATURE(v10, sampleRateShading)},
    {spv::CapabilityDrawParameters, "a draw's first vertex or instance", FEATURE(v11, shaderDrawParameters)},
};

#undef FEATURE

/// Subgroup operations need no turning on. Their capabilities are in the order of these bits.
static_assert(VK_SUBGROUP_FEATURE_QUAD_BIT ==
              1 << (spv::CapabilityGroupNonUniformQuad - spv::CapabilityGroupNonUniform));

std::string lacksForCapability(const PhysicalDevice& device, spv::Capability capability, VkShaderStageFlags stage) {
    if (std::ranges::count(coreCapabilities, capability) > 0) return "";
    if (capability >= spv::CapabilityGroupNonUniform && capability <= spv::CapabilityGroupNonUniformQuad) {
        const bool offered =
            (device.v11.subgroupSupportedOperations >> (capability - spv::CapabilityGroupNonUniform) & 1) != 0 &&
            (device.v11.subgroupSupportedStages & stage) != 0;
        return offered ? "" : "more subgroupSupportedOperations or subgroupSupportedStages, for wave intrinsics";
    }
    const auto* row = std::ranges::find(capabilityRows, capability, &CapabilityRow::capability);
    if (row == std::end(capabilityRows)) return fmt::format("SPIR-V capability {}", static_cast<int>(capability));
    return row->isOn(device.features) ? "" : fmt::format("{}, for {}", row->feature, row->use);
}

/// Whether each number in a constant lies within these.
bool liesWithin(const SpirvModule& module, uint32_t constant, int32_t least, uint32_t most) {
    const SpirvModule::Instruction& value = module[constant];
    if (value.op == spv::OpConstantComposite)
        return std::ranges::all_of(value.operands,
                                   [&](uint32_t part) { return liesWithin(module, part, least, most); });
    const int32_t number = value.op == spv::OpConstant ? std::bit_cast<int32_t>(value.operands[0]) : 0;
    return number >= least && number <= int64_t{most};
}

std::string lacksForOffsets(const VkPhysicalDeviceLimits& limits, const SpirvModule& module,
                            const SpirvModule::Instruction& read) {
    const bool gathers = read.op == spv::OpImageGather || read.op == spv::OpImageDrefGather;
    const bool compares = read.op == spv::OpImageSampleDrefImplicitLod || read.op == spv::OpImageSampleDrefExplicitLod;
    const size_t maskAt = gathers || compares ? 3 : 2;
    const uint32_t mask = read.operands.size() > maskAt ? read.operands[maskAt] : 0;
    if ((mask & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsConstOffsetsMask)) == 0) return "";
    // A bias, a level or two gradients come first.
    const size_t before =
        std::popcount(mask % spv::ImageOperandsConstOffsetMask) + ((mask & spv::ImageOperandsGradMask) != 0 ? 1 : 0);
    const int32_t least = gathers ? limits.minTexelGatherOffset : limits.minTexelOffset;
    const uint32_t most = gathers ? limits.maxTexelGatherOffset : limits.maxTexelOffset;
    if (liesWithin(module, read.operands[maskAt + 1 + before], least, most)) return "";
    return fmt::format("a wider {} (it takes offsets from {} to {})",
                       gathers ? "maxTexelGatherOffset" : "maxTexelOffset", least, most);
}

std::string lacksForWorkgroup(const VkPhysicalDeviceLimits& limits, std::span<const uint32_t> size) {
    return firstOf({shortfall("maxComputeWorkGroupInvocations", size[0] * size[1] * size[2],
                              limits.maxComputeWorkGroupInvocations),
                    shortfall("maxComputeWorkGroupSize", size[0], limits.maxComputeWorkGroupSize[0]),
                    shortfall("maxComputeWorkGroupSize", size[1], limits.maxComputeWorkGroupSize[1]),
                    shortfall("maxComputeWorkGroupSize", size[2], limits.maxComputeWorkGroupSize[2])});
}

/// The limit on what a stage passes to, or takes from, its neighbour.
struct InterfaceRow {
    VkShaderStageFlagBits stage;
    spv::StorageClass direction;
    const char* name;
    uint32_t VkPhysicalDeviceLimits::* limit;
    uint32_t builtInComponents;
};

constexpr InterfaceRow interfaceRows[] = {
    {VK_SHADER_STAGE_VERTEX_BIT, spv::StorageClassOutput, "maxVertexOutputComponents",
     &VkPhysicalDeviceLimits::maxVertexOutputComponents, 4},
    {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, spv::StorageClassInput, "maxTessellationControlPerVertexInputComponents",
     &VkPhysicalDeviceLimits::maxTessellationControlPerVertexInputComponents, 0},
    {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, spv::StorageClassOutput,
     "maxTessellationControlPerVertexOutputComponents",
     &VkPhysicalDeviceLimits::maxTessellationControlPerVertexOutputComponents, 0},
    {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, spv::StorageClassInput, "maxTessellationEvaluationInputComponents",
     &VkPhysicalDeviceLimits::maxTessellationEvaluationInputComponents, 0},
    {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, spv::StorageClassOutput, "maxTessellationEvaluationOutputComponents",
     &VkPhysicalDeviceLimits::maxTessellationEvaluationOutputComponents, 4},
    {VK_SHADER_STAGE_GEOMETRY_BIT, spv::StorageClassInput, "maxGeometryInputComponents",
     &VkPhysicalDeviceLimits::maxGeometryInputComponents, 0},
    {VK_SHADER_STAGE_GEOMETRY_BIT, spv::StorageClassOutput, "maxGeometryOutputComponents",
     &VkPhysicalDeviceLimits::maxGeometryOutputComponents, 4},
    {VK_SHADER_STAGE_FRAGMENT_BIT, spv::StorageClassInput, "maxFragmentInputComponents",
     &VkPhysicalDeviceLimits::maxFragmentInputComponents, 0},
};

std::string lacksForVariable(const VkPhysicalDeviceLimits& limits, const SpirvModule& module,
                             const SpirvModule::Instruction& variable, VkShaderStageFlagBits stage) {
    const std::optional<uint32_t> location = module.decoration(variable.id, spv::DecorationLocation);
    for (const InterfaceRow& row : interfaceRows) {
        if (!location || row.stage != stage || row.direction != variable.operands[0]) continue;
        // Stages that take whole primitives see an array of their corners.
        const bool hasCorners = stage == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT ||
                                (stage != VK_SHADER_STAGE_FRAGMENT_BIT && row.direction == spv::StorageClassInput);
        const uint32_t type = module.pointee(variable);
        const uint32_t end = *location + module.partsOf(hasCorners ? module[type].operands[0] : type, true);
        return shortfall(row.name, 4 * end + row.builtInComponents, limits.*row.limit);
    }
    return "";
}

std::string lacksForStage(const PhysicalDevice& device, const ShaderStage& stage) {
    const SpirvModule module(stage.spirv);
    uint64_t sharedBytes = 0;
    for (const SpirvModule::Instruction& instruction : module.instructions()) {
        const auto& [op, type, id, operands] = instruction;
        std::string lacks;
        if (op == spv::OpCapability) {
            lacks = lacksForCapability(device, static_cast<spv::Capability>(operands[0]), stage.kind);
        } else if (op == spv::OpExecutionMode && operands[1] == spv::ExecutionModeLocalSize) {
            lacks = lacksForWorkgroup(device.limits, operands.subspan(2));
        } else if (op == spv::OpVariable && operands[0] == spv::StorageClassWorkgroup) {
            sharedBytes += sizeof(uint32_t) * module.partsOf(module.pointee(instruction));
        } else if (op == spv::OpVariable) {
            lacks = lacksForVariable(device.limits, module, instruction, stage.kind);
        } else if (op >= spv::OpImageSampleImplicitLod && op <= spv::OpImageDrefGather) {
            lacks = lacksForOffsets(device.limits, module, instruction);
        }
        if (!lacks.empty()) return lacks;
    }
    return shortfall("maxComputeSharedMemorySize", sharedBytes, device.limits.maxComputeSharedMemorySize);
}

}  // namespace

// It counts all of a program's bindings against each stage. The limits on a whole layout are several times these.
std::string lacksForDescriptors(const PhysicalDevice& device, const Program& program) {
    std::map<VkDescriptorType, uint32_t> counts;
    uint32_t all = 0;
    uint32_t pushed = 0;
    for (const std::vector<Binding>& set : program.sets) {
        pushed = 0;
        for (const Binding& binding : set) {
            counts[binding.type] += binding.count;
            pushed += binding.count;
        }
        all += pushed;
    }
    const VkPhysicalDeviceLimits& limits = device.limits;
    const uint32_t textures = counts[VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER];
    return firstOf(
        {shortfall("maxPerStageDescriptorSamplers", textures, limits.maxPerStageDescriptorSamplers),
         shortfall("maxPerStageDescriptorSampledImages", textures, limits.maxPerStageDescriptorSampledImages),
         shortfall("maxPerStageDescriptorUniformBuffers", counts[VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER],
                   limits.maxPerStageDescriptorUniformBuffers),
         shortfall("maxPerStageDescriptorStorageBuffers", counts[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER],
                   limits.maxPerStageDescriptorStorageBuffers),
         shortfall("maxPerStageDescriptorStorageImages", counts[VK_DESCRIPTOR_TYPE_STORAGE_IMAGE],
                   limits.maxPerStageDescriptorStorageImages),
         shortfall("maxPerStageResources", all, limits.maxPerStageResources),
         shortfall("maxPushDescriptors", pushed, device.maxPushDescriptors),
         shortfall("maxVertexInputAttributes", program.inputs.size(), limits.maxVertexInputAttributes)});
}

void enableShaderFeatures(const Features& offered, Features& enabled) {
    for (const CapabilityRow& row : capabilityRows) {
        if (row.isOn(offered)) row.turnOn(enabled);
    }
}

std::string lacksFor(const PhysicalDevice& device, const Program& program) {
    for (const ShaderStage& stage : program.stages) {
        if (std::string lacks = lacksForStage(device, stage); !lacks.empty()) return lacks;
    }
    return lacksForDescriptors(device, program);
}

std::string lacksFor(const PhysicalDevice& device, const PipelineSpec& spec) {
    const VkPhysicalDeviceFeatures& features = device.features.v10;
    if (spec.state.wireframe && features.fillModeNonSolid == VK_FALSE) return "fillModeNonSolid, for a wireframe";
    if (spec.state.depthClamp && features.depthClamp == VK_FALSE) return "depthClamp, to cast a sun's shadow";
    const auto lacksForTarget = [&](VkFormat format, VkFormatFeatureFlags uses) {
        return format == VK_FORMAT_UNDEFINED ? "" : lacksFor(device, format, uses);
    };
    const VkFormatFeatureFlags blending = spec.state.blend.isOn() ? VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT : 0;
    return firstOf({lacksForTarget(spec.targets.color, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | blending),
                    lacksForTarget(spec.targets.depth, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)});
}

}  // namespace wavereel::gpu
