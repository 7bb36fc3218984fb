#pragma once

#include <functional>

#include "shaderlab/graph_builder.hpp"

// What each node of a graph should give, worked out from Unity's manual. graph_node_test.cpp draws them.

namespace wavereel::test::graphs {

/// The cases are drawn this many pixels wide and high, in the standard picture's place.
constexpr int casesSide = 64;

/// A pixel's centre.
struct Pixel {
    vec2 uv;  ///< In the picture, from 0 to 1.

    vec3 world() const { return {8.0f * uv - 4.0f, 0}; }
};

struct NodeCase {
    std::string node;
    Wire output;
    std::function<Numbers(Pixel)> expected;
    float tolerance = 0;
    int line = 0;
};

/// One graph that holds many cases. Values must lie between -100 and 100.
struct NodeCases : GraphBuilder {
    static constexpr float exact = 1e-3f;
    static constexpr float eightBits = 0.01f;

    void expectEverywhere(Wire output, std::function<Numbers(Pixel)> expected, float tolerance = exact,
                          int line = __builtin_LINE()) {
        all.push_back({typeOf(output), output, std::move(expected), tolerance, line});
    }

    void expect(Wire output, const Numbers& expected, float tolerance = exact, int line = __builtin_LINE()) {
        expectEverywhere(output, [expected](Pixel) { return expected; }, tolerance, line);
    }

    /// `expected` is the matrix times `vector`.
    void expectProduct(Wire matrix, const Numbers& vector, const Numbers& expected, int line = __builtin_LINE()) {
        expect(add("Multiply",
                   {in("A", "DynamicValue", matrix), in("B", "DynamicValue", constant(vector)), out("DynamicValue")}),
               expected, exact, line);
        all.back().node = typeOf(matrix);
    }

    std::vector<NodeCase> all;
    std::vector<std::string> settings;  ///< Changes to the standard scene.
};

void addArithmeticCases(NodeCases& cases);
void addVectorCases(NodeCases& cases);
void addMatrixCases(NodeCases& cases);
void addLogicCases(NodeCases& cases);
void addWidthCases(NodeCases& cases);

void addAdjustmentCases(NodeCases& cases);
void addBlendCases(NodeCases& cases);
void addNormalCases(NodeCases& cases);
void addConstantCases(NodeCases& cases);
void addGradientCases(NodeCases& cases);

void addNoiseCases(NodeCases& cases);
void addShapeCases(NodeCases& cases);
void addUvCases(NodeCases& cases);

void addGeometryCases(NodeCases& cases);
void addTransformCases(NodeCases& cases);

/// Drawn at 2 s, before "backdrop.shadergraph", which is (0.2, 0.4, 0.6).
void addSceneCases(NodeCases& cases);

/// These use four images by their GUIDs. "ramp" and "bumps" are 16x8 pixels of (u, v, 0.2, 1). "faces" is a strip of
/// six squares, of which the nth is (n / 5, 0, 1, 1), and also six slices. "slope" is (u, u, u, 1).
void addTextureCases(NodeCases& cases);
void addReliefCases(NodeCases& cases);

}  // namespace wavereel::test::graphs
