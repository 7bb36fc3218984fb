#pragma once

#include <optional>
#include <string>

#include "scene/animation/range.hpp"
#include "scene/description/scene.hpp"
#include "scene/reading/table.hpp"

// The tables of a scene file.

namespace wavereel {

/// For splicing: `position`, `rotation`, `look_at`, `direction`, `scale`, `parent` and `follow`.
Table<Placement> placementTable();

/// For splicing: `fov`, `ortho_size`, `near` and `far`.
Table<Lens> lensTable();

/// Warns of each of `keys` that `value` has, with `why` it does nothing there.
void warnOfIdleKeys(Reader& reader, const Json& value, std::initializer_list<const char*> keys, std::string_view why);

/// Reports each of `keys` that `value` has, as an error.
void refuseKeys(Reader& reader, const Json& value, std::initializer_list<const char*> keys, std::string_view why);

/// Which of some keys that exclude each other counts; null if `value` has none. One that an override added beats those
/// of the file, and any other two are an error.
const Json* chooseAmong(Reader& reader, const Json& value, std::initializer_list<const char*> keys);

/// The name of an object or of a layer that some object is in.
Kind<std::string> objectOrLayerKind();

/// The name of a layer that some object is in.
Kind<std::string> layerKind();
Kind<Layers> layersKind();

Kind<Ambient> ambientKind();
Kind<Reflections> reflectionsKind();
Kind<std::vector<Probe>> probesKind();
Kind<Wrap> wrapKind();
Kind<Filter> filterKind();
Kind<Camera> cameraKind();
Kind<Light> lightKind();
Kind<Projector> projectorKind();
Kind<Material> materialKind();
Kind<Object> objectKind();
Kind<Body> bodyKind();
Kind<Casting> castingKind();
Kind<AnimatedNumber> visibleKind();
Kind<std::vector<Emitter>> emittersKind();

/// For a material: keys to splice, a key, and a `finish` step.
Table<Transmission> transmissionTable(const Kind<TextureLayer>& texture);
Kind<Foam> foamKind(const Kind<TextureLayer>& texture);
void finishWaterMaterial(Reader& reader, const Json& value, Material& material);

/// An object's `ride`, which is read after its `body`.
Kind<Object> rideKind();

/// It only describes the mesh, which `loadMeshes` makes.
Kind<Geometry> meshKind();

/// A `finish` step of an object's.
void checkBody(Reader& reader, const Json& value, const Object& object);

/// For splicing: `shader`, `properties`, `keywords` and `spare_properties`.
Table<ShaderMaterial> shaderTable();

/// The passes that a list names, each by its number or its `Name`. With null, all that draw a surface.
std::vector<int> readPasses(Reader& reader, const Json* chosen, const ShaderSettings& material);
Schema passListSchema();

Kind<std::vector<Effect>> effectsKind();
Kind<std::vector<TextureCamera>> textureCamerasKind();

/// `finish` steps: the first two for a material, after `shaderTable`'s own; the last for the scene.
void readShaderSteps(Reader& reader, const Json& value, Material& material);
void finishShaderMaterial(Reader& reader, const Json& value, Material& material);
void checkProjectorMaterials(Reader& reader, const Json& value, const Scene& scene);

/// For splicing into a scene: `captions`, `audio`, `overlays`, `views`, `fonts` and `shots`.
Table<Presentation> presentationTable();

Kind<Overlay> overlayKind();
Kind<Anchor> anchorKind();

/// Beyond any video, and small enough that a double holds it to a microsecond.
constexpr Range anyTime = between(-1e9, 1e9);

/// A moment on the clock of a scene or a film: seconds, or an expression over markers and constant params.
Kind<double> timeKind(Range range = anyTime);

/// The same; nothing after a mistake, here or in a marker that it names.
std::optional<double> readTime(Reader& reader, const Json& value, Range range = anyTime);

/// For messages: `2.5`, or `"steep + 1" (2.5 s)`.
std::string describeTime(const Json& written, double time);

/// For splicing: `from` and `to`.
Table<Period> periodTable();

/// For splicing: `from`, `to`, `fade` and `opacity`.
Table<Showing> showingTable();

/// `[left, top, width, height]`, in parts of a frame.
Kind<glm::vec4> rectKind();

/// A string that will be drawn, within the limit on its length.
Kind<std::string> shownTextKind();

/// A whole file, once its includes are merged into it.
const Kind<Scene>& sceneKind();

}  // namespace wavereel
