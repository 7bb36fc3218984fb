#include "gpu/pipelines.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "gpu/dead_calls.hpp"
#include "gpu/image.hpp"
#include "gpu/program_needs.hpp"

namespace wavereel::gpu {
namespace {

VkPipelineRasterizationStateCreateInfo rasterizationOf(const RenderState& state) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .depthClampEnable = state.depthClamp,
            .polygonMode = state.wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
            .cullMode = state.cull,
            .frontFace = state.mirrored ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depthStencilOf(const PipelineSpec& spec) {
    const auto face = [](const StencilState& state) {
        return VkStencilOpState{state.fail, state.pass, state.depthFail, state.compare};
    };
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = spec.targets.depth != VK_FORMAT_UNDEFINED,
            .depthWriteEnable = spec.state.depthWrite,
            .depthCompareOp = spec.state.depthTest,
            .stencilTestEnable = spec.state.usesStencil(),
            .front = face(spec.state.frontStencil),
            .back = face(spec.state.backStencil)};
}

VkPipelineColorBlendAttachmentState blendOf(const BlendState& blend) {
    return {.blendEnable = blend.isOn(),
            .srcColorBlendFactor = blend.source,
            .dstColorBlendFactor = blend.target,
            .colorBlendOp = blend.operation,
            .srcAlphaBlendFactor = blend.sourceAlpha,
            .dstAlphaBlendFactor = blend.targetAlpha,
            .alphaBlendOp = blend.alphaOperation,
            .colorWriteMask = blend.channels};
}

void createGraphicsPipeline(VkDevice device, const PipelineSpec& spec,
                            const std::vector<VkPipelineShaderStageCreateInfo>& stages, Pipeline& pipeline) {
    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
    const auto inputCount = static_cast<uint32_t>(spec.program->inputs.size());
    for (uint32_t index = 0; index < inputCount; ++index) {
        bindings.push_back({index, 0, spec.program->inputs[index].rate});
        attributes.push_back({index, index, spec.program->inputs[index].format, 0});
    }
    const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     .vertexBindingDescriptionCount = inputCount,
                                                     .pVertexBindingDescriptions = bindings.data(),
                                                     .vertexAttributeDescriptionCount = inputCount,
                                                     .pVertexAttributeDescriptions = attributes.data()};
    const bool tessellates = spec.program->tessellates();
    const VkPipelineTessellationStateCreateInfo patches{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, .patchControlPoints = 3};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = tessellates ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterization = rasterizationOf(spec.state);
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(spec.targets.samples),
        .alphaToCoverageEnable = spec.state.alphaToCoverage};
    const VkPipelineDepthStencilStateCreateInfo depthStencil = depthStencilOf(spec);
    const uint32_t colorCount = spec.targets.color == VK_FORMAT_UNDEFINED ? 0 : 1;
    const VkPipelineColorBlendAttachmentState attachment = blendOf(spec.state.blend);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = colorCount,
                                                    .pAttachments = &attachment};
    std::vector dynamicStates{VK_DYNAMIC_STATE_VIEWPORT,          VK_DYNAMIC_STATE_SCISSOR,
                              VK_DYNAMIC_STATE_DEPTH_BIAS_ENABLE, VK_DYNAMIC_STATE_DEPTH_BIAS,
                              VK_DYNAMIC_STATE_STENCIL_REFERENCE, VK_DYNAMIC_STATE_STENCIL_COMPARE_MASK,
                              VK_DYNAMIC_STATE_STENCIL_WRITE_MASK};
    if (inputCount > 0) dynamicStates.push_back(VK_DYNAMIC_STATE_VERTEX_INPUT_BINDING_STRIDE);
    const VkPipelineDynamicStateCreateInfo dynamic{.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                   .dynamicStateCount = static_cast<uint32_t>(dynamicStates.size()),
                                                   .pDynamicStates = dynamicStates.data()};
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colorCount,
        .pColorAttachmentFormats = &spec.targets.color,
        .depthAttachmentFormat = spec.targets.depth,
        .stencilAttachmentFormat = hasStencil(spec.targets.depth) ? spec.targets.depth : VK_FORMAT_UNDEFINED};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .stageCount = static_cast<uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pTessellationState = tessellates ? &patches : nullptr,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depthStencil,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = pipeline.layout};
    check(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, pipeline.handle.put(device)),
          "creating a graphics pipeline");
}

}  // namespace

void Pipelines::prepare(const PipelineList& list) {
    std::vector<const PipelineSpec*> missing;
    for (const auto& [key, spec] : list.specs) {
        if (!pipelines_.isReady(key)) missing.push_back(&spec);
    }
    if (missing.empty()) return;
    forEachInParallel(missing.size(), [&](size_t index) {
        pipelines_.get(missing[index]->key(), [&] { return create(*missing[index]); });
    });
}

const Pipeline& Pipelines::get(const PipelineSpec& spec) {
    return pipelines_.get(spec.key(), [&] {
        ++unprepared_;
        return create(spec);
    });
}

Pipeline Pipelines::create(const PipelineSpec& spec) {
    const std::string_view name = spec.program->stages[0].shaderName;
    owner_.require(firstOf({lacksFor(owner_.physical(), *spec.program), lacksFor(owner_.physical(), spec)}),
                   name.empty() ? "this scene" : fmt::format("the shader \"{}\"", name));

    std::array<VkSpecializationMapEntry, std::tuple_size_v<Constants>> entries{};
    for (uint32_t id = 0; id < entries.size(); ++id) entries[id] = {id, 4 * id, 4};
    const VkSpecializationInfo constants{entries.size(), entries.data(), sizeof(Constants), spec.constants.data()};
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    stages.reserve(spec.program->stages.size());
    for (ShaderStage stage : spec.program->stages) {
        std::vector<uint32_t> pruned;
        if (owner_.info().kind == DeviceKind::Cpu) {
            pruned = withoutDeadCalls(stage.spirv, spec.constants);
            stage.spirv = bytesOf(pruned.data(), pruned.size());
            stage.hash = hashOf(stage.spirv);
        }
        stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = stage.kind,
                          .module = shader(stage),
                          .pName = "main",
                          .pSpecializationInfo = &constants});
    }

    Pipeline pipeline{.layout = layout(spec.program->sets),
                      .pushedSet = static_cast<uint32_t>(spec.program->sets.size() - 1)};
    if (stages[0].stage != VK_SHADER_STAGE_COMPUTE_BIT) {
        createGraphicsPipeline(device_, spec, stages, pipeline);
        return pipeline;
    }
    pipeline.point = VK_PIPELINE_BIND_POINT_COMPUTE;
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .flags = VK_PIPELINE_CREATE_DISPATCH_BASE_BIT,
                                           .stage = stages[0],
                                           .layout = pipeline.layout};
    check(vkCreateComputePipelines(device_, nullptr, 1, &info, nullptr, pipeline.handle.put(device_)),
          "creating a compute pipeline");
    return pipeline;
}

VkShaderModule Pipelines::shader(const ShaderStage& stage) {
    return shaders_.get(stage.hash, [&] {
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = stage.spirv.size(),
                                            .pCode = reinterpret_cast<const uint32_t*>(stage.spirv.data())};
        Owned<VkShaderModule, vkDestroyShaderModule> module;
        check(vkCreateShaderModule(device_, &info, nullptr, module.put(device_)), "loading a shader");
        return module;
    });
}

VkDescriptorSetLayout Pipelines::setLayout(const std::vector<Binding>& bindings, bool pushed) {
    return sets_.get({bindings, pushed}, [&] {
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
        Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout> set;
        check(vkCreateDescriptorSetLayout(device_, &info, nullptr, set.put(device_)),
              "creating a descriptor set layout");
        return set;
    });
}

VkPipelineLayout Pipelines::layout(const std::vector<std::vector<Binding>>& sets) {
    return layouts_.get(sets, [&] {
        std::vector<VkDescriptorSetLayout> handles;
        handles.reserve(sets.size());
        for (const std::vector<Binding>& set : sets) handles.push_back(setLayout(set, &set == &sets.back()));
        const VkPushConstantRange constants{everyStage, 0, 128};
        const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                              .setLayoutCount = static_cast<uint32_t>(handles.size()),
                                              .pSetLayouts = handles.data(),
                                              .pushConstantRangeCount = 1,
                                              .pPushConstantRanges = &constants};
        Owned<VkPipelineLayout, vkDestroyPipelineLayout> made;
        check(vkCreatePipelineLayout(device_, &info, nullptr, made.put(device_)), "creating a pipeline layout");
        return made;
    });
}

VkSampler Pipelines::sampler(const SamplerSpec& spec) {
    return samplers_.get(spec, [&] {
        const VkFilter filter = spec.linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
        const VkSamplerCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = filter,
            .minFilter = filter,
            .mipmapMode = spec.linear && spec.mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
            .addressModeU = spec.wrapU,
            .addressModeV = spec.wrapV,
            .addressModeW = spec.wrapU,
            .maxLod = spec.mipmaps ? VK_LOD_CLAMP_NONE : 0};
        Owned<VkSampler, vkDestroySampler> made;
        check(vkCreateSampler(device_, &info, nullptr, made.put(device_)), "creating a sampler");
        return made;
    });
}

}  // namespace wavereel::gpu
