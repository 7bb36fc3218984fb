// Older versions of lavapipe cut loops short after 65,535 rounds in all. Such a frame must be refused, and no other.

#include "shaderlab_render/shader_fixture.hpp"

namespace wavereel::test {
namespace {

/// `code` counts `sum` up to `n`, a uniform, and takes more than `n` rounds for it.
struct Looping {
    const char* name;
    const char* code;
    const char* globals = "";
};

const Looping loopings[] = {
    {"For", "for (int k = 0; k < n; k++) sum += 1;"},
    {"While", "while (sum < n) sum += 1;"},
    {"Do", "do { sum += 1; } while (sum < n);"},
    {"DoWithTwoConditions", "do { sum += 1; } while (sum < n && one > 0);"},
    {"Break", "while (true) { sum += 1; if (sum >= n) break; }"},
    {"TwoBreaks", "for (;;) { if (one > 2) { sum = 0; break; } sum += 1; if (sum >= n) break; }"},
    {"Continue", "for (int k = 0; k < n; k++) { sum += 1; if (k % 2 == 0) continue; sum *= one; }"},
    {"Return", "sum = count();", "float count() { for (float s = 0;; s += 1) { if (s >= n) return s; } }"},
    {"ReturnFromTwoLoops", "sum = count();",
     "float count() { float s = 0; for (;;) { for (int k = 0; k < 100 * one; k++) { s += 1; if (s >= n) return s; } } "
     "}"},
    {"Switch", "for (;;) { sum += 1; switch ((int)(sum >= n)) { case 0: continue; default: break; } break; }"},
    {"Nested", "for (int a = 0; a * 1000 < n; a++) for (int b = 0; b < 1000; b++) sum += one;"},
    {"InTheLastRoundOfAnOuterLoop", "int a = 0; do { while (sum < n * a) sum += 1; } while (++a < 2 * one);"},
    {"InARow", "while (sum < n / 4) sum += 1; while (sum < n / 2) sum += 1; while (sum < n) sum += 1;"},
    {"InAMacro", "COUNT", "#define COUNT while (sum < n) sum += 1;"},
};

class Loops : public ShaderTest {
protected:
    void write(const std::string& body, const std::string& globals = "", const std::string& commands = "") const {
        writeShader("m", pass(body, commands, "float n, one;\n" + globals), R"(n ("", Float) = 0 one ("", Float) = 1)");
    }

    static std::vector<std::string> rounds(int count) {
        return {R"(materials.m.properties={"n": )" + std::to_string(count) + "}"};
    }

    /// Finished loops draw white. A renderer that makes no check shows, on longer ones, whether the driver has a limit.
    void expectFinishedOrRefused(int count) {
        const auto white = [](float, float) { return glm::vec3(1); };
        if (Picture(Renderer({.raster = testedRaster(), .tuning = Tuning::Gpu}).render(frameOf(rounds(2 * count))))
                .errorFrom(white) == 0) {
            EXPECT_EQ(draw(rounds(count)).errorFrom(white), 0);
        } else {
            EXPECT_THAT(refusal(rounds(count)),
                        testing::ContainsRegex(R"(m\.shader:[0-9:]+ error: the shader "m" loops too long)"));
        }
    }
};

class EachLoop : public Loops, public testing::WithParamInterface<Looping> {};

TEST_P(EachLoop, OfAFragmentFunctionIsFinishedOrRefused) {
    write(std::string("float sum = 0;") + GetParam().code + " return sum == n;", GetParam().globals);
    expectFinishedOrRefused(70000);
    EXPECT_THAT(draw(rounds(60000)).at(0, 0), shows(1));
}

TEST_P(EachLoop, OfAVertexFunctionIsFinishedOrRefused) {
    write("return 1;", std::string(GetParam().globals) + "\n#define MOVE float sum = 0; " + GetParam().code +
                           " v.vertex.xy *= sum == n");
    expectFinishedOrRefused(70000);
    EXPECT_THAT(draw(rounds(60000)).at(0, 0), shows(1));
}

INSTANTIATE_TEST_SUITE_P(, EachLoop, testing::ValuesIn(loopings), [](const auto& each) { return each.param.name; });

TEST_F(Loops, TheLastRoundThatFitsIsNoAlarm) {
    write("float sum = 0; do { sum += 1; } while (sum < n); return sum == n;");
    EXPECT_THAT(draw(rounds(65535)).at(0, 0), shows(1));
    expectFinishedOrRefused(65536);
}

TEST_F(Loops, OnePixelIsEnough) {
    write("float sum = 0, last = all(floor(i.pos.xy) == 13) ? n : 2; while (sum < last) sum += 1; return sum == last;");
    expectFinishedOrRefused(70000);
}

TEST_F(Loops, NeighboursInDifferentBranchesShareTheRounds) {
    write(R"(float sum = 0;
             if ((int)i.pos.x % 2 == 0) { while (sum < n) sum += 1; } else { while (sum > -n) sum -= 1; }
             return abs(sum) == n;)");
    expectFinishedOrRefused(40000);
    EXPECT_THAT(draw(rounds(30000)).at(0, 0), shows(1));
}

TEST_F(Loops, APixelThatIsDiscardedBecauseItsLoopWasCutCounts) {
    write("float sum = 0; while (sum < n) sum += 1; clip(sum - n); return 1;");
    expectFinishedOrRefused(70000);
}

TEST_F(Loops, APixelThatWasDiscardedBeforeDoesNotCount) {
    write("float sum = 0, last = i.uv.x < 0.9 ? 2 : n; while (sum < last) { sum += 1; clip(5 - sum); } return 1;");
    const Picture seen = draw({rounds(70000)[0], "background=\"#000000\""});
    EXPECT_THAT(seen.at(0, 0), shows(1));
    EXPECT_THAT(seen.at(3.9f, 0), shows(0));
}

TEST_F(Loops, OneThatADiscardLeavesIsNoAlarm) {
    writeShader(
        "m", pass("float sum = 0; for (int k = 0; k < _Count; ++k) { sum += 0.1; clip(i.world.z - 0.5); } return sum;",
                  "", "int _Count;"));
    const Picture seen =
        draw({"materials.m.properties._Count=4", "objects.o.count=2", R"(objects.o.position=[0, 0, "i"])"});
    EXPECT_THAT(seen.at(0, 0), shows(0.4f));
}

TEST_F(Loops, PlacesBesideTheTriangleDoNotCount) {
    write("float sum = 0, last = abs(i.world.x) < 1.25 ? 2 : n; while (sum < last) sum += 1; return sum == 2;");
    EXPECT_THAT(draw({rounds(70000)[0], "objects.o.mesh.size=2.5"}).at(0, 0), shows(1));
}

TEST_F(Loops, HiddenPixelsDoNotCount) {
    write("float sum = 0; while (sum < n) sum += 1; return sum / n;");
    writeShader("front", "Tags { \"Queue\" = \"Background\" }" + pass("return 0.5;"));
    const Picture seen =
        draw({rounds(70000)[0], R"(materials.front={"shader": "front.shader"})",
              R"(objects.front={"mesh": {"shape": "quad", "size": 8}, "material": "front", "position": [0, 0, -1]})"});
    EXPECT_THAT(seen.at(0, 0), shows(0.5f));
}

TEST_F(Loops, ACheckedStageWritesNoDepthWhereItLeavesAHole) {
    writeShader("back", "Tags { \"Queue\" = \"Overlay\" }" + pass("return 0.5;"));
    const std::vector<std::string> settings{
        rounds(3)[0], "output.samples=4", R"(materials.back={"shader": "back.shader"})",
        R"(objects.back={"mesh": {"shape": "quad", "size": 8}, "material": "back", "position": [0, 0, 1]})"};
    write("float sum = 0; while (sum < n) sum += 1; clip(-sum); return 1;");
    EXPECT_THAT(draw(settings).at(0, 0), shows(0.5f));
    write("float sum = 0; while (sum < n) sum += 1; return float4(1, 1, 1, sum - n);", "", "AlphaToMask On");
    EXPECT_THAT(draw(settings).at(0, 0), shows(0.5f));
}

}  // namespace
}  // namespace wavereel::test
