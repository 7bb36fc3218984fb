// The Math, Channel and Logic nodes, and the rules for widths.

#include <cmath>

#include "shaderlab_render/graph_cases.hpp"

namespace wavereel::test::graphs {
namespace {

constexpr vec4 mixed{-1.7f, -0.2f, 0.3f, 2.6f};
constexpr vec4 positive{0.2f, 0.9f, 1.6f, 3.1f};
constexpr vec4 withinOne{-0.8f, -0.1f, 0.4f, 0.7f};

void addOneInputCases(NodeCases& cases) {
    struct Row {
        const char* node;
        vec4 given;
        vec4 expected;
        std::string settings;
    };
    const vec4 sine = sin(mixed);
    const vec4 sawtooth = 2.0f * (mixed - floor(0.5f + mixed));
    const Row rows[] = {{"Absolute", mixed, {1.7f, 0.2f, 0.3f, 2.6f}},
                        {"Exponential", mixed, exp(mixed)},
                        {"Exponential", mixed, exp2(mixed), field("m_ExponentialBase", 1)},
                        {"Log", positive, log(positive)},
                        {"Log", positive, log2(positive), field("m_LogBase", 1)},
                        {"Log", positive, log(positive) / std::log(10.0f), field("m_LogBase", 2)},
                        {"Negate", mixed, -mixed},
                        {"Normalize", mixed, mixed / length(mixed)},
                        {"Reciprocal", mixed, 1.0f / mixed},
                        {"ReciprocalSquareRoot", positive, 1.0f / sqrt(positive)},
                        {"SquareRoot", positive, sqrt(positive)},
                        {"Fraction", mixed, {0.3f, 0.8f, 0.3f, 0.6f}},
                        {"OneMinus", mixed, 1.0f - mixed},
                        {"Saturate", mixed, {0, 0, 0.3f, 1}},
                        {"Ceiling", mixed, {-1, 0, 1, 3}},
                        {"Floor", mixed, {-2, -1, 0, 2}},
                        {"Round", mixed, {-2, 0, 0, 3}},
                        {"Sign", {-1.7f, 0, 0.3f, 2}, {-1, 0, 1, 1}},
                        {"Truncate", mixed, {-1, 0, 0, 2}},
                        {"Arccosine", withinOne, acos(withinOne)},
                        {"Arcsine", withinOne, asin(withinOne)},
                        {"Arctangent", mixed, atan(mixed)},
                        {"Cosine", mixed, cos(mixed)},
                        {"DegreesToRadians", {180, -90, 0, 45}, {3.14159f, -1.5708f, 0, 0.7854f}},
                        {"HyperbolicCosine", mixed, cosh(mixed)},
                        {"HyperbolicSine", mixed, sinh(mixed)},
                        {"HyperbolicTangent", mixed, tanh(mixed)},
                        {"RadiansToDegrees", withinOne, withinOne * 57.29578f},
                        {"Sine", mixed, sine},
                        {"Tangent", withinOne, tan(withinOne)},
                        {"SawtoothWave", mixed, sawtooth},
                        {"SquareWave", mixed, {1, -1, 1, -1}},
                        {"TriangleWave", mixed, 2.0f * abs(sawtooth) - 1.0f},
                        {"Preview", mixed, mixed},
                        {"RedirectNodeData", mixed, mixed}};
    for (const Row& row : rows)
        cases.expect(cases.add(row.node, {dynamic("In", row.given)}, row.settings), row.expected);

    cases.add("LocalVariableRegister", {dynamic("", mixed)}, R"("m_Variable": "Kept")");
    cases.expect(cases.add("GetLocalVariable", {}, R"("m_Variable": "Kept")"), mixed);

    // Its noise lies between the two bounds.
    cases.expect(cases.add("NoiseSineWave", {dynamic("In", mixed), in("MinMax", vec2(2, 2))}), sine + 2.0f);
    cases.expect(cases.add("NoiseSineWave", {dynamic("In", mixed), in("MinMax", vec2(2, 3))}), sine + 2.5f, 0.5f);
}

Wire matrixOf(NodeCases& cases, int size) {
    return cases.add(fmt::format("Matrix{}", size), {out(fmt::format("Matrix{}", size))},
                     fmt::format(R"("m_Row0": {}, "m_Row1": {}, "m_Row2": {}, "m_Row3": {})",
                                 Numbers(vec4(1, 2, 0, 1)).json(), Numbers(vec4(3, 4, 1, 0)).json(),
                                 Numbers(vec4(0, 1, 2, 0)).json(), Numbers(vec4(0, 0, 0, 2)).json()));
}

Port truth(const std::string& name, bool value) {
    return unwired(name, "Boolean", fmt::format(R"("m_Value": {})", value));
}

}  // namespace

void addArithmeticCases(NodeCases& cases) {
    addOneInputCases(cases);
    const std::pair<const char*, vec4> pairs[] = {{"Add", mixed + positive},
                                                  {"Subtract", mixed - positive},
                                                  {"Multiply", mixed * positive},
                                                  {"Divide", mixed / positive},
                                                  {"Maximum", max(mixed, positive)},
                                                  {"Modulo", {-0.1f, -0.2f, 0.3f, 2.6f}},
                                                  {"Arctangent2", atan(mixed, positive)}};
    for (const auto& [node, expected] : pairs)
        cases.expect(cases.add(node, {dynamic("A", mixed), dynamic("B", positive)}), expected);
    cases.expect(cases.add("Minimum", {dynamic("A", mixed), dynamic("B", withinOne)}), min(mixed, withinOne));
    cases.expect(cases.add("Power", {dynamic("A", positive), dynamic("B", mixed)}), pow(positive, mixed));
    cases.expect(cases.add("Power", {dynamic("A", mixed), unwired("B", "DynamicVector", stored(vec4(2)))}),
                 mixed * mixed);
    cases.expect(cases.add("Posterize", {dynamic("In", mixed), dynamic("Steps", 4)}),
                 vec4(-1.75f, -0.25f, 0.25f, 2.5f));

    const std::vector<Port> three{dynamic("A", mixed), dynamic("B", positive), dynamic("T", withinOne)};
    cases.expect(cases.add("Lerp", three), mixed + withinOne * (positive - mixed));
    cases.expect(cases.add("InverseLerp", three), (withinOne - mixed) / (positive - mixed));
    cases.expect(cases.add("Smoothstep", {dynamic("Edge1", 0.4), dynamic("Edge2", 2.4), dynamic("In", positive)}),
                 vec4(0, 0.15625f, 0.648f, 1));
    cases.expect(cases.add("Step", {dynamic("Edge", 0.3), dynamic("In", mixed)}), vec4(0, 0, 1, 1));
    cases.expect(cases.add("Clamp", {dynamic("In", mixed), dynamic("Min", -1), dynamic("Max", 2)}),
                 vec4(-1, -0.2f, 0.3f, 2));
    cases.expect(cases.add("Remap", {dynamic("In", mixed), in("InMinMax", vec2(-1, 3)), in("OutMinMax", vec2(10, 2))}),
                 10.0f - 2.0f * (mixed + 1.0f));

    const Wire ramps = cases.function("Out = float2(3 * UV.x - UV.y, 2 * UV.y) * 64;", {unwired("UV", "UV"), out(2)});
    cases.expect(cases.add("DDX", {dynamic("In", ramps)}), vec2(3, 0));
    cases.expect(cases.add("DDY", {dynamic("In", ramps)}), vec2(-1, 2));
    cases.expect(cases.add("DDXY", {dynamic("In", ramps)}), vec2(4, 2));
}

void addVectorCases(NodeCases& cases) {
    const vec3 a{1, -2, 0.5f};
    const vec3 b{2, 1, 2};
    const auto onBoth = [&](const char* node, const Port& result) {
        return cases.add(node, {dynamic("A", a), dynamic("B", b), result});
    };
    cases.expect(cases.add("Length", {dynamic("In", b), out(1)}), 3);
    cases.expect(cases.add("Normalize", {dynamic("In", -2)}), -1);
    cases.expect(cases.add("CrossProduct", {in("A", a), in("B", b), out(3)}), vec3(-4.5f, -1, 5));
    cases.expect(onBoth("Distance", out(1)), 3.5);
    cases.expect(onBoth("DotProduct", out(1)), 1);
    cases.expect(onBoth("Projection", out("DynamicVector")), b / 9.0f);
    cases.expect(onBoth("Rejection", out("DynamicVector")), a - b / 9.0f);
    cases.expect(cases.add("Reflection", {dynamic("In", a), dynamic("Normal", b / 3.0f)}), reflect(a, b / 3.0f));
    cases.expect(cases.add("Fresnel", {in("Normal", b), in("ViewDir", vec3(0, 5, 0)), in("Power", 3), out(1)}),
                 8 / 27.0);
    cases.expect(
        cases.add("SphereMask", {dynamic("Coords", a), dynamic("Center", b), in("Radius", 3.3), in("Hardness", 0.2)}),
        vec3(0.75f));
    for (const auto& [unit, angle] : {std::pair{0, 2.0943951}, {1, 120}}) {
        cases.expect(cases.add("RotateAboutAxis", {in("In", a), in("Axis", vec3(2)), in("Rotation", angle), out(3)},
                               field("m_Unit", unit)),
                     vec3(a.z, a.x, a.y));
    }

    // By Snell's law, with Schlick's approximation for what passes.
    const auto refracted = [&](double source, double medium, int mode) {
        return cases.add("Refract",
                         {in("Incident", vec3(0.8f, -0.6f, 0)), in("Normal", vec3(0, 1, 0)), in("IORSource", source),
                          in("IORMedium", medium), out(3, "Refracted"), out(1, "Intensity")},
                         field("m_RefractMode", mode));
    };
    cases.expect(refracted(1, 2, 1), vec3(0.4f, -std::sqrt(0.84f), 0));
    cases.expect(cases.output(refracted(1, 2, 1), "Intensity"), 8 / 9.0 * (1 - std::pow(0.4, 5)));
    cases.expect(refracted(2, 1, 0), vec3(0.8f, 0.6f, 0));
    cases.expect(cases.output(refracted(2, 1, 1), "Intensity"), 0);

    const Wire combined = cases.add(
        "Combine", {in("R", 1), in("G", 2), in("B", 3), in("A", 4), out(4, "RGBA"), out(3, "RGB"), out(2, "RG")});
    cases.expect(combined, vec4(1, 2, 3, 4));
    cases.expect(cases.output(combined, "RGB"), vec3(1, 2, 3));
    cases.expect(cases.output(combined, "RG"), vec2(1, 2));
    for (const Numbers& whole : {Numbers(5), Numbers(vec2(5, 6)), Numbers(vec3(5, 6, 7)), Numbers(mixed)}) {
        const Wire split =
            cases.add("Split", {dynamic("In", whole), out(1, "R"), out(1, "G"), out(1, "B"), out(1, "A")});
        for (int part = 0; part < 4; ++part)
            cases.expect(cases.output(split, {"RGBA"[part]}), part < whole.width ? whole.parts[part] : 0);
    }
    cases.expect(cases.add("Flip", {dynamic("In", a)}, R"("m_RedChannel": true, "m_BlueChannel": true)"),
                 vec3(-1, -2, -0.5f));
    cases.expect(cases.add("Swizzle", {dynamic("In", a), out(4)}, R"("m_SGVersion": 1, "convertedMask": "zxxy")"),
                 vec4(0.5f, 1, 1, -2));
    cases.expect(cases.add("Swizzle", {dynamic("In", 3), out(2)}, R"("m_SGVersion": 1, "convertedMask": "xx")"),
                 vec2(3));
    cases.expect(
        cases.add("Swizzle", {dynamic("In", a)}, R"("m_RedChannel": 2, "m_GreenChannel": 0, "m_BlueChannel": 1)"),
        vec3(0.5f, 1, -2));
    cases.expect(cases.add("AppendVector", {dynamic("A", vec2(1, 2)), dynamic("B", 3)}), vec3(1, 2, 3));
    cases.expect(cases.add("AppendVector", {dynamic("A", a), dynamic("B", b)}), vec4(a, b.x));
}

void addMatrixCases(NodeCases& cases) {
    const vec4 probe{1, 2, 3, 4};
    const Wire three = matrixOf(cases, 3);
    cases.expectProduct(matrixOf(cases, 2), vec2(probe), vec2(5, 11));
    cases.expectProduct(three, vec3(probe), vec3(5, 14, 8));
    cases.expectProduct(matrixOf(cases, 4), probe, vec4(9, 14, 8, 8));
    cases.expectProduct(cases.add("MatrixTranspose", {in("In", "DynamicMatrix", three), out("DynamicMatrix")}),
                        vec3(probe), vec3(7, 13, 8));
    cases.expect(cases.add("MatrixDeterminant", {in("In", "DynamicMatrix", three), out(1)}), -5);

    const auto product = [&](Wire a, Wire b) {
        return cases.add("Multiply", {in("A", "DynamicValue", a), in("B", "DynamicValue", b), out("DynamicValue")});
    };
    cases.expect(product(cases.constant(vec3(probe)), three), vec3(7, 13, 8));
    cases.expectProduct(product(matrixOf(cases, 2), three), vec2(1, 0), vec2(7, 15));

    for (const int byColumns : {0, 1}) {
        const Wire made = cases.add(
            "MatrixConstruction",
            {in("M0", vec4(1, 2, 3, 4)), in("M1", vec4(5, 6, 7, 8)), in("M2", vec4(9, 10, 11, 12)),
             in("M3", vec4(13, 14, 15, 16)), out("Matrix4", "4x4"), out("Matrix3", "3x3"), out("Matrix2", "2x2")},
            field("m_Axis", byColumns));
        const vec4 first = byColumns ? vec4(1, 2, 3, 4) : vec4(1, 5, 9, 13);
        cases.expectProduct(made, vec4(1, 0, 0, 0), first);
        cases.expectProduct(cases.output(made, "3x3"), vec3(1, 0, 0), vec3(first));
        cases.expectProduct(cases.output(made, "2x2"), vec2(1, 0), vec2(first));

        const Wire split =
            cases.add("MatrixSplit",
                      {in("In", "DynamicMatrix", three), out("DynamicVector", "M0"), out("DynamicVector", "M1"),
                       out("DynamicVector", "M2"), out("DynamicVector", "M3")},
                      field("m_Axis", byColumns));
        cases.expect(split, byColumns ? vec3(1, 3, 0) : vec3(1, 2, 0));
        cases.expect(cases.output(split, "M1"), byColumns ? vec3(2, 4, 1) : vec3(3, 4, 1));
        cases.expect(cases.output(split, "M2"), vec3(0, 1, 2));
        cases.expect(cases.output(split, "M3"), vec3(0));
    }
}

void addLogicCases(NodeCases& cases) {
    const Port answer = out("Boolean");
    for (const bool a : {false, true}) {
        cases.expect(cases.add("Boolean", {answer}, fmt::format(R"("m_Value": {})", a)), a);
        cases.expect(cases.add("Not", {truth("In", a), answer}), !a);
        cases.expect(cases.add("Branch", {truth("Predicate", a), dynamic("True", mixed), dynamic("False", 7)}),
                     a ? mixed : vec4(7));
        cases.expect(cases.add("All", {dynamic("In", vec2(2, a)), answer}), a);
        cases.expect(cases.add("Any", {dynamic("In", vec2(0, a)), answer}), a);
        for (const bool b : {false, true}) {
            const std::vector<Port> ports{truth("A", a), truth("B", b), answer};
            cases.expect(cases.add("And", ports), a && b);
            cases.expect(cases.add("Or", ports), a || b);
            cases.expect(cases.add("Nand", ports), !a && !b);  // The manual: "true if both are false".
        }
    }
    for (const int a : {1, 2, 3}) {
        const bool answers[] = {a == 2, a != 2, a < 2, a <= 2, a > 2, a >= 2};
        for (int kind = 0; kind < 6; ++kind)
            cases.expect(cases.add("Comparison", {in("A", a), in("B", 2), answer}, field("m_ComparisonType", kind)),
                         answers[kind]);
    }
    const Wire odd = cases.function("Infinite = asfloat(0x7F800000); Undefined = asfloat(0x7FC00000);",
                                    {out(1, "Infinite"), out(1, "Undefined")});
    cases.expect(cases.add("IsInfinite", {in("In", "Vector1", odd), answer}), true);
    cases.expect(cases.add("IsInfinite", {in("In", 1e30), answer}), false);
    cases.expect(cases.add("IsNan", {in("In", "Vector1", cases.output(odd, "Undefined")), answer}), true);
    cases.expect(cases.add("IsNan", {in("In", "Vector1", odd), answer}), false);

    // Outside a sub graph nothing can be connected. graph_files_test.cpp has one inside.
    cases.expect(cases.add("BranchOnInputConnection", {unwired("Input", "PropertyConnectionState"),
                                                       dynamic("Connected", 1), dynamic("NotConnected", 2)}),
                 2);
}

void addWidthCases(NodeCases& cases) {
    const auto sum = [&](const Port& a, const Port& b) { return cases.add("Add", {a, b}); };
    const Port typed = unwired("B", "DynamicVector", stored(vec4(1, 2, 3, 4)));
    cases.expect(sum(dynamic("A", mixed), dynamic("B", vec2(1, 2))), vec2(mixed) + vec2(1, 2));
    cases.expect(sum(dynamic("A", 1), dynamic("B", vec3(mixed))), vec3(mixed) + 1.0f);
    cases.expect(sum(dynamic("A", vec3(10)), typed), vec3(11, 12, 13));
    cases.expect(sum(dynamic("A", 10), typed), 11);
    cases.expect(sum(dynamic("A", cases.add("Boolean", {out("Boolean")}, R"("m_Value": true)")), typed), 2);

    // A scalar is spread before the node sees it.
    cases.expect(cases.add("DotProduct", {dynamic("A", 2), dynamic("B", vec3(1, 2, 3)), out(1)}), 12);
    cases.expect(cases.add("Distance", {dynamic("A", 1), dynamic("B", vec2(4, 5)), out(1)}), 5);
    cases.expect(cases.add("Projection", {dynamic("A", vec2(1, 3)), dynamic("B", 5)}), vec2(2));
    cases.expect(cases.add("Reflection", {dynamic("In", vec2(1, 3)), dynamic("Normal", 0.5)}), vec2(-1, 1));

    // Multiply keeps a matrix in its slots, of which a vector takes the first row.
    const Port factor = unwired("B", "DynamicValue", R"("m_Value": {"e00": 2, "e01": 3, "e02": 4, "e10": 9})");
    cases.expect(cases.add("Multiply", {in("A", "DynamicValue", cases.constant(vec3(1))), factor, out("DynamicValue")}),
                 vec3(2, 3, 4));

    const auto through = [&](const Numbers& value, int width) {
        const std::string type = fmt::format("Vector{}", width);
        return cases.function("Out = In;", {in("In", type, cases.constant(value)), out(type)});
    };
    cases.expect(through(mixed, 1), mixed.x);
    cases.expect(through(mixed, 2), vec2(mixed));
    cases.expect(through(5, 3), vec3(5));
    cases.expect(through(vec2(5, 6), 3), vec3(5, 6, 0));
    cases.expect(through(vec2(5, 6), 4), vec4(5, 6, 0, 1));
    cases.expect(cases.add("Not", {in("In", "Boolean", cases.constant(0.25)), out("Boolean")}), false);

    // Numbers are never divided as integers.
    cases.expect(
        cases.add("Divide", {unwired("A", "DynamicVector", stored(1)), unwired("B", "DynamicVector", stored(4))}),
        0.25);
}

}  // namespace wavereel::test::graphs
