// Draws the cases of graph_cases.hpp. A group is one graph: every pixel works out all of its cases, and shows one
// component of one of them in its 24 bits.

#include <map>
#include <set>

#include "shaderlab/graph/formulas.hpp"
#include "shaderlab_render/graph_cases.hpp"
#include "shaderlab_render/graph_fixture.hpp"

namespace wavereel::test::graphs {
namespace {

struct Group {
    const char* name;
    void (*add)(NodeCases&);
};

void PrintTo(const Group& group, std::ostream* stream) {
    *stream << group.name;
}

constexpr Group groups[] = {{"Arithmetic", addArithmeticCases},
                            {"Vectors", addVectorCases},
                            {"Matrices", addMatrixCases},
                            {"Logic", addLogicCases},
                            {"Widths", addWidthCases},
                            {"Adjustments", addAdjustmentCases},
                            {"Blends", addBlendCases},
                            {"Normals", addNormalCases},
                            {"Constants", addConstantCases},
                            {"Gradients", addGradientCases},
                            {"Noise", addNoiseCases},
                            {"Shapes", addShapeCases},
                            {"Uvs", addUvCases},
                            {"Geometry", addGeometryCases},
                            {"Transforms", addTransformCases},
                            {"Scene", addSceneCases},
                            {"Textures", addTextureCases},
                            {"Relief", addReliefCases}};

constexpr float lowestValue = -100;
constexpr float stepsPerUnit = 65536;

/// Pixels take the components in turn, and then one rests, so that each component's pixels are scattered.
size_t periodOf(const NodeCases& cases) {
    return 4 * cases.all.size() + 1;
}

void showInTurn(NodeCases& cases) {
    std::vector<Port> ports{unwired("Pixel", "ScreenPosition", field("m_ScreenSpaceType", 4)), out(3)};
    std::string body = fmt::format("uint turn = ((uint)Pixel.y * {} + (uint)Pixel.x) % {};\nfloat4 value = 0;\n",
                                   casesSide, periodOf(cases));
    for (size_t index = 0; index < cases.all.size(); ++index) {
        ports.push_back(in(fmt::format("Case{}", index), "Vector4", cases.all[index].output));
        body += fmt::format("value = turn / 4 == {0} ? Case{0} : value;\n", index);
    }
    body += fmt::format("uint bits = (value[turn % 4] - ({})) * {};\n", lowestValue, stepsPerUnit);
    cases.show(cases.function(body + "Out = (uint3(bits >> 16, bits >> 8, bits) & 255) / 255.0;", ports));
}

class GraphNodes : public GraphTest, public testing::WithParamInterface<Group> {
protected:
    void SetUp() override {
        material("backdrop", GraphBuilder().set(baseColor({0.2f, 0.4f, 0.6f})));
        for (const char* name : {"ramp", "bumps"})
            writeImageAsset(name, {16, 8}, [](vec2 uv) { return Color(uv, 0.2f, 1); });
        writeImageAsset("slope", {16, 16}, [](vec2 uv) { return Color(vec3(uv.x), 1); });
        writeImageAsset(
            "faces", {24, 4}, [](vec2 uv) { return Color(std::floor(6 * uv.x) / 5, 0, 1, 1); }, "flipbookColumns: 6");
    }
};

TEST_P(GraphNodes, FollowTheManual) {
    NodeCases cases;
    GetParam().add(cases);
    showInTurn(cases);
    cases.settings.insert(cases.settings.begin(),
                          {material("m", cases), fmt::format("output.size=[{0}, {0}]", casesSide)});
    const Image picture = renderer().render(frameOf(cases.settings, 2));

    std::map<size_t, std::string> mistakes;  // The first of each case.
    for (int index = 0; index < casesSide * casesSide; ++index) {
        const size_t turn = index % periodOf(cases);
        if (turn / 4 == cases.all.size()) continue;
        const NodeCase& shown = cases.all[turn / 4];
        const glm::ivec2 pixel(index % casesSide, index / casesSide);
        const uint8_t* bytes = picture.at(pixel.x, casesSide - 1 - pixel.y);
        const float seen = (bytes[0] << 16 | bytes[1] << 8 | bytes[2]) / stepsPerUnit + lowestValue;
        const float expected = shown.expected({(vec2(pixel) + 0.5f) / float{casesSide}}).parts[turn % 4];
        if (std::abs(seen - expected) <= shown.tolerance) continue;
        mistakes.emplace(turn / 4, fmt::format("{} (line {}): {} is {} at ({}, {}), and not {}", shown.node, shown.line,
                                               "xyzw"[turn % 4], seen, pixel.x, pixel.y, expected));
    }
    for (const auto& [index, mistake] : mistakes) ADD_FAILURE() << mistake;
}

INSTANTIATE_TEST_SUITE_P(Each, GraphNodes, testing::ValuesIn(groups), testing::PrintToStringParamName());

TEST(GraphLibrary, HasACaseForEveryRow) {
    std::set<std::string> untested;
    for (const shaderlab::graph::NodeRow& row : shaderlab::graph::nodeLibrary())
        EXPECT_TRUE(untested.emplace(row.type).second) << row.type << " has two rows";
    for (const Group& group : groups) {
        NodeCases cases;
        group.add(cases);
        for (const NodeCase& each : cases.all) untested.erase(each.node);
    }
    EXPECT_THAT(untested, testing::IsEmpty());
}

}  // namespace
}  // namespace wavereel::test::graphs
