#include "render/context.hpp"

#include "core/embedded.hpp"

namespace wavereel {

std::span<const EmbeddedFile> builtInShaders();

VkShaderModule RenderContext::shader(std::string_view name) {
    VkShaderModule& module = shaders_[name];
    if (module == nullptr) module = pipelines.shader(findEmbedded(builtInShaders(), name).value());
    return module;
}

void RenderContext::bindKernel(gpu::Commands& commands, std::string_view name, const gpu::Layout& layout,
                               std::vector<uint32_t> constants) {
    commands.bindCompute(pipelines.compute({layout.handle, shader(name), std::move(constants)}), layout);
}

}  // namespace wavereel
