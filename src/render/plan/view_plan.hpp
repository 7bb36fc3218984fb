#pragma once

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <set>

#include "gpu/provenance.hpp"
#include "render/plan/map_plan.hpp"
#include "render/plan/sampling.hpp"
#include "scene/state/view.hpp"

namespace wavereel {

struct SimulationPicture;  // render/plan/simulations.hpp
struct TextureCameraState;
struct ViewPlan;

/// A plane in which a view sees the scene mirrored, and which of its two pictures are read.
struct MirrorPlan {
    std::shared_ptr<const TextureCameraState> camera;
    bool isPlain = false;
    bool isBent = false;
};

struct ViewSettings {
    View view;
    Size size;
    std::vector<SamplePass> passes;  ///< With none, the scene itself is not drawn.
    bool checksLoops = false;        ///< See resources/loop_alarms.hpp.
    bool runsEffects = true;
    bool hidesMarks = false;                             ///< It needs a `ViewPlan::solidDepth`.
    const ViewPlan* drawnBefore = nullptr;               ///< The view whose picture the effects get, if not this one.
    const TextureCameraState* textureCamera = nullptr;   ///< If it is one's view.
    std::span<const TextureCameraState> earlierCameras;  ///< Those whose pictures such a view may read.
    bool isReflection = false;                           ///< The camera is a mirror's, or one of a probe's six.
    const MirrorPlan* mirror = nullptr;
    std::optional<float> aspect;             ///< If it is not that of `size`.
    PixelFormat output = PixelFormat::Rgba;  ///< Of the frame.
    bool isForAovs = false;                  ///< It has `ViewPlan::aovItems` in place of the scene's.
    const ViewPlan* earlier = nullptr;       ///< Such a view of a frame before, whose batches this one follows.
};

/// The light from all around, as shaders/shading/sky.glsl reads it.
struct Panoramas {
    gpu::ImageSpec sharp;
    gpu::ImageSpec blurred;
};

/// What stands for a panorama's images where a shader draws the sky.
struct SkyLight {
    Panoramas panoramas;
    std::shared_ptr<const ShaderMaterialState> material;
    std::vector<DrawPass> faces;  ///< Six views of the sky, from which those are made.
};

/// A cube to reflect that is not the sky's. It is made by way of panoramas, from a given cube or from six views.
struct ProbePlan {
    gpu::ImageSpec cube;
    Panoramas panoramas;
    std::optional<StoredTexture> given;
    std::list<ViewPlan> views;
};

/// All that is drawn for one view of one instant. Making it takes no device and no lock, so many threads do it at
/// once. It points into the state, and into itself.
struct ViewPlan {
    /// Compiles the shader variants that it needs. Throws InputError.
    ViewPlan(const SceneState& sceneState, const ViewSettings& settings);
    ViewPlan(const ViewPlan&) = delete;
    ViewPlan& operator=(const ViewPlan&) = delete;

    const SceneState* state;
    ViewMode mode;
    int subject;  ///< As `findSubject` gives it.
    Size size;
    bool isReflection;
    bool isDeep;          ///< The frame has more than 8 bits a channel.
    bool followsEarlier;  ///< See `ViewSettings::earlier`.
    ViewCamera camera;
    DrawList draws;
    std::vector<uint32_t> visible;  ///< The batches that the camera may see, in order.

    // The scene's own, unless the view shows data rather than light.
    ColorSpace space = ColorSpace::Gamma;
    bool transparent = false;
    glm::vec4 clearColor{0, 0, 0, 1};  ///< Premultiplied, in the working space.
    VkFormat colorFormat = VK_FORMAT_R8G8B8A8_UNORM;
    ToneMapping toneMapping = ToneMapping::None;         ///< Of each sample...
    ToneMapping effectsToneMapping = ToneMapping::None;  ///< ...or else of what the effects leave.
    bool keepsLight = false;  ///< The frame holds light, so of the tone mapping only the exposure is applied.
    float exposure = 1;
    std::optional<BloomState> bloom;  ///< It takes the light that is tone-mapped, and so comes with a curve.

    std::vector<int> lightSlots;  ///< Where each of the state's lights is in `block.lights`.
    shader::ViewBlock block{};
    gpu::Constants constants{};  ///< What all built-in materials share.

    // What is drawn, in this order.
    std::vector<std::shared_ptr<SimulationPicture>> simulations;
    std::list<ProbePlan> probes;         ///< Those that are given come first. They serve the views below this one too.
    std::list<ViewPlan> textureCameras;  ///< The scene's, and then its mirrors'.
    std::optional<SkyLight> skyLight;
    std::optional<float> harmonicsScale;  ///< Set if the device is to find `block.harmonics` in the sky.
    std::optional<gpu::ImageSpec> skyCube;
    MapPlan maps;
    std::vector<DrawPass> depthTextures;
    std::optional<gpu::ImageSpec> solidDepth;  ///< What the last of those draws, if there are marks to hide.
    std::vector<SamplePass> passes;            ///< Each draws all the items.
    std::vector<DrawItem> items;
    size_t opaqueCount = 0;               ///< The first items, up to one that is not opaque. The sky follows them.
    std::optional<DrawItem> sky;          ///< A shader's is among the items instead.
    std::vector<LayerGroup> layerGroups;  ///< Among the blended items, in order. None holds a grab.
    std::vector<Grab> grabs;
    std::vector<DrawPass> effects;  ///< The last one draws the view's picture; for a texture camera, its texture.

    std::map<uint32_t, AovItems> aovItems;  ///< By batch. See aov_views.hpp.

    std::optional<gpu::Provenance> skyProvenance;  ///< Empty if the sky's light cannot be kept for another frame.
    std::set<int> reflected;  ///< The state's probes that items read; -1 for the cube that stands for the sky.
    std::vector<MirrorPlan> mirrors;

    bool inCompute = false;  ///< Which rasteriser draws all this. The renderer decides.

    // What the above point to.
    std::deque<SceneState> cameraStates;
    std::list<std::shared_ptr<const TextureCameraState>> probeCameras;
    std::deque<DrawProgram> programs;
    std::deque<Resources> resources;

    bool showsMap() const { return mode >= ViewMode::ShadowMap; }
    std::span<const DrawItem> opaque() const { return std::span(items).first(opaqueCount); }
    std::span<const DrawItem> blended() const { return std::span(items).subspan(opaqueCount); }
    std::span<const DrawItem> itemsOf(const LayerGroup& group) const {
        return std::span(items).first(group.end).subspan(group.first);
    }

    /// Those of its probes, texture cameras and mirrors, and theirs.
    std::vector<ViewPlan*> innerViews();

    /// Those of the sky's light, the depth textures, the grabs and the effects.
    std::vector<const DrawPass*> drawPasses() const;

    /// Whether a pass is less than the finished picture, and so is added to a sum.
    bool sumsPasses() const { return passes[0].count > 1 || toneMapping != ToneMapping::None; }
    /// Whether colours that wait in buffers need 16-bit integers, since half floats have only 11 bits.
    bool packsShorts() const { return isDeep && colorFormat == VK_FORMAT_R16G16B16A16_UNORM; }
    bool grabsDepth() const { return std::ranges::any_of(grabs, &Grab::ofDepth); }
    bool bloomsSamples() const { return bloom && toneMapping != ToneMapping::None; }
};

}  // namespace wavereel
