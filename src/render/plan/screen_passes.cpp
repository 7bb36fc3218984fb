#include "render/plan/screen_passes.hpp"

#include <glm/matrix.hpp>

#include "render/plan/programs.hpp"

namespace wavereel {
namespace {

gpu::Program screenProgram(std::string_view fragment, std::vector<gpu::Binding> bindings) {
    return {{builtInStage("screen.vert"), builtInStage(fragment)}, {viewBindings(), std::move(bindings)}};
}

DrawItem screenItem(const DrawProgram& program, const Resources& resources) {
    return {.program = &program, .state = {.depthWrite = false}, .resources = &resources};
}

}  // namespace

gpu::ImageSpec pictureSpec(std::string name, Size size, VkFormat format) {
    const VkImageUsageFlags drawnAs = format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                                     : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return {std::move(name), size.width, size.height, format, drawnAs | VK_IMAGE_USAGE_SAMPLED_BIT};
}

DrawItem skyItem(const ViewPlan& plan) {
    static const DrawProgram program{screenProgram("sky.frag", materialBindings()), true, true};
    static const Resources none;
    DrawItem item = screenItem(program, none);
    for (const int id : {CONSTANT_SKY, CONSTANT_FLAGS}) item.constants[id] = plan.constants[id];
    return item;
}

DrawItem copyItem(ViewPlan& plan, TextureSource source, bool resizes) {
    static const DrawProgram program{screenProgram("copy.frag", {textureAt(0)})};
    Resources& resources = plan.resources.emplace_back();
    resources.textures.push_back({0, std::move(source), {.linear = resizes, .mipmaps = false}});
    return screenItem(program, resources);
}

DrawPass turnOver(ViewPlan& plan, TextureSource source, gpu::ImageSpec target) {
    return {.color = std::move(target), .items = {copyItem(plan, std::move(source))}};
}

DrawPass packDepthNormals(ViewPlan& plan, const DrawPass& normals, gpu::ImageSpec target) {
    static const DrawProgram program{screenProgram("depth_normals.frag", {textureAt(0), textureAt(1), {2}})};
    const glm::mat4 shareFromView(glm::mat3(1 / plan.camera.lens.far));
    const glm::mat4 matrices[] = {flippedZ() * plan.camera.viewFromWorld,
                                  shareFromView * glm::inverse(plan.camera.clipFromView)};
    Resources& resources = plan.resources.emplace_back();
    resources.buffers = {{2, bufferOf<glm::mat4>(matrices)}};
    resources.textures = {{0, *normals.depth}, {1, *normals.color}};
    return {.color = std::move(target), .items = {screenItem(program, resources)}};
}

DrawPass unpackNormals(ViewPlan& plan, const DrawPass& normals, gpu::ImageSpec target) {
    static const DrawProgram program{screenProgram("world_normals.frag", {textureAt(0), textureAt(1)})};
    Resources& resources = plan.resources.emplace_back();
    resources.textures = {{0, *normals.depth}, {1, *normals.color}};
    return {.color = std::move(target), .items = {screenItem(program, resources)}};
}

}  // namespace wavereel
