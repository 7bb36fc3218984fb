#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include "assets/mesh/mesh.hpp"
#include "core/bounds.hpp"
#include "scene/state/material_state.hpp"
#include "scene/state/surroundings_state.hpp"

// A scene at one instant, as plain data: what `evaluate` gives and the renderer draws.
// Colours are as the user wrote them; the renderer takes them to the working space.

namespace wavereel {

/// Where a camera or projector stands and what it takes in. It looks along its own +Z.
struct LensState {
    glm::mat4 worldFromView{1};  ///< A rotation and a translation: never scaled or mirrored.
    float fovDegrees = 60;       ///< Vertical.
    float orthoSize = 0;         ///< Half the height; 0 means perspective.
    float near = 0.1f;
    float far = 1000;
    std::optional<glm::vec4> mirror;  ///< A plane that it stands behind. It sees only what is in front of that.
};

enum class LightType { Directional, Spot, Point };
enum class ShadowMode { None, Hard, Soft };

struct LightState {
    std::string name;
    LightType type = LightType::Directional;
    glm::mat4 worldFromLight{1};  ///< As `LensState::worldFromView`.
    Color color{1};
    float intensity = 1;
    float range = 10;
    float angleDegrees = 30;                 ///< A spot's whole cone.
    std::optional<float> innerAngleDegrees;  ///< The cone that is fully lit.
    /// The source's diameter, in degrees for a sun and metres for the others. Above 0, penumbras widen with distance.
    float size = 0;
    ShadowMode shadows = ShadowMode::Soft;
    int shadowResolution = 2048;
    float shadowStrength = 1;
    std::optional<float> shadowDistance;  ///< The depth in the view at which a sun's shadows have faded out.
    Layers layers;                        ///< Only objects in these take its light and cast its shadows.
    int cookie = -1;                      ///< In `SceneState::lightCookies`.
    float cookieSize = 10;                ///< The side of a sun's, which repeats.
};

enum class CookieType { Blob, Image, Silhouette };
enum class Falloff { Linear, None, Image };

struct ProjectorState {
    std::string name;
    LensState lens;
    CookieType cookie = CookieType::Blob;
    std::shared_ptr<const Texture> cookieImage;
    Falloff falloff = Falloff::Linear;
    std::shared_ptr<const Texture> falloffImage;
    float strength = 1;
    Color color{1};  ///< Tints what an additive projector adds.
    bool additive = false;
    bool occlusion = true;
    int resolution = 1024;  ///< Of its silhouette and occlusion maps.
    int material = -1;      ///< A ShaderLab material in `SceneState::materials` to project instead.
};

enum class Casting { Off, On, TwoSided, Only };  ///< With `Only`, no camera sees the object itself.

struct ParticlesState;  // scene/state/particles_state.hpp

/// One mesh with one material, in any number of places. A model of several parts gives several.
/// In the three masks, bit n stands for `SceneState::projectors[n]`.
struct ObjectState {
    std::shared_ptr<const Mesh> mesh;
    bool posed = false;  ///< The mesh was made for this instant, so it is not worth keeping on the device.
    int material = 0;    ///< In `SceneState::materials`.
    std::vector<glm::mat4> worldFromObject;  ///< One a copy.
    std::string name;
    std::string layer;
    Casting casting = Casting::On;
    bool receivesShadows = true;
    uint8_t ignoredBy = 0;     ///< Projectors that neither paint it nor stop at it.
    uint8_t silhouetteOf = 0;  ///< Projectors whose cookie shows it.
    uint8_t casterOf = 0;      ///< Projectors that stand for its shadow: by silhouette, else as their parent.

    /// If set, it has one copy, at the origin, in which the mesh is repeated for each of these.
    std::shared_ptr<const ParticlesState> particles;
    bool isTrail = false;  ///< The mesh is a strip, to be bent along each particle's path.
};

enum class BackgroundType { Color, Gradient, Environment, Shader };

struct BackgroundState {
    BackgroundType type = BackgroundType::Color;
    Color color{0, 0, 0, 1};
    Color top{1};  ///< A gradient's colours straight up, level and straight down.
    Color horizon{1};
    Color bottom{1};
    std::shared_ptr<const Texture> environment;  ///< Equirectangular, with +Z at its centre.
    float rotationDegrees = 0;                   ///< Turns the environment about +Y.
    float intensity = 1;                         ///< Of a gradient or an environment.
    std::shared_ptr<const ShaderMaterialState> shader;
    std::optional<Color> backdrop;  ///< What the camera shows in place of a sky, which still lights.
};

enum class FogMode { None, Linear, Exp, Exp2 };

struct FogState {
    FogMode mode = FogMode::None;
    Color color{0.5f, 0.5f, 0.5f, 1};
    float start = 0;
    float end = 300;  ///< Always past `start`.
    float density = 0.01f;
};

enum class ToneMapping { None, Reinhard, Aces, Neutral, Clamp };

struct BloomState {
    float threshold = 1;  ///< What a sample's brightest channel has above this glows...
    float clamp = 100;    ///< ...up to this much.
    float intensity = 1;
    float spread = 0.5f;  ///< From 0, the tightest blur alone, to 1, the widest.
    Color tint{1};
};

struct ShaderSceneState;  // scene/state/shader_state.hpp

struct SceneState {
    double time = 0;
    ColorSpace colorSpace = ColorSpace::Linear;
    ToneMapping toneMapping = ToneMapping::None;
    float exposure = 1;  ///< Multiplies the light before tone mapping.
    std::optional<BloomState> bloom;
    bool dither = false;
    bool transparent = false;  ///< The output has alpha. The same at every instant of a scene.

    BackgroundState background;
    AmbientState ambient;
    ReflectionsState reflections;
    FogState fog;

    LensState camera;
    Layers cameraLayers;
    std::vector<LightState> lights;
    std::shared_ptr<const ImageStack> lightCookies;  ///< Light is multiplied by colour and alpha. Null if none has one.
    std::vector<ProbeState> probes;
    std::vector<ProjectorState> projectors;
    std::vector<MaterialState> materials;
    std::vector<ObjectState> objects;
    int64_t peakParticleTriangles = 0;  ///< About the most that its particles have at any instant.

    /// Around every object at time 0, waves included. Sun shadows take their texel size from it, so that nothing
    /// which moves later can make them shimmer.
    Bounds restBounds;

    /// Image effects, simulations and cameras that draw into textures; null when there are none.
    std::shared_ptr<const ShaderSceneState> shaders;

    /// What its simulations refer to, for a state that may outlive the owner of its scene and tracks.
    std::vector<std::shared_ptr<const void>> keptAlive;
};

}  // namespace wavereel
