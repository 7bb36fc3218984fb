#include "scene_fixture.hpp"

#include "scene/state/waves.hpp"
#include "support/property.hpp"

namespace wavereel::test {
namespace {

using Properties = SceneTest;

int anyBelow(size_t count) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(count)));
}

float anyBetween(int low, int high) {
    return static_cast<float>(low) + static_cast<float>(anyBelow((high - low) * 64)) / 64;
}

glm::vec3 anyVector() {
    return {anyBetween(-2, 2), anyBetween(-2, 2), anyBetween(-2, 2)};
}

const char* anyOf(std::initializer_list<const char*> words) {
    return words.begin()[anyBelow(words.size())];
}

std::string anyExpression(int depth) {
    if (depth == 0 || anyBelow(5) == 0) return anyOf({"t", "i", "2", "0.3", "pi"});
    std::string text = anyOf({"(# + #)", "(# - #)", "(# * #)", "(-#)", "sin(#)", "min(#, #)", "lerp(#, #, #)",
                              "(# > # ? # : #)", "(# % 3)", "random(#)", "noise(#)", "noise(#, #)", "noise(#, #, #)"});
    for (size_t hole = text.find('#'); hole != std::string::npos; hole = text.find('#')) {
        text.replace(hole, 1, anyExpression(depth - 1));
    }
    return text;
}

std::string replaced(std::string text, std::string_view name, const std::string& value) {
    const auto isLetterAt = [&](size_t at) { return at < text.size() && std::isalpha(text[at]) != 0; };
    for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
        if (!isLetterAt(at - 1) && !isLetterAt(at + name.size())) text.replace(at, name.size(), value);
    }
    return text;
}

TEST_F(Properties, AnExpressionIsTheSameFoldedAloneAndInBulk) {
    EXPECT_TRUE(holdsForSeededCases(
        [&] {
            const std::string text = anyExpression(3);
            const Instant first{anyBetween(0, 9), anyBelow(50)};
            const AnimatedNumber expression = number(jsonString(text));
            std::array<double, 3> bulk{};
            expression.fill(first, bulk);
            const std::string folded =
                replaced(replaced(text, "t", std::to_string(first.time)), "i", std::to_string(first.copy + 2));
            RC_ASSERT(bulk[2] == expression.exact({first.time, first.copy + 2}));
            RC_ASSERT(bulk[2] == number(jsonString(folded)).exact({}));
        },
        200));
}

TEST_F(Properties, AnExpressionOverVectorsIsThatOverEachPart) {
    EXPECT_TRUE(holdsForSeededCases(
        [&] {
            const std::string text = "v + " + replaced(anyExpression(3), "pi", "v");
            const glm::vec3 vector = anyVector();
            const auto scene = load(fmt::format(
                R"({{"params": {{"v": [{}, "{} * t", {}], "y": "{}"}}, "objects": {{"o": {{"position": "{}"}}}}}})",
                vector.x, vector.y, vector.z, replaced(text, "v", "v.y"), text));
            const Instant instant{anyBetween(0, 9), anyBelow(50)};
            RC_ASSERT(scene->objects[0].placement.position.exact(instant).y == scene->params[1].value.exact(instant));
        },
        200));
}

TEST_F(Properties, TheClosedFormOfKeysAgreesWithQuadrature) {
    EXPECT_TRUE(holdsForSeededCases(
        [&] {
            std::string keys;
            float time = anyBetween(-2, 2);
            for (int count = 2 + anyBelow(4); count > 0; --count, time += 0.25f + anyBetween(0, 2)) {
                keys += fmt::format("{}[{}, {}]", keys.empty() ? "" : ", ", time, anyBetween(-5, 5));
            }
            const auto scene = load(fmt::format(
                R"({{"params": {{"keyed": {{"keys": [{}], "ease": "{}", "loop": "{}"}}, "opaque": "keyed + 0"}}}})",
                keys, anyOf({"linear", "smooth", "step"}), anyOf({"none", "repeat", "pingpong"})));
            const Instant until{anyBetween(-3, 20)};
            RC_ASSERT(std::abs(scene->params[0].value.integral(until) - scene->params[1].value.integral(until)) < 1e-5);
        },
        100));
}

TEST_F(Properties, DisplacedBoundsHoldEveryDisplacedPoint) {
    EXPECT_TRUE(holdsForSeededCases(
        [] {
            std::vector<WaveState> waves(1 + anyBelow(3));
            for (WaveState& wave : waves) {
                wave = {static_cast<WaveType>(anyBelow(3)),
                        anyBetween(-2, 2),
                        anyBetween(-4, 4),
                        anyBetween(0, 7),
                        anyBetween(-1, 2),
                        anyVector(),
                        anyVector(),
                        anyVector()};
            }
            const glm::vec3 rest = anyVector();
            const Bounds bounds = displacedBounds({rest, rest}, waves);
            const glm::vec3 moved = displace(rest, waves);
            RC_ASSERT(glm::distance(glm::clamp(moved, bounds.low, bounds.high), moved) < 1e-5f);
        },
        200));
}

void collectValues(Json& value, std::vector<Json*>& values) {
    for (Json& item : value.items) {
        values.push_back(&item);
        collectValues(item, values);
    }
}

TEST_F(Properties, AnyValueInAnyPlaceLoadsOrGivesALocatedError) {
    const Json whole = parseJson(R"x({"params": {"p": {"keys": [[0, 1], ["go", 2, "out_back"]], "ease": "step"},
        "v": [1, "p", 2], "w": "v * 2"}, "markers": {"go": 1, "stop": "go + 1"},
        "output": {"size": [8, 8], "fps": 2, "duration": 1}, "background": {"top": "#fff"}, "fog": {"start": 0, "end": 2},
        "camera": {"follow": "a", "near": 1, "far": 9, "orbit": 5, "frame": true}, "test": {"frames": [1], "ignore": [[0, 0, 1, 1]]},
        "lights": {"l": {"type": "spot", "look_at": "b", "shadows": {"mode": "hard"}}},
        "materials": {"m": {"textures": [{"file": "a.pgm", "scroll": ["p", "i"]}], "waves": [{"speed": "t"}],
            "height_ramp": {"to": 2, "colors": ["#000", [1, 1, 1]]}, "splat": {"control": "a.pgm", "layers": ["a.pgm"]}}},
        "objects": {"a": {"mesh": {"shape": "sphere", "size": 1, "segments": [4, 2]}, "material": "m", "count": 2,
                          "body": {"input": [{"at": 0, "move": [1, 1]}]}},
                    "b": {"mesh": "quad", "parent": "a", "direction": [0, 1, 0], "scale": "w", "layer": "x",
                          "visible": {"from": 0, "to": "stop"}}},
        "projectors": {"p": {"parent": "b", "cookie": {"silhouette": ["x"]}, "falloff": "a.pgm", "ortho_size": 1}}})x",
                                 {.name = "s.json", .folder = folder.path()}, diagnostics);
    ASSERT_NO_THROW(loadSceneJson(whole, context()));
    EXPECT_TRUE(holdsForSeededCases(
        [&] {
            Json document = whole;
            std::vector<Json*> values;
            collectValues(document, values);
            Json& victim = *values[anyBelow(values.size())];
            const std::string key = victim.key;
            victim = parseJson(anyOf({"null", "true", "0", "-1", "2.5", "1e300", "[]", "{}", "[[]]", "[0, 0, 0]",
                                      "\"\"", "\"a\"", "\"b\"", "\"t\"", "\"i\"", "\"1/t\"", R"({"keys": [[0, 0]]})"}),
                               *whole.source, diagnostics);
            victim.key = key;
            diagnostics = {};
            try {
                const SceneState state = evaluate(*loadSceneJson(document, context()), 0.5);
                RC_ASSERT(state.camera.far > state.camera.near);
                RC_ASSERT(std::isfinite(glm::length(state.camera.worldFromView * glm::vec4(1))));
            } catch (const InputError& failure) {
                for (const Diagnostic& each : failure.diagnostics()) RC_ASSERT(each.where.line > 0);
            }
        },
        2000));
}

}  // namespace
}  // namespace wavereel::test
