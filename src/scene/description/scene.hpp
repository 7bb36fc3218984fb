#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image.hpp"
#include "core/rational.hpp"
#include "scene/description/duration.hpp"
#include "scene/description/emitter.hpp"
#include "scene/description/lens.hpp"
#include "scene/description/marker.hpp"
#include "scene/description/material.hpp"
#include "scene/description/object.hpp"
#include "scene/description/placement.hpp"
#include "scene/description/presentation.hpp"
#include "scene/description/simulation.hpp"
#include "scene/state/state.hpp"

// A scene as loading gives it: valid, with its assets, and never changed again. What a member means is said in
// docs/scene.md, and at its twin in scene/state/state.hpp.

namespace wavereel {

struct Bloom {
    AnimatedNumber threshold = 1;
    AnimatedNumber clamp = 100;
    AnimatedNumber intensity = 0.2;
    AnimatedNumber spread = 0.45;
    AnimatedColor tint{Color(1)};
};

struct Output {
    Size size{1280, 720};
    Rational fps;
    Duration duration{5};
    int samples = 4;
    double shutter = 0;  ///< The open part of a frame, centred on its time.
    ColorSpace colorSpace = ColorSpace::Linear;
    ToneMapping toneMapping = ToneMapping::None;
    AnimatedNumber exposure = 1;
    std::optional<Bloom> bloom;
    bool dither = false;
    float minAspect = 0;

    int64_t frames() const { return frameCount(duration.forTiming(), fps); }
};

/// The first frame that shows a time or a later one.
inline int64_t firstFrameFrom(double seconds, Rational fps) {
    const int64_t nearest = std::llround(seconds * fps.value());
    return frameTime(nearest, fps) < seconds ? nearest + 1 : nearest;
}

struct Param {
    std::string name;
    AnimatedNumber value;  ///< Of a vector, its first number.
};

struct Background {
    BackgroundType type = BackgroundType::Color;
    AnimatedColor color{Color(0, 0, 0, 1)};
    AnimatedColor top{Color(0.3f, 0.5f, 0.8f, 1)};
    std::optional<AnimatedColor> horizon;
    AnimatedColor bottom{Color(0.8f, 0.85f, 0.9f, 1)};
    std::shared_ptr<const Texture> environment;
    AnimatedNumber rotation;
    AnimatedNumber intensity = 1;
    ShaderMaterial shader;
    std::optional<AnimatedColor> backdrop;
};

struct Ambient {
    AmbientType type = AmbientType::Color;
    AnimatedColor color{Color(1)};
    std::optional<AnimatedColor> top;
    std::optional<AnimatedColor> horizon;
    std::optional<AnimatedColor> bottom;
    AnimatedNumber intensity = 0.25;
};

struct Reflections {
    CubePicture cube;
    AnimatedNumber intensity = 1;
};

struct Probe {
    std::string name;
    Placement placement;
    AnimatedVec3 size{glm::vec3(10)};
    AnimatedVec3 center;
    AnimatedNumber intensity = 1;
    bool boxProjection = false;
    int importance = 1;
    CubePicture cube;
    float near = 0.3f;
    float far = 1000;
    int resolution = 128;
    Layers layers;
    std::optional<AnimatedColor> backdrop;
};

struct Fog {
    FogMode mode = FogMode::Linear;
    AnimatedColor color{Color(0.5f, 0.5f, 0.5f, 1)};
    AnimatedNumber start;
    AnimatedNumber end = 300;
    AnimatedNumber density = 0.01;
};

/// The parts of a camera that the file leaves to automatic framing. Loading has filled them in.
struct Framing {
    bool position = true;
    bool aim = true;
    bool fov = true;
    bool near = true;
    bool far = true;
};

struct Camera {
    Placement placement;
    Lens lens;
    std::optional<AnimatedNumber> orbit;  ///< Degrees a second about the vertical through what it looks at.
    std::optional<Framing> framing = Framing();
    std::vector<Effect> effects;
    Layers layers;
};

struct Shadows {
    ShadowMode mode = ShadowMode::Soft;
    int resolution = 2048;
    AnimatedNumber strength = 1;
    std::optional<AnimatedNumber> distance;
};

struct Light {
    std::string name;
    LightType type = LightType::Directional;
    Placement placement;
    AnimatedColor color{Color(1)};
    AnimatedNumber intensity = 1;
    AnimatedNumber range = 10;
    AnimatedNumber angle = 30;
    std::optional<AnimatedNumber> innerAngle;
    AnimatedNumber size;
    Shadows shadows;
    Layers layers;
    std::shared_ptr<const Texture> cookie;  ///< All have one size.
    AnimatedNumber cookieSize = 10;
};

struct Projector {
    std::string name;
    Placement placement;
    Lens lens{.far = 10};
    CookieType cookie = CookieType::Blob;
    std::shared_ptr<const Texture> cookieImage;
    std::vector<std::string> silhouette;  ///< Objects and layers.
    Falloff falloff = Falloff::Linear;
    std::shared_ptr<const Texture> falloffImage;
    AnimatedNumber strength = 1;
    AnimatedColor color{Color(1)};
    bool additive = false;
    std::vector<std::string> ignore;  ///< Objects and layers.
    bool occlusion = true;
    int resolution = 1024;
    int material = -1;
};

enum class GoldenFormat { Png, Exr };

struct TestSettings {
    std::vector<int64_t> frames;  ///< Empty for the first, middle and last.
    double tolerance = 1;         ///< Scales the default.
    std::optional<Size> size;     ///< Of test frames, if not the output's.
    std::vector<Region> ignore;
    GoldenFormat format = GoldenFormat::Png;
};

/// Objects that differ only in where they are, so that they become one `ObjectState` for each part of their mesh.
struct Batch {
    std::vector<int> objects;
    size_t copies = 0;
    std::vector<ObjectState> parts;  ///< One a `Surface`. Complete but for their matrices, and a clip's poses.
    bool fixed = false;              ///< No object moves or hides, and the parts hold their matrices too.
};

struct Scene {
    Output output;
    std::vector<Param> params;
    std::vector<Marker> markers;  ///< Empty unless it has `markers` itself.
    Background background;
    Ambient ambient;
    Reflections reflections;
    std::optional<Fog> fog;
    Camera camera;
    std::vector<Light> lights;
    std::vector<Probe> probes;
    std::vector<Material> materials;  ///< `SceneState::materials` begins with these, in this order.
    std::vector<Object> objects;
    std::vector<Emitter> emitters;
    std::vector<Projector> projectors;
    std::vector<TextureCamera> cameras;
    std::vector<TextureSimulation> simulations;
    Presentation presentation;
    TestSettings test;

    // What follows from the above.
    std::vector<MaterialState> modelMaterials;  ///< Next in `SceneState::materials`; the default white is among them.
    std::vector<Batch> batches;
    std::shared_ptr<const ImageStack> lightCookies;  ///< In the order of their lights.
    bool hasFarModels = false;  ///< A model has an origin of its own, so things are placed in doubles.
    /// The point of the world that placed things, tracks and states are measured from. It is 0 unless the whole scene
    /// lies far out, with such a model.
    glm::vec3 origin{0};
    Bounds restBounds;
    int64_t peakParticleTriangles = 0;
    bool transparent = false;
    bool usesFilmMarkers = false;  ///< It may differ with where its shot lies in the film.
};

}  // namespace wavereel
