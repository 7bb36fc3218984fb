#include "render/plan/screen_passes.hpp"

#include <bit>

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

DrawItem mirrorItem(ViewPlan& plan, TextureSource source, TextureSource depth, const std::array<glm::vec4, 2>& planes) {
    static const DrawProgram program{screenProgram("mirror.frag", {textureAt(0), textureAt(1), {2}})};
    Resources& resources = plan.resources.emplace_back();
    resources.buffers = {{2, bufferOf<glm::vec4>(planes)}};
    resources.textures = {{0, std::move(source)}, {1, std::move(depth)}};
    return screenItem(program, resources);
}

}  // namespace

gpu::ImageSpec pictureSpec(std::string name, Size size, VkFormat format) {
    const bool isDepth = format == VK_FORMAT_D32_SFLOAT || format == VK_FORMAT_D32_SFLOAT_S8_UINT;
    const VkImageUsageFlags drawnAs =
        isDepth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return {std::move(name), size.width, size.height, format, drawnAs | VK_IMAGE_USAGE_SAMPLED_BIT};
}

gpu::ImageSpec withMipmaps(gpu::ImageSpec picture, LastLevel last) {
    constexpr int fewPixels = 4;
    const auto [shorter, longer] = std::minmax(picture.width, picture.height);
    const int shrinking = last == LastLevel::OnePixel ? longer : std::max(shorter / fewPixels, 1);
    picture.levels = static_cast<int>(std::bit_width(static_cast<unsigned>(shrinking)));
    picture.usage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return picture;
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

DrawPass turnRound(ViewPlan& plan, TextureSource source, gpu::ImageSpec target) {
    return {.color = std::move(target), .items = {mirrorItem(plan, std::move(source), SolidTexture{}, {})}};
}

DrawPass turnRoundWithNearness(ViewPlan& plan, gpu::ImageSpec depth, const std::array<glm::vec4, 2>& planes,
                               gpu::ImageSpec target) {
    DrawItem item = mirrorItem(plan, ScenePicture{}, std::move(depth), planes);
    item.constants[CONSTANT_FLAGS] = FLAG_BENDS;
    return {.color = std::move(target), .items = {item}};
}

DrawPass turnOverDepths(ViewPlan& plan, gpu::ImageSpec depth, gpu::ImageSpec target) {
    if (!plan.camera.lens.mirror) return turnOver(plan, std::move(depth), std::move(target));
    static const DrawProgram program{screenProgram("plain_depth.frag", {textureAt(0), {1}})};
    const glm::vec4 plainDepth = plan.camera.plainDepth();
    Resources& resources = plan.resources.emplace_back();
    resources.buffers = {{1, bufferOf<glm::vec4>({&plainDepth, 1})}};
    resources.textures = {{0, std::move(depth)}};
    return {.color = std::move(target), .items = {screenItem(program, resources)}};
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
