// Where things are, and the lenses of those that look: the camera, lights and projectors.

#include <algorithm>

#include <fmt/format.h>

#include "assets/image/resizing.hpp"
#include "core/limits.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/reading/shader_textures.hpp"

namespace wavereel {
namespace {

constexpr int lightCookieSide = 512;

void readAim(Reader& reader, const Json& aim, const Kind<AnimatedVec3>& vector, const Kind<int>& object,
             Placement& placement) {
    if (aim.key == "look_at" && aim.isString() &&
        (reader.indexOf("objects", aim.text) >= 0 || !reader.expressions().isVector(aim))) {
        if (object.read(reader, aim, placement.aimObject)) placement.aim = Aim::Object;
        return;
    }
    if (!vector.read(reader, aim, placement.aimValue)) return;
    if (aim.key == "look_at") placement.aim = Aim::Point;
    if (aim.key != "direction") return;
    placement.aim = Aim::Direction;
    const auto isZero = [](const AnimatedNumber& part) { return part.isConstant() && part.at({}) == 0; };
    if (std::ranges::all_of(placement.aimValue.parts, isZero)) reader.error(aim, "[0, 0, 0] points nowhere");
}

void checkLens(Reader& reader, const Json& value, Lens& lens) {
    const Json* chosen = chooseAmong(reader, value, {"fov", "ortho_size"});
    if (chosen != nullptr && chosen->key == "fov") lens.orthoSize.reset();
    if (!lens.near.isConstant()) return;
    const Json* near = value.find("near");
    const Json* far = value.find("far");
    if (!lens.orthoSize && lens.near.at({}) <= 0) reader.expected(*near, "above 0 for a perspective lens");
    if (lens.far.isConstant() && lens.far.at({}) <= lens.near.at({})) {
        reader.error(far != nullptr ? *far : *near,
                     fmt::format("far ({}) must lie beyond near ({})", lens.far.at({}), lens.near.at({})));
    }
}

/// A key that `--set` adds adjusts a framed camera, where one in the file would have ended the framing.
bool isFramedByDefault(const Json& camera) {
    const auto written = [&](const char* key) { return camera.find(key) != nullptr && !camera.find(key)->added; };
    if (written("position") || camera.find("parent") != nullptr) return false;
    if (written("orbit") || written("follow")) return true;
    return std::ranges::none_of(
        std::initializer_list<const char*>{"rotation", "look_at", "direction", "fov", "ortho_size", "near", "far"},
        written);
}

void finishCamera(Reader& reader, const Json& value, Camera& camera) {
    const auto lacks = [&](const char* key) { return value.find(key) == nullptr; };
    const bool aimed = !lacks("rotation") || !lacks("look_at") || !lacks("direction");
    Placement& placement = camera.placement;
    if (placement.follows && placement.parent >= 0 && !aimed) {
        placement.aim = Aim::Object;
        placement.aimObject = placement.parent;
    }

    const Json* frame = value.find("frame");
    camera.framing.reset();
    if (frame != nullptr ? !frame->boolean : !isFramedByDefault(value)) return;
    if (!lacks("parent")) return reader.keyError(*frame, R"("frame" cannot go with "parent"; it can with "follow")");
    camera.framing = {.position = lacks("position"),
                      .aim = !aimed && !placement.follows,
                      .fov = lacks("fov") && lacks("position"),
                      .near = lacks("near"),
                      .far = lacks("far")};
}

Kind<Shadows> shadowsKind() {
    Table<Shadows> rows("shadows");
    rows.add(
        "mode", &Shadows::mode,
        kinds::choice<ShadowMode>({{"soft", ShadowMode::Soft}, {"hard", ShadowMode::Hard}, {"none", ShadowMode::None}}),
        "`soft` blurs by a few texels of the map, or as the light's `size` asks.");
    rows.add("resolution", &Shadows::resolution, kinds::integer(16, limits::shadowResolution),
             "The side of the shadow map, in texels.");
    rows.add("strength", &Shadows::strength, kinds::animatedNumber(between(0, 1)),
             "How much of the light a shadow takes away.");
    rows.add("distance", &Shadows::distance, kinds::optional(kinds::animatedNumber(above(0))),
             "A directional light's shadows end at this depth in the view, and fade over its last fifth.")
        .byDefault("no end");
    rows.shorthand("mode");
    return rows.kind();
}

/// All are brought to one size, so that they can be the layers of one texture.
Kind<std::shared_ptr<const Texture>> lightCookieKind() {
    return {shaderTextureSchema(), [](Reader& reader, const Json& value, std::shared_ptr<const Texture>& cookie) {
                ShaderSettings read;
                readShaderTexture(reader, value, {.name = "cookie", .srgb = true}, read);
                if (read.textures.empty() || !read.textures[0].images) return;
                const Texture& given = *read.textures[0].images->front();
                if (given.drawn) return reader.error(value, "a light's cookie cannot be a simulation");
                if (read.textures[0].imagesAt) return reader.error(value, "a light's cookie cannot be a video");
                Texture fitted = *resized(given, {lightCookieSide, lightCookieSide});
                fitted.radiance = {};  // All cookies share one array, of bytes.
                for (size_t texel = 0; !given.opaque && texel < fitted.image.rgba.size(); texel += 4)
                    std::fill_n(&fitted.image.rgba[texel], 3, 255);
                cookie = std::make_shared<const Texture>(std::move(fitted));
            }};
}

/// An image file, where a few words are also allowed: one that names no file is taken for a misspelt word.
std::shared_ptr<const Texture> readImageOrWord(Reader& reader, const Json& value,
                                               const std::vector<std::string>& words) {
    if (!value.isString() || value.text.find_first_of("./\\") != std::string::npos) {
        return reader.texture(value);
    }
    reader.error(value, fmt::format("{} is no image file{}", jsonString(value.text), reader.hint(value.text, words)));
    return nullptr;
}

Kind<Projector> cookieKind() {
    Table<Projector> rows("cookie");
    rows.add("silhouette", &Projector::silhouette, kinds::oneOrList(objectOrLayerKind()),
             "These, with their children, are drawn in black anew each frame.")
        .required();
    const Kind<Projector> silhouette = rows.kind();
    return {kinds::anyOf({{"`blob`, an image file", R"({"type": "string"})"}, silhouette.schema()}),
            [silhouette](Reader& reader, const Json& value, Projector& projector) {
                if (value.isObject()) {
                    projector.cookie = CookieType::Silhouette;
                    silhouette.read(reader, value, projector);
                } else if (value.text != "blob") {
                    projector.cookie = CookieType::Image;
                    projector.cookieImage = readImageOrWord(reader, value, {"blob"});
                }
            }};
}

Kind<Projector> falloffKind() {
    return {{"`linear`, `none` or an image file", R"({"type": "string"})"},
            [](Reader& reader, const Json& value, Projector& projector) {
                if (value.text == "none") {
                    projector.falloff = Falloff::None;
                } else if (value.text != "linear") {
                    projector.falloff = Falloff::Image;
                    projector.falloffImage = readImageOrWord(reader, value, {"linear", "none"});
                }
            }};
}

}  // namespace

Kind<std::string> layerKind() {
    return {{"a layer's name", R"({"type": "string"})"}, [](Reader& reader, const Json& value, std::string& name) {
                if (!kinds::text().read(reader, value, name) || std::ranges::binary_search(reader.layers(), name))
                    return;
                reader.error(value, fmt::format("no object is in a layer {}{}", jsonString(name),
                                                reader.hint(name, reader.layers())));
            }};
}

Kind<Layers> layersKind() {
    return kinds::converted<Layers>(kinds::oneOrList(layerKind()), [](const std::vector<std::string>& names,
                                                                      Layers& layers) { layers.names = names; });
}

Table<Placement> placementTable() {
    const Kind<AnimatedVec3> vector = kinds::animatedVec3();
    const Kind<int> object = kinds::reference("objects", "object");
    Table<Placement> rows("placement");
    rows.add("position", &Placement::position, vector, "In its parent's space.");
    rows.add("rotation", kinds::readLater<Placement>(vector.schema()),
             "Euler degrees, applied Z, then X, then Y. `[90, 0, 0]` looks straight down.")
        .byDefault("`[0, 0, 0]`");
    rows.add("look_at", kinds::readLater<Placement>(kinds::anyOf({vector.schema(), object.schema()})),
             "In place of `rotation`: turns +Z to a point in the world, and keeps +Y up.");
    rows.add("direction", kinds::readLater<Placement>(vector.schema()),
             "In place of `rotation`: turns +Z along this, in its parent's space, and keeps +Y up.");
    rows.add("scale", &Placement::scale, kinds::animatedScale3(), "Cameras, lights and projectors ignore it.");
    rows.add("parent", kinds::readLater<Placement>(object.schema()), "It moves, turns and scales with that object.");
    rows.add("follow", kinds::readLater<Placement>(object.schema()),
             "In place of `parent`: it takes only that object's position, so a rolling ball does not spin it.");
    rows.finish([vector, object](Reader& reader, const Json& value, Placement& placement) {
        if (const Json* aim = chooseAmong(reader, value, {"rotation", "look_at", "direction"})) {
            readAim(reader, *aim, vector, object, placement);
        }
        if (const Json* parent = chooseAmong(reader, value, {"parent", "follow"})) {
            object.read(reader, *parent, placement.parent);
            placement.follows = parent->key == "follow";
        }
    });
    return rows;
}

Table<Lens> lensTable() {
    Table<Lens> rows;
    rows.add("fov", &Lens::fov, kinds::animatedNumber(above(0, 179)), "The vertical field of view, in degrees.");
    rows.add("ortho_size", &Lens::orthoSize, kinds::optional(kinds::animatedNumber(above(0))),
             "In place of `fov`: half the height of an orthographic view.");
    rows.add("near", &Lens::near, kinds::animatedNumber(), "Where the view begins; above 0 with `fov`.");
    rows.add("far", &Lens::far, kinds::animatedNumber(), "Where it ends.");
    rows.finish(checkLens);
    return rows;
}

Kind<Camera> cameraKind() {
    Table<Camera> rows("camera");
    rows.splice(&Camera::placement, placementTable());
    rows.splice(&Camera::lens, lensTable());
    rows.add("orbit", &Camera::orbit, kinds::optional(kinds::animatedNumber()),
             "Degrees a second, clockwise from above, about what it looks at, else its parent, else the origin.");
    rows.add("frame", kinds::checkOnly<Camera>(kinds::boolean()),
             "Chooses whichever of position, aim, `fov`, `near` and `far` are left out, to show the scene.")
        .byDefault("see below");
    rows.add("effects", &Camera::effects, effectsKind(),
             "ShaderLab image effects that its picture goes through, in order.");
    rows.add("layers", &Camera::layers, layersKind(), "It draws only objects in these, and only their shadows.")
        .byDefault("everything");
    rows.finish(finishCamera);
    return rows.kind();
}

Kind<Light> lightKind() {
    Table<Light> rows("light");
    rows.add("type", &Light::type,
             kinds::choice<LightType>(
                 {{"directional", LightType::Directional}, {"spot", LightType::Spot}, {"point", LightType::Point}}),
             "The first two shine along their +Z.");
    rows.splice(&Light::placement, placementTable());
    rows.add("color", &Light::color, kinds::animatedColor(), "Of its light.");
    rows.add("intensity", &Light::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies the colour.");
    rows.add("range", &Light::range, kinds::animatedNumber(above(0)), "How far a spot or point light reaches.");
    rows.add("angle", &Light::angle, kinds::animatedNumber(above(0, 179)), "A spot's whole cone, in degrees.");
    rows.add("inner_angle", &Light::innerAngle, kinds::optional(kinds::animatedNumber(between(0, 179))),
             "The cone that it lights fully. Its light fades from there to `angle`.")
        .byDefault("0.8 x `angle`");
    rows.add("size", &Light::size, kinds::animatedNumber(atLeast(0)),
             "Its diameter: degrees if directional, else metres. Above 0, soft shadows widen away from their caster.");
    rows.add("shadows", &Light::shadows, shadowsKind(), "The shadows that it throws.").byDefault("`\"soft\"`");
    rows.add("layers", &Light::layers, layersKind(), "Only objects in these take its light and cast its shadows.")
        .byDefault("everything");
    rows.add("cookie", &Light::cookie, lightCookieKind(),
             "Multiplies the light by its alpha or, if it is opaque, by its colour. It fills a square as wide as a "
             "spot's cone, and takes the cone's place outside URP.");
    rows.add("cookie_size", &Light::cookieSize, kinds::animatedNumber(above(0)),
             "A directional light's cookie is this wide, is centred on its `position`, and repeats.");
    rows.finish([](Reader& reader, const Json& value, const Light& light) {
        const Json* type = value.find("type");
        if (type != nullptr && type->overridden) return;
        if (light.type == LightType::Directional) warnOfIdleKeys(reader, value, {"range"}, "on a directional light");
        if (light.type != LightType::Directional) warnOfIdleKeys(reader, value, {"cookie_size"}, "on a lamp");
        if (light.type == LightType::Point) warnOfIdleKeys(reader, value, {"cookie"}, "on a point light");
        if (light.type != LightType::Spot)
            warnOfIdleKeys(reader, value, {"angle", "inner_angle"}, R"(without "type": "spot")");
    });
    return rows.kind();
}

Kind<Projector> projectorKind() {
    Table<Projector> rows("projector");
    rows.splice(&Projector::placement, placementTable());
    rows.splice(&Projector::lens, lensTable());
    rows.add("cookie", cookieKind(), "What it projects. `blob` is black at the centre and fades to nothing at the rim.")
        .byDefault("`\"blob\"`");
    rows.add("falloff", falloffKind(),
             "`linear` is 1 at `near` and 0 at `far`; an image's alpha runs from near to far along u.")
        .byDefault("`\"linear\"`");
    rows.add("strength", &Projector::strength, kinds::animatedNumber(atLeast(0)),
             "A surface is multiplied by lerp(1, cookie rgb, cookie alpha x falloff x strength), before fog.");
    rows.add("blend", &Projector::additive, kinds::choice<bool>({{"multiply", false}, {"additive", true}}),
             "`additive` adds light instead.");
    rows.add("color", &Projector::color, kinds::animatedColor(), "Tints what an additive projector adds.");
    rows.add("ignore", &Projector::ignore, kinds::oneOrList(objectOrLayerKind()),
             "It neither paints nor stops at these and their children. Its parent and its silhouette always count.");
    rows.add("occlusion", &Projector::occlusion, kinds::boolean(), "Paints only the first surface beyond the caster.");
    rows.add("resolution", &Projector::resolution, kinds::integer(16, limits::shadowResolution),
             "The side of its silhouette and occlusion maps, in texels.");
    rows.add("material", &Projector::material, kinds::reference("materials", "material"),
             "A ShaderLab material to project instead, as Unity's Projector does, without occlusion.");
    return rows.kind();
}

}  // namespace wavereel
