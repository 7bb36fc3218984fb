#include "render/plan/programs.hpp"

#include "core/embedded.hpp"
#include "core/once_map.hpp"
#include "shaders/interface.h"

namespace wavereel {

std::span<const EmbeddedFile> builtInShaders();

gpu::ShaderStage builtInStage(std::string_view name) {
    VkShaderStageFlagBits kind = VK_SHADER_STAGE_COMPUTE_BIT;
    if (name.ends_with(".vert")) kind = VK_SHADER_STAGE_VERTEX_BIT;
    if (name.ends_with(".frag")) kind = VK_SHADER_STAGE_FRAGMENT_BIT;
    return {kind, findEmbedded(builtInShaders(), name).value(), hashOf(name)};
}

const gpu::Program& pictureProgram(std::string_view name, VkDescriptorType output) {
    static OnceMap<std::string_view, gpu::Program> programs;
    return programs.get(name, [&] { return gpu::Program({builtInStage(name)}, {{textureAt(0), {1, output}}}); });
}

std::vector<gpu::Binding> viewBindings() {
    return {{VIEW_BLOCK_BINDING},   textureAt(MAPS_BINDING),        textureAt(COOKIES_BINDING, MAX_PROJECTORS),
            textureAt(SKY_BINDING), textureAt(BLURRED_SKY_BINDING), textureAt(LIGHT_COOKIES_BINDING)};
}

std::vector<gpu::Binding> materialBindings() {
    return {{MATERIAL_BLOCK_BINDING}, textureAt(TEXTURES_BINDING, SLOT_COUNT), textureAt(PROBE_BINDING)};
}

std::vector<gpu::VertexInput> meshInputs() {
    return {{VK_FORMAT_R32G32B32_SFLOAT},    {VK_FORMAT_R32G32B32_SFLOAT},   {VK_FORMAT_R32G32_SFLOAT},
            {VK_FORMAT_R32G32_SFLOAT},       {VK_FORMAT_R32G32_SFLOAT},      {VK_FORMAT_R32G32_SFLOAT},
            {VK_FORMAT_R32G32B32A32_SFLOAT}, {VK_FORMAT_R32G32B32A32_SFLOAT}};
}

}  // namespace wavereel
