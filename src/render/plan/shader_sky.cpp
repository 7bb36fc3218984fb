#include "render/plan/shader_sky.hpp"

#include <fmt/format.h>

#include "assets/mesh/shapes.hpp"
#include "render/plan/screen_passes.hpp"
#include "render/plan/shaderlab/shader_materials.hpp"

namespace wavereel {
namespace {

/// A mesh around the origin that has no place: shaders/unity/UnityShaderVariables.cginc puts it around the camera.
struct SkyMesh {
    explicit SkyMesh(Mesh mesh) : object{.mesh = std::make_shared<const Mesh>(std::move(mesh))} {}

    ObjectState object;
    MaterialState material;
    DrawBatch batch{.object = &object, .material = &material, .copyCount = 1, .staysInBounds = false};
};

/// Shaders take the direction from a vertex's position, or from a uv of three numbers, whose z the entry point adds.
const DrawBatch& skyDome() {
    static const SkyMesh dome([] {
        Mesh mesh = makeShape({ShapeType::Sphere, glm::vec3(2), {48, 48}});
        for (size_t index = 0; index < mesh.uvs.size(); ++index) mesh.uvs[index] = mesh.positions[index];
        return mesh;
    }());
    return dome.batch;
}

glm::mat4 turnedTowards(const glm::vec3& forward, const glm::vec3& up) {
    return glm::mat4(glm::mat3(glm::cross(up, forward), up, forward));
}

/// Unity draws a shader of six passes on a box: front, back, left, right, up and down, where left is +X.
const DrawBatch& skyBoxSide(size_t pass) {
    const auto side = [](const glm::vec3& forward, const glm::vec3& up) {
        Mesh mesh = makeShape({ShapeType::Quad, {2, 2, 0}, {8, 8}});
        for (glm::vec3& position : mesh.positions)
            position = turnedTowards(forward, up) * glm::vec4(position.x, position.y, 1, 1);
        return mesh;
    };
    constexpr glm::vec3 x(1, 0, 0), y(0, 1, 0), z(0, 0, 1);
    static const SkyMesh sides[] = {SkyMesh(side(z, y)),  SkyMesh(side(-z, y)), SkyMesh(side(x, y)),
                                    SkyMesh(side(-x, y)), SkyMesh(side(y, -z)), SkyMesh(side(-y, z))};
    return sides[pass].batch;
}

std::vector<DrawItem> skySeenBy(const ViewCamera& camera, int height, ViewPlan& plan, ShaderItems& shaders) {
    const ShaderMaterialState& material = *plan.state->background.shader;
    const UniformValues viewpoint = viewUniforms(camera.lens.worldFromView, camera.clipFromView, height);
    std::vector<const shaderlab::Pass*> passes = colorPassesOf(material);
    std::erase_if(passes, [](const shaderlab::Pass* pass) { return !pass->mode->drawsSurface(); });
    std::vector<DrawItem> items;
    for (const shaderlab::Pass* pass : passes) {
        DrawItem item = shaders.make(
            passes.size() == 6 ? skyBoxSide(items.size()) : skyDome(),
            {.material = material, .pass = *pass, .light = mainLightOf(plan), .viewpoint = &viewpoint, .isSky = true});
        item.state = {.depthWrite = false, .blend = item.state.blend};
        item.dynamic = {};
        items.push_back(item);
    }
    return items;
}

}  // namespace

std::vector<DrawItem> shaderSkyItems(ViewPlan& plan, ShaderItems& shaders) {
    // As for any other sky, parallel rays see what a 60 degree lens would.
    const ViewCamera& own = plan.camera;
    return skySeenBy(
        own.parallel() ? ViewCamera({own.lens.worldFromView, 60}, own.halfExtent.x / own.halfExtent.y) : own,
        plan.size.height, plan, shaders);
}

SkyLight planSkyLight(ViewPlan& plan, ShaderItems& shaders) {
    constexpr Size faceSize{skyLightWidth / 4, skyLightWidth / 4};
    constexpr VkFormat format = VK_FORMAT_R16G16B16A16_SFLOAT;
    constexpr int levels = 5;
    constexpr int blurredWidth = skyLightWidth >> (levels - 1);
    SkyLight light{.sharp = {.name = "the sky",
                             .width = skyLightWidth,
                             .height = skyLightWidth / 2,
                             .format = format,
                             .levels = levels},
                   .blurred = {.name = "the blurred sky",
                               .width = blurredWidth,
                               .height = blurredWidth / 2,
                               .format = format,
                               .layers = BLURRED_SKIES,
                               .shape = gpu::ImageShape::Array}};
    for (int face = 0; face < 6; ++face) {
        glm::vec3 forward(0);
        forward[face / 2] = face % 2 == 0 ? 1 : -1;
        glm::mat4 worldFromView = turnedTowards(forward, face / 2 == 1 ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0));
        worldFromView[3] = plan.camera.lens.worldFromView[3];
        const ViewCamera camera({worldFromView, 90}, 1);
        light.faces.push_back({.color = pictureSpec(fmt::format("face {} of the sky", face), faceSize, format),
                               .depth = pictureSpec("the sky's depth", faceSize, VK_FORMAT_D32_SFLOAT),
                               .clipFromWorld = camera.clipFromWorld,
                               .items = skySeenBy(camera, faceSize.height, plan, shaders)});
    }
    return light;
}

}  // namespace wavereel
