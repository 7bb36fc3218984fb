#include "gpu/pipelines.hpp"

#include <array>

#include "core/hash.hpp"
#include "gpu/image.hpp"

namespace wavereel::gpu {
namespace {

/// Describes shader stages whose specialisation constants are `values`, which must outlive it.
class Specialization {
public:
    explicit Specialization(const std::vector<uint32_t>& values) {
        for (uint32_t id = 0; id < values.size(); ++id) entries_.push_back({id, 4 * id, 4});
        info_ = {static_cast<uint32_t>(entries_.size()), entries_.data(), 4 * values.size(), values.data()};
    }

    VkPipelineShaderStageCreateInfo stage(VkShaderStageFlagBits kind, VkShaderModule shader) const {
        return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = kind,
                .module = shader,
                .pName = "main",
                .pSpecializationInfo = &info_};
    }

private:
    std::vector<VkSpecializationMapEntry> entries_;
    VkSpecializationInfo info_{};
};

VkPipelineRasterizationStateCreateInfo rasterizationOf(const GraphicsSpec& spec) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .depthClampEnable = spec.depthClamp,
            .polygonMode = spec.wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
            .cullMode = spec.cull,
            .frontFace = spec.mirrored ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE,
            .depthBiasEnable = spec.depthBiasSlope != 0 || spec.depthBiasUnits != 0,
            .depthBiasConstantFactor = spec.depthBiasUnits,
            .depthBiasSlopeFactor = spec.depthBiasSlope,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depthStencilOf(const GraphicsSpec& spec) {
    const auto face = [](const StencilState& state) {
        return VkStencilOpState{state.fail,     state.pass,      state.depthFail, state.compare,
                                state.readMask, state.writeMask, state.reference};
    };
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = spec.targets.depth != VK_FORMAT_UNDEFINED,
            .depthWriteEnable = spec.depthWrite,
            .depthCompareOp = spec.depthTest,
            .stencilTestEnable = spec.frontStencil != StencilState{} || spec.backStencil != StencilState{},
            .front = face(spec.frontStencil),
            .back = face(spec.backStencil)};
}

VkPipelineColorBlendAttachmentState blendOf(const BlendState& blend) {
    return {.blendEnable = blend != BlendState{.channels = blend.channels},
            .srcColorBlendFactor = blend.source,
            .dstColorBlendFactor = blend.target,
            .colorBlendOp = blend.operation,
            .srcAlphaBlendFactor = blend.sourceAlpha,
            .dstAlphaBlendFactor = blend.targetAlpha,
            .alphaBlendOp = blend.alphaOperation,
            .colorWriteMask = blend.channels};
}

void createGraphicsPipeline(VkDevice device, const GraphicsSpec& spec, VkPipeline* pipeline) {
    const Specialization specialization(spec.constants);
    const std::array stages{specialization.stage(VK_SHADER_STAGE_VERTEX_BIT, spec.vertex),
                            specialization.stage(VK_SHADER_STAGE_FRAGMENT_BIT, spec.fragment)};
    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
    const auto inputCount = static_cast<uint32_t>(spec.inputs.size());
    for (uint32_t index = 0; index < inputCount; ++index) {
        const VertexInput& input = spec.inputs[index];
        bindings.push_back(
            {index, input.stride, input.perInstance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
        attributes.push_back({input.location, index, input.format, 0});
    }
    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = inputCount,
                                                     .pVertexBindingDescriptions = bindings.data(),
                                                     .vertexAttributeDescriptionCount = inputCount,
                                                     .pVertexAttributeDescriptions = attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterization = rasterizationOf(spec);
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(spec.targets.samples),
        .alphaToCoverageEnable = spec.alphaToCoverage};
    const VkPipelineDepthStencilStateCreateInfo depthStencil = depthStencilOf(spec);
    const uint32_t colorCount = spec.targets.color == VK_FORMAT_UNDEFINED ? 0 : 1;
    const VkPipelineColorBlendAttachmentState attachment = blendOf(spec.blend);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colorCount,
                                                    .pAttachments = &attachment};
    constexpr std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = dynamicStates.size(),
                                                   .pDynamicStates = dynamicStates.data()};
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colorCount,
        .pColorAttachmentFormats = &spec.targets.color,
        .depthAttachmentFormat = spec.targets.depth,
        .stencilAttachmentFormat = hasStencil(spec.targets.depth) ? spec.targets.depth : VK_FORMAT_UNDEFINED};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = spec.fragment == nullptr ? 1u : 2u,
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depthStencil,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = spec.layout};
    check(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, pipeline), "creating a graphics pipeline");
}

Owned<VkPipeline, vkDestroyPipeline> createComputePipeline(VkDevice device, const ComputeSpec& spec) {
    const Specialization specialization(spec.constants);
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = specialization.stage(VK_SHADER_STAGE_COMPUTE_BIT, spec.shader),
                                           .layout = spec.layout};
    Owned<VkPipeline, vkDestroyPipeline> pipeline;
    check(vkCreateComputePipelines(device, nullptr, 1, &info, nullptr, pipeline.put(device)),
          "creating a compute pipeline");
    return pipeline;
}

}  // namespace

VkShaderModule Pipelines::shader(std::string_view spirv) {
    const Hash hash = hashOf(spirv);
    auto& shader = shaders_[{hash.high, hash.low}];
    if (shader != nullptr) return shader;
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = spirv.size(),
                                        .pCode = reinterpret_cast<const uint32_t*>(spirv.data())};
    check(vkCreateShaderModule(device_, &info, nullptr, shader.put(device_)), "loading a shader");
    return shader;
}

VkDescriptorSetLayout Pipelines::setLayout(const std::vector<Binding>& bindings, bool pushed) {
    auto& set = sets_[{bindings, pushed}];
    if (set != nullptr) return set;
    std::vector<VkDescriptorSetLayoutBinding> entries;
    entries.reserve(bindings.size());
    for (const Binding& binding : bindings) {
        entries.push_back({binding.index, binding.type, binding.count, binding.stages});
    }
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = pushed ? VkFlags{VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR} : 0,
        .bindingCount = static_cast<uint32_t>(entries.size()),
        .pBindings = entries.data()};
    check(vkCreateDescriptorSetLayout(device_, &info, nullptr, set.put(device_)), "creating a descriptor set layout");
    return set;
}

const Layout& Pipelines::layout(const std::vector<std::vector<Binding>>& sets) {
    OwnedLayout& owned = layouts_[sets];
    if (owned.handle != nullptr) return owned.layout;
    std::vector<VkDescriptorSetLayout> handles;
    handles.reserve(sets.size());
    for (const std::vector<Binding>& set : sets) handles.push_back(setLayout(set, &set == &sets.back()));
    const VkPushConstantRange constants{
        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT, 0, 128};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = static_cast<uint32_t>(handles.size()),
                                          .pSetLayouts = handles.data(),
                                          .pushConstantRangeCount = 1,
                                          .pPushConstantRanges = &constants};
    check(vkCreatePipelineLayout(device_, &info, nullptr, owned.handle.put(device_)), "creating a pipeline layout");
    owned.layout = {owned.handle, std::move(handles)};
    return owned.layout;
}

VkPipeline Pipelines::graphics(const GraphicsSpec& spec) {
    OwnedPipeline& pipeline = graphics_[spec];
    if (pipeline == nullptr) createGraphicsPipeline(device_, spec, pipeline.put(device_));
    return pipeline;
}

VkPipeline Pipelines::compute(const ComputeSpec& spec) {
    OwnedPipeline& pipeline = compute_[spec];
    if (pipeline != nullptr) return pipeline;
    const auto prepared = preparing_.extract(spec);
    pipeline = prepared ? prepared.mapped().get() : createComputePipeline(device_, spec);
    return pipeline;
}

void Pipelines::prepare(const ComputeSpec& spec) {
    if (compute_.contains(spec) || preparing_.contains(spec)) return;
    preparing_[spec] = std::async(std::launch::async, createComputePipeline, device_, spec);
}

VkSampler Pipelines::sampler(const SamplerSpec& spec) {
    auto& sampler = samplers_[spec];
    if (sampler != nullptr) return sampler;
    const VkFilter filter = spec.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    // No anisotropy: each driver does it in its own way, and pictures must agree across them.
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = spec.linear && spec.mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = spec.wrapU,
        .addressModeV = spec.wrapV,
        .addressModeW = spec.wrapU,
        .maxLod = spec.mipmaps ? VK_LOD_CLAMP_NONE : 0};
    check(vkCreateSampler(device_, &info, nullptr, sampler.put(device_)), "creating a sampler");
    return sampler;
}

}  // namespace wavereel::gpu
