// The emitters of particles.

#include <algorithm>

#include <fmt/format.h>

#include "core/hash.hpp"
#include "core/limits.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/evaluation/rotation.hpp"
#include "scene/reading/expressions.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/numbers.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {
namespace {

constexpr double longestLifetime = 1e6;
constexpr double fastestEmission = 1e9;
constexpr double defaultEmission = 10;
constexpr Range moderate = between(-1e6, 1e6);
constexpr Range moderateSize = between(0, 1e6);

Schema rangeSchema(const Schema& one, const Schema& two) {
    Schema schema = kinds::anyOf({one, two});
    schema.summary = one.summary + ", or a range";
    return schema;
}

/// One number, or two between which each particle draws its own.
Kind<glm::vec2> constantRangeKind(Range range) {
    const Kind<float> one = kinds::floatNumber(range);
    const Kind<glm::vec2> two = kinds::vec2(range);
    return {rangeSchema(one.schema(), two.schema()),
            [one, two](Reader& reader, const Json& value, glm::vec2& ends) {
                if (value.isArray() || value.isObject()) {
                    two.read(reader, value, ends);
                } else if (one.read(reader, value, ends.x)) {
                    ends.y = ends.x;
                }
                if (ends.x > ends.y) std::swap(ends.x, ends.y);
            },
            [](const glm::vec2& ends) { return fmt::format("{}", ends.x); }};
}

Kind<AnimatedVec2> animatedRangeKind(Range range) {
    const Kind<AnimatedNumber> one = kinds::animatedNumber(range);
    const Kind<AnimatedVec2> two = kinds::animatedVec2(range);
    return {rangeSchema(one.schema(), two.schema()),
            [one, two](Reader& reader, const Json& value, AnimatedVec2& ends) {
                if (value.isArray() || (value.isObject() && value.find("keys") == nullptr)) {
                    two.read(reader, value, ends);
                } else if (one.read(reader, value, ends.parts[0])) {
                    ends.parts[1] = ends.parts[0];
                }
            },
            [](const AnimatedVec2& ends) { return fmt::format("{}", ends.parts[0].at({})); }};
}

Kind<ColorRange> colorRangeKind() {
    const Kind<AnimatedColor> color = kinds::animatedColor();
    return {rangeSchema(color.schema(), kinds::list(color, 2).schema()),
            [color](Reader& reader, const Json& value, ColorRange& colors) {
                const bool isPair = value.isArray() && value.items.size() == 2;
                color.read(reader, isPair ? value.items[0] : value, colors.one);
                colors.other = colors.one;
                if (isPair) color.read(reader, value.items[1], colors.other);
            }};
}

/// A list of values at even steps, or of `[share, value]`.
Kind<Ramp> rampKind(const Kind<glm::vec4>& one, std::string_view noun) {
    const std::string keySchema = R"({"type": "array", "minItems": 2, "maxItems": 2})";
    const Schema schema{
        fmt::format("a [ramp](particles.md#ramps) of {}", noun),
        fmt::format(R"({{"type": "array", "minItems": 1, "maxItems": {}, "items": {{"anyOf": [{}, {}]}}}})",
                    limits::rampKeys, one.schema().json, keySchema)};
    return {schema, [one, noun](Reader& reader, const Json& value, Ramp& ramp) {
                if (!value.isArray() || value.items.empty() || value.items.size() > limits::rampKeys) {
                    return reader.expected(
                        value, fmt::format("a list of 1 to {} {}, or of [share, value]", limits::rampKeys, noun));
                }
                const auto steps = static_cast<double>(std::max<size_t>(value.items.size() - 1, 1));
                std::vector<RampKey> keys;
                for (const Json& item : value.items) {
                    const bool isKey = item.isArray() && item.items.size() == 2;
                    const std::optional<double> at = isKey ? readConstant(reader, item.items[0], between(0, 1))
                                                           : static_cast<double>(keys.size()) / steps;
                    RampKey key{static_cast<float>(at.value_or(0))};
                    if (!one.read(reader, isKey ? item.items[1] : item, key.value) || !at) return;
                    if (!keys.empty() && key.at < keys.back().at) {
                        return reader.error(item, fmt::format("a ramp's keys must be in order, but {} follows {}",
                                                              key.at, keys.back().at));
                    }
                    keys.push_back(key);
                }
                ramp.keys = std::move(keys);
            }};
}

Kind<Ramp> numberRampKind() {
    const auto spread = [](float number, glm::vec4& value) { value = glm::vec4(number); };
    return rampKind(kinds::converted<glm::vec4>(kinds::floatNumber(moderateSize), spread), "numbers");
}

Kind<Burst> burstKind() {
    const Kind<double> time = timeKind();
    const Kind<int> count = kinds::integer(0, 1'000'000'000);
    return {{"`[time, count]`", R"({"type": "array", "minItems": 2, "maxItems": 2})"},
            [time, count](Reader& reader, const Json& value, Burst& burst) {
                if (!value.isArray() || value.items.size() != 2) return reader.expected(value, "[time, count]");
                time.read(reader, value.items[0], burst.time);
                count.read(reader, value.items[1], burst.count);
            }};
}

Kind<glm::vec3> particleGravityKind() {
    const Kind<glm::vec3> vector = kinds::vec3(moderate);
    const Kind<float> factor = kinds::floatNumber(moderate);
    return {kinds::anyOf({{"a number", factor.schema().json}, {"3 numbers", vector.schema().json}}),
            [vector, factor](Reader& reader, const Json& value, glm::vec3& gravity) {
                if (value.isArray() || value.isObject() || reader.expressions().isVector(value)) {
                    vector.read(reader, value, gravity);
                } else if (float times = 0; factor.read(reader, value, times)) {
                    gravity = {0, -9.81f * times, 0};
                }
            }};
}

void checkEmitterShape(Reader& reader, const Json& value, const EmitterShape& shape) {
    const bool isRound = shape.form != EmitterForm::Point && shape.form != EmitterForm::Box;
    if (!isRound) warnOfIdleKeys(reader, value, {"radius", "thickness"}, "on a point or a box");
    if (shape.form == EmitterForm::Point) warnOfIdleKeys(reader, value, {"size"}, "on a point");
    if (shape.form == EmitterForm::Box) warnOfIdleKeys(reader, value, {"arc"}, "on a box");
    if (shape.form != EmitterForm::Cone)
        warnOfIdleKeys(reader, value, {"angle", "length"}, R"(without "type": "cone")");
}

Kind<EmitterShape> emitterShapeKind() {
    const auto turn = [](const glm::vec3& degrees, EmitterShape& shape) {
        shape.rotation = rotationFromEuler(degrees);
    };
    const Kind<float> share = kinds::floatNumber(between(0, 1));
    Table<EmitterShape> rows("emitter_shape");
    rows.add("type", &EmitterShape::form,
             kinds::choice<EmitterForm>({{"point", EmitterForm::Point},
                                         {"sphere", EmitterForm::Sphere},
                                         {"hemisphere", EmitterForm::Hemisphere},
                                         {"circle", EmitterForm::Circle},
                                         {"cone", EmitterForm::Cone},
                                         {"box", EmitterForm::Box}}),
             "The first four send particles outwards, a `cone` around +Z and a `box` along it. A `hemisphere` bulges "
             "towards +Z, and a `circle` lies across it.")
        .required();
    rows.add("radius", &EmitterShape::radius, kinds::floatNumber(atLeast(0)), "Of a round shape, or of a cone's base.");
    rows.add("size", &EmitterShape::size, kinds::vec3(atLeast(0)), "A box's sides. It scales the other shapes.");
    rows.add("angle", &EmitterShape::angleDegrees, kinds::floatNumber(between(0, 180)),
             "Degrees from a cone's axis to its side.");
    rows.add("length", &EmitterShape::length, kinds::floatNumber(atLeast(0)),
             "Particles start up to this far along a cone.");
    rows.add("thickness", &EmitterShape::thickness, share,
             "The outer share of the radius in which they start: 0 is the surface or the rim.");
    rows.add("arc", &EmitterShape::arcDegrees, kinds::floatNumber(between(0, 360)),
             "The degrees around Z that are used, from +X towards +Y.");
    rows.add("scatter", &EmitterShape::scatter, share, "Turns each particle's direction this far to a random one.");
    rows.add("position", &EmitterShape::position, kinds::vec3(), "In the emitter's space.");
    rows.add("rotation", kinds::converted<EmitterShape>(kinds::vec3(), turn), "Likewise, in Euler degrees.")
        .byDefault("`[0, 0, 0]`");
    rows.shorthand("type");
    rows.finish(checkEmitterShape);
    return rows.kind();
}

Kind<Wander> wanderKind() {
    Table<Wander> rows("wander");
    rows.add("distance", &Wander::distance, kinds::floatNumber(moderateSize),
             "The farthest that a particle strays from its path along each axis.");
    rows.add("frequency", &Wander::frequency, kinds::floatNumber(between(0.001, 1000)),
             "About how often it swings to and fro each second.");
    rows.shorthand("distance");
    return rows.kind();
}

Kind<Flipbook> flipbookKind() {
    constexpr int mostCells = 1024;
    const Kind<std::vector<int>> sides = kinds::list(kinds::integer(1, mostCells), 2);
    const Kind<glm::ivec2> grid({"`[columns, rows]`", sides.schema().json},
                                [sides](Reader& reader, const Json& value, glm::ivec2& cells) {
                                    if (!value.isArray() || value.items.size() != 2)
                                        return reader.expected(value, "[columns, rows]");
                                    if (std::vector<int> read; sides.read(reader, value, read))
                                        cells = {read[0], read[1]};
                                });
    Table<Flipbook> rows("flipbook");
    rows.add("grid", &Flipbook::grid, grid, "The frames in the texture. They count along the rows from the top left.")
        .required();
    rows.add("first", &Flipbook::first, kinds::integer(0, mostCells * mostCells), "The first that is used.");
    rows.add("frames", &Flipbook::frames, kinds::integer(1, mostCells * mostCells), "How many are.")
        .byDefault("the rest");
    rows.add("cycles", &Flipbook::cycles, kinds::floatNumber(moderateSize),
             "How often they play in a particle's life. With 0 it keeps its frame.");
    rows.add("fps", &Flipbook::fps, kinds::optional(kinds::floatNumber(moderateSize)),
             "In place of `cycles`: frames a second.");
    rows.add("random_start", &Flipbook::randomStart, kinds::boolean(), "Each particle starts at a frame of its own.");
    rows.shorthand("grid");
    rows.finish([](Reader& reader, const Json& value, Flipbook& book) {
        const int cells = book.grid.x * book.grid.y;
        if (value.find("frames") == nullptr) book.frames = std::max(cells - book.first, 1);
        if (book.first + book.frames > cells) {
            reader.error(value, fmt::format("uses frames up to {}, but the last of its grid is {}",
                                            book.first + book.frames - 1, cells - 1));
        }
        if (const Json* pace = chooseAmong(reader, value, {"cycles", "fps"}); pace != nullptr && pace->key != "fps")
            book.fps.reset();
    });
    return rows.kind();
}

Kind<Trail> trailKind() {
    Table<TrailShape> shape;
    shape.add("duration", &TrailShape::duration, kinds::floatNumber(above(0, longestLifetime)),
              "It runs back along the particle's path for so many seconds.");
    shape.add("width", &TrailShape::width, numberRampKind(), "From its head to its tail, times the particle's size.")
        .byDefault("`[1, 0]`");
    shape
        .add("color", &TrailShape::color, rampKind(kinds::color(), "colours"), "Likewise, times the particle's colour.")
        .byDefault("white that fades out");
    Table<Trail> rows("trail");
    rows.splice(&Trail::shape, shape);
    rows.add("segments", &Trail::segments, kinds::integer(1, 256), "The straight pieces that it is made of.");
    rows.add("material", &Trail::material, kinds::reference("materials", "material"), "Its u runs from head to tail.")
        .byDefault("a soft line");
    rows.shorthand("duration");
    return rows.kind();
}

Table<ParticleRules> flightTable() {
    Table<ParticleRules> rows;
    rows.add("velocity_spread", &ParticleRules::velocitySpread, kinds::vec3(atLeast(0)),
             "Each part of `velocity` differs by up to this, either way.");
    rows.add("gravity", &ParticleRules::gravity, particleGravityKind(),
             "Times 9.81 m/s² downwards; or an acceleration in the world, which may include a wind's.")
        .byDefault("`0`");
    rows.add("drag", &ParticleRules::drag, kinds::floatNumber(moderateSize),
             "Without gravity, speed falls as exp(-drag x age).");
    rows.add("wander", &ParticleRules::wander, wanderKind(), "Each particle drifts about its path, as a firefly does.");
    rows.add("floor", &ParticleRules::floor, kinds::optional(kinds::floatNumber()),
             "Particles below this height in the world are not drawn.");
    return rows;
}

Table<ParticleRules> particleLookTable() {
    Table<ParticleRules> rows;
    rows.add("size_over_life", &ParticleRules::sizeOverLife, numberRampKind(), "Multiplies `size`.");
    rows.add("color_over_life", &ParticleRules::colorOverLife, rampKind(kinds::color(), "colours"),
             "Multiplies `color`.");
    rows.add("proportions", &ParticleRules::proportions, kinds::vec3(atLeast(0)),
             "Multiplies `size` along the particle's own axes.");
    rows.add("pivot", &ParticleRules::pivot, kinds::vec3(),
             "The point that lies on its path, and about which it turns. A billboard runs from -0.5 to 0.5.");
    rows.add("facing", &ParticleRules::facing,
             kinds::choice<Facing>({{"camera", Facing::Camera},
                                    {"velocity", Facing::Velocity},
                                    {"up", Facing::Up},
                                    {"upright", Facing::Upright},
                                    {"emitter", Facing::Emitter}}),
             "[How it is turned](particles.md#facing).")
        .byDefault("`velocity` with `stretch`, else `emitter` with a `mesh`, else `camera`");
    rows.add("stretch", &ParticleRules::stretch, kinds::floatNumber(moderateSize),
             "It grows backwards by the way that it goes in so many seconds.");
    rows.add("angle", &ParticleRules::angleDegrees, constantRangeKind({}), "Degrees about `axis` at birth.");
    rows.add("spin", &ParticleRules::spinDegrees, constantRangeKind({}), "Degrees a second about it.");
    rows.add("axis", &ParticleRules::axis, kinds::vec3(), "Among its own axes. `[0, 0, 0]` gives each a random one.")
        .byDefault("`[0, 0, 1]`; random with a `mesh`");
    rows.add("flipbook", &ParticleRules::flipbook, flipbookKind(), "Plays the frames of a sheet.");
    rows.add("sort", &ParticleRules::order,
             kinds::choice<ParticleOrder>(
                 {{"depth", ParticleOrder::Depth}, {"age", ParticleOrder::Age}, {"none", ParticleOrder::None}}),
             "Blended particles are drawn far to near, oldest first, or as is quickest.");
    return rows;
}

Table<ParticleRules> lifeTable() {
    Table<ParticleRules> rows;
    rows.add("lifetime", &ParticleRules::lifetime, constantRangeKind(above(0, longestLifetime)), "In seconds.");
    rows.add("seed",
             kinds::converted<ParticleRules>(kinds::longInteger(0, UINT32_MAX),
                                             [](int64_t seed, ParticleRules& rules) { rules.seed = seed; }),
             "Decides all that is random.")
        .byDefault("from its name");
    rows.add("shape", &ParticleRules::shape, emitterShapeKind(), "Where particles start, and which way they go.")
        .byDefault("`\"point\"`");
    return rows;
}

/// FNV-1a, which no change to the hashes of files can alter.
uint32_t seedOf(std::string_view name) {
    uint32_t seed = 2166136261;
    for (const char letter : name) seed = (seed ^ static_cast<uint8_t>(letter)) * 16777619;
    return seed;
}

void checkEmission(Reader& reader, const Json& value, Emitter& emitter) {
    std::ranges::stable_sort(emitter.bursts, {}, &Burst::time);
    if (value.find("from") == nullptr && !emitter.bursts.empty() && value.find("rate") == nullptr)
        emitter.from = std::min(0.0, emitter.bursts.front().time);
    if (emitter.to < emitter.from) reader.error(*value.find("to"), R"(must not be less than "from")");
    if (emitter.bursts.empty()) return warnOfIdleKeys(reader, value, {"repeat"}, R"(without "bursts")");
    if (!emitter.repeat) return;
    const double span = emitter.bursts.back().time - emitter.bursts.front().time + emitter.rules.lifetime.y;
    const double alive = static_cast<double>(emitter.bursts.size()) * span / *emitter.repeat;
    if (alive <= limits::bursts) return;
    reader.error(
        *value.find("repeat"),
        fmt::format(R"(this makes {:.0f} bursts overlap, and the limit is {}; use "rate")", alive, limits::bursts));
}

/// Fills in the defaults that depend on other keys.
void finishEmitter(Reader& reader, const Json& value, Emitter& emitter) {
    if (!value.isObject()) return;
    const auto lacks = [&](const char* key) { return value.find(key) == nullptr; };
    ParticleRules& rules = emitter.rules;
    emitter.where = value.location();
    if (lacks("rate") && lacks("bursts")) emitter.rate = defaultEmission;
    if (lacks("speed") && lacks("velocity")) emitter.speed = glm::vec2(1);
    if (lacks("seed")) rules.seed = seedOf(emitter.name);
    if (emitter.trail) rules.trail = emitter.trail->shape;
    rules.isBillboard = lacks("mesh");
    if (!rules.isBillboard && lacks("cast_shadows")) emitter.casting = Casting::On;
    if (!rules.isBillboard && lacks("axis")) rules.axis = glm::vec3(0);
    if (!rules.isBillboard && lacks("facing")) rules.facing = Facing::Emitter;
    if (rules.stretch > 0 && lacks("facing")) rules.facing = Facing::Velocity;
    if (rules.facing != Facing::Velocity) {
        warnOfIdleKeys(reader, value, {"stretch"}, R"(without "facing": "velocity")");
        rules.stretch = 0;
    } else if (rules.isBillboard) {
        warnOfIdleKeys(reader, value, {"angle", "spin", "axis"}, "on a billboard that faces along its velocity");
    }
    if (emitter.isLocal) warnOfIdleKeys(reader, value, {"inherit_velocity"}, "in local space");
}

}  // namespace

Kind<std::vector<Emitter>> emittersKind() {
    const Kind<double> time = timeKind({});
    Table<Emitter> rows("emitter");
    rows.splice(&Emitter::placement, placementTable());
    rows.add("space", &Emitter::isLocal, kinds::choice<bool>({{"world", false}, {"local", true}}),
             "In `world`, a moving emitter leaves its particles behind. In `local`, it carries them along.");
    rows.add("rate", &Emitter::rate, kinds::animatedNumber(between(0, fastestEmission)), "Particles a second.")
        .byDefault("`10`; `0` with `bursts`");
    rows.add("bursts", &Emitter::bursts, kinds::list(burstKind(), limits::bursts), "So many particles at once.");
    rows.add("repeat", &Emitter::repeat, kinds::optional(kinds::number(atLeast(0.001))),
             "The bursts come again after so many seconds, over and over.");
    rows.add("from", &Emitter::from, time, "When it starts to emit.");
    rows.add("to", &Emitter::to, time, "When it stops. Its particles live on.").byDefault("never");
    rows.add("prewarm", &Emitter::prewarm, kinds::boolean(), "It has always been running, so the first frame is full.");
    rows.splice(&Emitter::rules, lifeTable());
    rows.add("speed", &Emitter::speed, animatedRangeKind({}), "The way that the shape gives, in metres a second.")
        .byDefault("`1`; `0` with `velocity`");
    rows.add("velocity", &Emitter::velocity, kinds::animatedVec3(), "Added to that, in the emitter's space.");
    rows.add("inherit_velocity", &Emitter::inheritedVelocity, kinds::floatNumber(),
             "The share of the emitter's own velocity that is added too.");
    rows.splice(&Emitter::rules, flightTable());
    rows.add("material", &Emitter::material, kinds::reference("materials", "material"),
             "Built-in or ShaderLab. It gets each particle's colour as its vertex colour.")
        .byDefault("a soft dot; with a `mesh`, as an object's");
    rows.add("mesh", &Emitter::geometry, meshKind(), "Each particle is a copy of it, scaled by `size`.")
        .byDefault("a billboard");
    rows.add("size", &Emitter::size, animatedRangeKind(atLeast(0)), "A billboard's side, in metres.");
    rows.add("color", &Emitter::color, colorRangeKind(), "With its alpha.").byDefault("white");
    rows.splice(&Emitter::rules, particleLookTable());
    rows.add("trail", &Emitter::trail, kinds::optional(trailKind()), "A ribbon behind each particle.");
    rows.add("layer", &Emitter::layer, kinds::text(), "As an object's.");
    rows.add("cast_shadows", &Emitter::casting, castingKind(), "As an object's.").byDefault("`true` with a `mesh`");
    rows.add("receive_shadows", &Emitter::receivesShadows, kinds::boolean(), "As an object's.");
    rows.add("framed", &Emitter::framed, kinds::boolean(), "Whether automatic framing keeps its particles in view.");
    rows.finish(checkEmission);
    rows.finish(finishEmitter);
    return kinds::named(rows.kind(), "emitter", limits::emitters);
}

}  // namespace wavereel
