#include "render/plan/shader_sky.hpp"

#include <bit>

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

std::vector<DrawItem> skySeenBy(const UniformValues& viewpoint, const ShaderMaterialState& material, ViewPlan& plan,
                                ShaderItems& shaders) {
    std::vector<const shaderlab::Pass*> passes = colorPassesOf(material);
    std::erase_if(passes, [](const shaderlab::Pass* pass) { return !pass->mode->drawsSurface(); });
    std::vector<DrawItem> items;
    for (const shaderlab::Pass* pass : passes) {
        const DrawBatch& batch = passes.size() == 6 ? skyBoxSide(items.size()) : skyDome();
        const ShaderDraw draw{
            .material = material, .pass = *pass, .light = mainLightOf(plan), .viewpoint = &viewpoint, .isSky = true};
        DrawItem item = shaders.make(batch, draw);
        // With that it can find any light in the view's block.
        if (shaders.compile(batch, draw).reads("wr_Light")) plan.skyProvenance.reset();
        item.state = {.depthWrite = false, .blend = item.state.blend};
        item.dynamic = {};
        items.push_back(item);
    }
    return items;
}

/// As in Unity, the procedural sky's sun is left out of its light: the lamp that it stands for gives that already.
std::shared_ptr<const ShaderMaterialState> withoutSunDisk(const std::shared_ptr<const ShaderMaterialState>& sky) {
    if (!sky->shader->keywords.contains("_SUNDISK_NONE")) return sky;
    ShaderMaterialState material = *sky;
    std::erase_if(material.keywords, [](const std::string& keyword) { return keyword.starts_with("_SUNDISK_"); });
    material.keywords.insert("_SUNDISK_NONE");
    return std::make_shared<const ShaderMaterialState>(std::move(material));
}

/// Adds all that one of the sky's items reads. False if that is a picture which the frame draws.
bool addInputs(gpu::Provenance& provenance, const DrawItem& item) {
    provenance.add(item.program->code.hash, item.constants, item.state.blend.source, item.state.blend.target,
                   item.state.blend.sourceAlpha, item.state.blend.targetAlpha, item.state.blend.operation,
                   item.state.blend.alphaOperation, item.state.blend.channels);
    for (const BufferBinding& buffer : item.resources->buffers)
        provenance.hash = provenance.hash.then(bytesOf(buffer.bytes->data(), buffer.bytes->size()));
    for (const auto& [binding, source, sampler] : item.resources->textures) {
        provenance.add(sampler.linear, sampler.wrapU, sampler.wrapV, sampler.mipmaps);
        if (const auto* solid = std::get_if<SolidTexture>(&source)) {
            provenance.add(solid->color);
        } else if (const auto* stored = std::get_if<StoredTexture>(&source)) {
            provenance.addConstant(stored->owner);
            provenance.add(stored->mips.srgb, stored->mips.coverageCutoff, stored->redInAlpha);
        } else {
            return false;
        }
    }
    return true;
}

}  // namespace

std::vector<DrawItem> shaderSkyItems(ViewPlan& plan, ShaderItems& shaders) {
    // As for any other sky, parallel rays see what a 60 degree lens would.
    const ViewCamera& own = plan.camera;
    const ViewCamera camera =
        own.parallel() ? ViewCamera({own.lens.worldFromView, 60}, own.halfExtent.x / own.halfExtent.y) : own;
    return skySeenBy(viewUniforms(camera.lens.worldFromView, camera.clipFromView, plan.size.height),
                     *plan.state->background.shader, plan, shaders);
}

void planSkyLight(ViewPlan& plan, ShaderItems& shaders) {
    constexpr Size faceSize{skyLightWidth / 4, skyLightWidth / 4};
    SkyLight& light = plan.skyLight.emplace(
        SkyLight{panoramaSpecs("the sky", skyLightWidth), withoutSunDisk(plan.state->background.shader)});
    for (int face = 0; face < 6; ++face) {
        const ViewCamera camera({cubeFaceView(face, glm::vec3(0)), 90}, 1);
        UniformValues viewpoint = viewUniforms(camera.lens.worldFromView, camera.clipFromView, faceSize.height);
        viewpoint.set("_WorldSpaceCameraPos", glm::vec4(0, 0, 0, 1));
        light.faces.push_back(
            {.color = pictureSpec(fmt::format("face {} of the sky", face), faceSize, light.panoramas.sharp.format),
             .depth = pictureSpec("the sky's depth", faceSize, VK_FORMAT_D32_SFLOAT),
             .clipFromWorld = camera.clipFromWorld,
             .items = skySeenBy(viewpoint, *light.material, plan, shaders)});
    }
    // The other faces differ only in where they look.
    for (const DrawItem& item : light.faces[0].items) {
        if (plan.skyProvenance && !addInputs(*plan.skyProvenance, item)) plan.skyProvenance.reset();
    }
}

glm::mat4 cubeFaceView(int face, const glm::vec3& position) {
    glm::vec3 forward(0);
    forward[face / 2] = face % 2 == 0 ? 1 : -1;
    glm::mat4 worldFromView = turnedTowards(forward, face / 2 == 1 ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0));
    worldFromView[3] = {position, 1};
    return worldFromView;
}

Panoramas panoramaSpecs(const std::string& owner, int width) {
    constexpr int blurredWidth = 32;
    constexpr VkFormat format = VK_FORMAT_R16G16B16A16_SFLOAT;
    return {.sharp = {.name = "the panorama of " + owner,
                      .width = width,
                      .height = width / 2,
                      .format = format,
                      .levels = std::countr_zero(static_cast<unsigned>(width / blurredWidth)) + 1},
            .blurred = {.name = "the blurred panorama of " + owner,
                        .width = blurredWidth,
                        .height = blurredWidth / 2,
                        .format = format,
                        .layers = BLURRED_SKIES,
                        .shape = gpu::ImageShape::Array}};
}

}  // namespace wavereel
