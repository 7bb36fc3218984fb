#include "scene/reading/scene_tables.hpp"
#include "scene/reading/code_tables.hpp"
#include "scene/reading/mathematics_tables.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "scene/description/shader_settings.hpp"
#include "scene/document/override.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/markers.hpp"
#include "scene/reading/simulation_table.hpp"

namespace wavereel {
namespace {

Kind<Param> paramKind() {
    Schema schema = kinds::anyOf(
        {kinds::animatedNumber().schema(), kinds::animatedVec2().schema(), kinds::animatedColor({}).schema()});
    schema.summary = "a number, 2 to 4 numbers or a colour ~";
    return {schema, [](Reader& reader, const Json& value, Param& param) {
                if (const std::string fault = faultOfName(param.name); !fault.empty()) reader.keyError(value, fault);
                if (reader.markers().has(param.name)) reader.warning(value, "hides the film's marker of that name");
                if (const ParamValue* read = reader.expressions().param(value)) param.value = read->parts[0];
            }};
}

/// A file has become its keys by the time that this reads.
Kind<Material> materialOrFileKind() {
    const Kind<Material> material = materialKind();
    Schema schema = kinds::anyOf({material.schema(), kinds::file().schema()});
    schema.summary = "{material}, or a `.mat` file";
    return {schema,
            [material](Reader& reader, const Json& value, Material& target) { material.read(reader, value, target); }};
}

Kind<Background> skyKind() {
    const Kind<AnimatedColor> color = kinds::animatedColor();
    Table<Background> rows("sky");
    rows.add("top", &Background::top, color, "A gradient's colour straight up.");
    rows.add("horizon", &Background::horizon, kinds::optional(color), "Its colour on the level.").byDefault("halfway");
    rows.add("bottom", &Background::bottom, color, "Its colour straight down.");
    rows.add("image", &Background::environment, kinds::texture(),
             "In place of a gradient: an equirectangular panorama, with +Z at its centre.");
    rows.add("rotation", &Background::rotation, kinds::animatedNumber(), "Turns the image about +Y, in degrees.");
    rows.add("intensity", &Background::intensity, kinds::animatedNumber(atLeast(0)), "Multiplies either.");
    rows.splice(&Background::shader, shaderTable());
    rows.add("backdrop", &Background::backdrop, kinds::optional(color),
             "The main camera shows this colour instead. The sky still lights the scene, and is reflected.");
    rows.shorthand("image");
    rows.finish([](Reader& reader, const Json& value, Background& background) {
        if (value.isString() && shaderlab::isShaderFile(value.text))
            reader.error(value, R"(a skybox is written {"shader": FILE})");
        if (background.shader) {
            background.type = BackgroundType::Shader;
            if (std::ranges::none_of(background.shader->shader->drawn().passes, &shaderlab::LightMode::drawsSurface,
                                     &shaderlab::Pass::mode))
                reader.error(*value.find("shader"), "this shader has no pass that could draw a sky");
            return warnOfIdleKeys(reader, value, {"top", "horizon", "bottom", "image", "rotation", "intensity"},
                                  R"(beside "shader")");
        }
        background.type = background.environment ? BackgroundType::Environment : BackgroundType::Gradient;
        if (background.environment) warnOfIdleKeys(reader, value, {"top", "horizon", "bottom"}, R"(beside "image")");
    });
    return rows.kind();
}

bool looksLikeSky(const Json& value) {
    if (value.isString()) return value.text.find('.') != std::string::npos;
    if (!value.isObject() || value.find("keys") != nullptr) return false;
    return std::ranges::none_of(value.items,
                                [](const Json& member) { return numberFrom<size_t>(member.key).has_value(); });
}

Kind<Region> regionKind() {
    const Kind<std::vector<int>> numbers = kinds::list(kinds::integer(0, limits::pictureSide), 4);
    const std::string summary = "`[x, y, width, height]`";
    return {{summary, numbers.schema().json}, [numbers](Reader& reader, const Json& value, Region& region) {
                if (!value.isArray() || value.items.size() != 4) return reader.expected(value, "[x, y, width, height]");
                std::vector<int> parts;
                if (numbers.read(reader, value, parts)) region = {parts[0], parts[1], parts[2], parts[3]};
            }};
}

/// A shorter `--duration` must not make a good file bad, and a film's length is not known here.
bool hasOwnLength(const Json& document) {
    for (const char* path : {"output.duration", "output.fps"}) {
        if (const Json* value = findAtPath(document, path); value != nullptr && value->overridden) return false;
    }
    return document.find("shots") == nullptr;
}

void checkTestFrames(Reader& reader, const Json& document, const Scene& scene) {
    if (!hasOwnLength(document)) return;
    for (size_t index = 0; index < scene.test.frames.size(); ++index) {
        if (scene.test.frames[index] < scene.output.frames()) continue;
        reader.error(findAtPath(document, "test.frames")->items[index],
                     fmt::format("the scene's last frame is {}", scene.output.frames() - 1));
    }
}

void addTestTimes(Reader& reader, const Json& document, Scene& scene) {
    const Json* written = findAtPath(document, "test.times");
    std::vector<double> times;
    if (written == nullptr || !kinds::list(timeKind(between(0, anyTime.high))).read(reader, *written, times)) return;
    for (size_t index = 0; index < times.size(); ++index) {
        const int64_t frame = scene.test.frames.emplace_back(firstFrameFrom(times[index], scene.output.fps));
        if (frame < scene.output.frames() || !hasOwnLength(document)) continue;
        const Json& time = written->items[index];
        reader.error(time, fmt::format("{} is after the scene's last frame", describeTime(time, times[index])));
    }
}

Kind<std::optional<Bloom>> bloomKind() {
    Table<Bloom> rows("bloom");
    rows.add("threshold", &Bloom::threshold, kinds::animatedNumber(atLeast(0)),
             "The light above this glows. It is measured in the brightest channel, before `exposure`.");
    rows.add("intensity", &Bloom::intensity, kinds::animatedNumber(atLeast(0)), "The share of it that is spread.");
    rows.add("spread", &Bloom::spread, kinds::animatedNumber(between(0, 1)),
             "From a tight rim at 0 to a veil over the picture at 1.");
    rows.add("tint", &Bloom::tint, kinds::animatedColor(), "Multiplies the glow.");
    rows.add("clamp", &Bloom::clamp, kinds::animatedNumber(atLeast(0)),
             "The most light that one sample gives. Lower it if glints flash.");
    const Kind<Bloom> keys = rows.kind();
    return {kinds::anyOf({kinds::boolean().schema(), keys.schema()}),
            [keys](Reader& reader, const Json& value, std::optional<Bloom>& bloom) {
                if (value.isObject()) {
                    keys.read(reader, value, bloom.emplace());
                } else if (!value.isBoolean()) {
                    reader.expected(value, R"(true, false, or keys such as {"intensity": 0.5})");
                } else if (value.boolean) {
                    bloom.emplace();
                }
            }};
}

Kind<Duration> durationKind() {
    const Kind<double> time = timeKind(atLeast(0));
    return {time.schema(),
            [time](Reader& reader, const Json& value, Duration& duration) {
                double seconds = duration.forTiming();
                time.read(reader, value, seconds);
                duration = Duration(seconds);
            },
            [](const Duration& duration) { return fmt::format("{}", duration.forTiming()); }};
}

Kind<Output> outputKind() {
    Table<Output> rows("output");
    rows.add("size", &Output::size, kinds::pictureSize(), "In pixels.");
    rows.add("fps", &Output::fps, kinds::frameRate(),
             "Such as `\"30000/1001\"`. 23.976, 29.97 and 59.94 mean the 1001 ratios.");
    rows.add("duration", &Output::duration, durationKind(),
             "In seconds. There are round(duration x fps) frames, and at least one.");
    rows.add("samples", &Output::samples, kinds::integer(1, limits::samples), "For each pixel; 1 is no anti-aliasing.");
    rows.add("shutter", &Output::shutter, kinds::number(between(0, 1)),
             "Motion blur: the open part of a frame, centred on its time.");
    rows.add("color_space", &Output::colorSpace,
             kinds::choice<ColorSpace>({{"linear", ColorSpace::Linear}, {"gamma", ColorSpace::Gamma}}),
             "`linear` lights and blends in linear light; `gamma` converts nothing, as Unity's mode of that name.");
    rows.add("tone_mapping", &Output::toneMapping,
             kinds::choice<ToneMapping>({{"none", ToneMapping::None},
                                         {"reinhard", ToneMapping::Reinhard},
                                         {"aces", ToneMapping::Aces},
                                         {"neutral", ToneMapping::Neutral},
                                         {"clamp", ToneMapping::Clamp}}),
             "Rolls bright light off. With `none`, it is clamped to 1 before blending; with `clamp`, after.");
    rows.add("exposure", &Output::exposure, kinds::animatedNumber(atLeast(0)), "Multiplies the light before that.");
    rows.add("bloom", &Output::bloom, bloomKind(), "Makes bright light glow.").byDefault("`false`");
    rows.add("dither", &Output::dither, kinds::boolean(), "Hides the bands in smooth gradients.");
    rows.add("min_aspect", &Output::minAspect, kinds::floatNumber(between(0, 10)),
             "In a picture whose width over height is less, the camera keeps the width that it has at this one, and "
             "sees more above and below. See [Portrait](video.md#portrait).");
    rows.finish([](Reader& reader, const Json& value, Output& output) {
        const double frames = output.duration.forTiming() * output.fps.value();
        if (frames <= limits::frames) return;
        reader.error(*value.find("duration"),
                     fmt::format("makes {:.0f} frames, and the limit is {}", frames, limits::frames));
    });
    return rows.kind();
}

Kind<TestSettings> testKind() {
    Table<TestSettings> rows("test");
    rows.add("frames", &TestSettings::frames, kinds::list(kinds::longInteger(0, limits::frames - 1)), "From 0.")
        .byDefault("the first, middle and last");
    rows.add("times", kinds::readLater<TestSettings>(kinds::list(timeKind(atLeast(0))).schema()),
             "Adds to `frames` the first frame from each of these, such as markers.");
    rows.add("size", &TestSettings::size, kinds::optional(kinds::pictureSize()), "A small one keeps goldens small.")
        .byDefault("the output's");
    rows.add("tolerance", &TestSettings::tolerance, kinds::number(atLeast(0)),
             "Scales how much of a difference is forgiven.");
    rows.add("ignore", &TestSettings::ignore, kinds::list(regionKind()),
             "Regions not to compare, in pixels of the test frame from its top left.");
    rows.add("format", &TestSettings::format,
             kinds::choice<GoldenFormat>({{"png", GoldenFormat::Png}, {"exr", GoldenFormat::Exr}}),
             "Of the goldens. `exr` keeps the light before tone mapping, also above 1.");
    return rows.kind();
}

Kind<Background> backgroundKind() {
    const Kind<AnimatedColor> color = kinds::animatedColor();
    const Kind<Background> sky = skyKind();
    return {kinds::anyOf({color.schema(), sky.schema()}),
            [color, sky](Reader& reader, const Json& value, Background& background) {
                if (looksLikeSky(value) && !reader.expressions().isVector(value)) {
                    sky.read(reader, value, background);
                } else {
                    color.read(reader, value, background.color);
                }
            }};
}

Kind<Fog> fogKind() {
    Table<Fog> rows("fog");
    rows.add(
            "mode", &Fog::mode,
            kinds::choice<FogMode>(
                {{"linear", FogMode::Linear}, {"exp", FogMode::Exp}, {"exp2", FogMode::Exp2}, {"none", FogMode::None}}),
            "How it thickens with depth.")
        .byDefault("`exp` with a `density`, else `linear`");
    rows.add("color", &Fog::color, kinds::animatedColor(), "What surfaces fade to. Match it to the background.");
    rows.add("start", &Fog::start, kinds::animatedNumber(), "The depth at which linear fog begins.");
    rows.add("end", &Fog::end, kinds::animatedNumber(), "The depth from which it hides everything.");
    rows.add("density", &Fog::density, kinds::animatedNumber(atLeast(0)), "Of `exp` and `exp2` fog.");
    rows.finish([](Reader& reader, const Json& value, Fog& fog) {
        if (value.find("mode") == nullptr && value.find("density") != nullptr) fog.mode = FogMode::Exp;
        if (fog.start.isConstant() && fog.end.isConstant() && fog.end.at({}) <= fog.start.at({})) {
            const Json* end = value.find("end");
            reader.error(end != nullptr ? *end : value,
                         fmt::format("end ({}) must lie beyond start ({})", fog.end.at({}), fog.start.at({})));
        }
    });
    return rows.kind();
}

Kind<Scene> makeSceneKind() {
    Table<Scene> rows("scene");
    rows.add("$schema", kinds::checkOnly<Scene>(kinds::text()),
             "For editors: a file that holds the output of `wavereel schema`.");
    rows.add("version", kinds::checkOnly<Scene>(kinds::integer(1, 1)), "Of this format.").byDefault("`1`");
    rows.add("include", kinds::checkOnly<Scene>(kinds::oneOrList(kinds::file())), "Other scene files to start from.");
    rows.add("markers", &Scene::markers, markersKind(), "[Names for moments](#markers).");
    rows.add("params", &Scene::params, kinds::named(paramKind(), "param"), "[Values for expressions](#params).");
    rows.add("output", &Scene::output, outputKind(), "The picture and its timing.");
    rows.add("simulations", &Scene::simulations, simulationsKind(), "Textures that shaders step through time.");
    rows.add("background", &Scene::background, backgroundKind(), "An alpha below 1 makes the output transparent.")
        .byDefault("black");
    rows.add("ambient", &Scene::ambient, ambientKind(), "Light that reaches everything.");
    rows.add("reflections", &Scene::reflections, reflectionsKind(), "What shiny surfaces show outside the `probes`.");
    rows.add("fog", &Scene::fog, kinds::optional(fogKind()), "Hides what is far away.");
    rows.add("camera", &Scene::camera, cameraKind(), "The view.").byDefault("one that frames the scene");
    rows.add("lights", &Scene::lights, kinds::named(lightKind(), "light", limits::lights), "`{}` gives none.")
        .byDefault("a white `sun` at `[50, -30, 0]`, of intensity 0.75");
    rows.add("probes", &Scene::probes, probesKind(), "Objects near one reflect the scene around it.");
    rows.add("materials", &Scene::materials, kinds::named(materialOrFileKind(), "material"),
             "What surfaces look like.");
    rows.add("objects", &Scene::objects, kinds::named(objectKind(), "object"), "What there is to see.");
    rows.add("particles", &Scene::emitters, emittersKind(), "Sparks, spray, smoke and the like.");
    rows.add("projectors", &Scene::projectors, kinds::named(projectorKind(), "projector", limits::projectors),
             "They throw blobs, images and silhouettes.");
    rows.add("cameras", &Scene::cameras, textureCamerasKind(), "They draw into textures, for ShaderLab materials.");
    rows.splice(&Scene::presentation, presentationTable());
    rows.add("test", &Scene::test, testKind(), "What `wavereel test` compares.");
    rows.finish(checkTestFrames);
    rows.finish(addTestTimes);
    rows.finish(checkProjectorMaterials);
    rows.finish(linkCodePanels);
    rows.finish(linkMathematics);
    return rows.kind();
}

}  // namespace

void warnOfIdleKeys(Reader& reader, const Json& value, std::initializer_list<const char*> keys, std::string_view why) {
    for (const char* key : keys) {
        if (const Json* member = value.find(key)) reader.warning(*member, fmt::format("has no effect {}", why));
    }
}

void refuseKeys(Reader& reader, const Json& value, std::initializer_list<const char*> keys, std::string_view why) {
    for (const char* key : keys) {
        if (const Json* member = value.find(key)) reader.keyError(*member, fmt::format("\"{}\" {}", key, why));
    }
}

const Json* chooseAmong(Reader& reader, const Json& value, std::initializer_list<const char*> keys) {
    const Json* chosen = nullptr;
    for (const char* key : keys) {
        const Json* member = value.find(key);
        if (member == nullptr) continue;
        if (chosen == nullptr || (member->added && !chosen->added)) {
            chosen = member;
        } else if (member->added == chosen->added) {
            reader.keyError(*member, fmt::format(R"("{}" cannot go with "{}")", key, chosen->key));
        }
    }
    return chosen;
}

const Kind<Scene>& sceneKind() {
    static const Kind<Scene> kind = makeSceneKind();
    return kind;
}

}  // namespace wavereel
