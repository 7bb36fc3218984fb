#pragma once

#include "gpu/pipeline_spec.hpp"

// What programs are put together from.

namespace wavereel {

/// One of the modules that src/render/CMakeLists.txt compiles from shaders/. Its extension tells its stage.
gpu::ShaderStage builtInStage(std::string_view name);

/// A compute shader, named by a literal, that reads a picture at binding 0 and writes an `output` at binding 1.
const gpu::Program& pictureProgram(std::string_view name, VkDescriptorType output);

/// The bindings of descriptor set 0, and of a built-in material's set 1.
std::vector<gpu::Binding> viewBindings();
std::vector<gpu::Binding> materialBindings();

/// A mesh's attributes, in the order of their ATTRIBUTE_ locations.
std::vector<gpu::VertexInput> meshInputs();

constexpr gpu::Binding textureAt(uint32_t index, uint32_t count = 1) {
    return {index, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count};
}

}  // namespace wavereel
