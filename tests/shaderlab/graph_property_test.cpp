// Seeded, so that a failure comes back.

#include <random>

#include "shaderlab/graph/graph_shader.hpp"
#include "shaderlab/graph_builder.hpp"
#include "shaderlab/shader_fixture.hpp"

namespace wavereel::test::graphs {
namespace {

using RandomGraphs = shaderlab::Shaders;

/// Any output feeds any input, whatever their widths.
GraphBuilder randomGraph(std::mt19937& random) {
    GraphBuilder graph(random() % 2 == 0 ? "Lit" : "Unlit");
    std::vector<Wire> wires{graph.add("UV", {out(4)}), graph.add("NormalVector", {out(3)}),
                            graph.property("Vector2", "_Pair", stored(vec2(1, 2))),
                            graph.property("Boolean", "_Switch", ""), graph.add("Time", {out(1, "Time")})};
    const auto port = [&](const std::string& name, const std::string& type = "DynamicVector") {
        if (random() % 4 == 0)
            return unwired(name, type, stored(vec4(0.5f, random() % 2 == 0 ? 0.5f : -2, 0.5f, 0.5f)));
        return in(name, type, wires[random() % wires.size()]);
    };
    const std::vector<std::pair<const char*, std::vector<const char*>>> kinds{{"Add", {"A", "B"}},
                                                                              {"Divide", {"A", "B"}},
                                                                              {"Modulo", {"A", "B"}},
                                                                              {"Power", {"A", "B"}},
                                                                              {"Rejection", {"A", "B"}},
                                                                              {"Arctangent2", {"A", "B"}},
                                                                              {"AppendVector", {"A", "B"}},
                                                                              {"Lerp", {"A", "B", "T"}},
                                                                              {"Clamp", {"In", "Min", "Max"}},
                                                                              {"Blend", {"Base", "Blend"}},
                                                                              {"Step", {"Edge", "In"}},
                                                                              {"Smoothstep", {"Edge1", "Edge2", "In"}},
                                                                              {"Negate", {"In"}},
                                                                              {"Normalize", {"In"}},
                                                                              {"Log", {"In"}},
                                                                              {"Flip", {"In"}},
                                                                              {"ChannelMask", {"In"}},
                                                                              {"Swizzle", {"In"}},
                                                                              {"RedirectNodeData", {"In"}},
                                                                              {"Reflection", {"In", "Normal"}},
                                                                              {"Branch", {"True", "False"}}};
    Wire sum = wires[0];
    for (int count = 0; count < 30; ++count) {
        const auto& [node, names] = kinds[random() % kinds.size()];
        std::vector<Port> ports;
        for (const char* name : names) ports.push_back(port(name));
        if (node == std::string("Branch")) ports.push_back(port("Predicate", "Boolean"));
        wires.push_back(graph.add(node, ports, field("m_BlendMode", random() % 22)));
        sum = graph.add("Add", {dynamic("A", sum), dynamic("B", wires.back())});
    }
    return graph.show(sum).set(in("Position", "Position", wires.back()));
}

std::string emitted(const std::string& text) {
    Diagnostics diagnostics;
    return shaderlab::graph::translateGraphText(text, "g.shadergraph", diagnostics).text;
}

TEST_F(RandomGraphs, CompileAndAreTheSameInBothFormats) {
    std::mt19937 random(1);
    for (int round = 0; round < 10; ++round) {
        const GraphBuilder graph = randomGraph(random);
        const std::string shaderText = emitted(graph.text());
        ASSERT_EQ(emitted(graph.text(Format::Old)), shaderText);
        ASSERT_EQ(messages(graph.text(), "g.shadergraph"), "") << shaderText;
    }
}

TEST_F(RandomGraphs, OnceDamagedAreRefusedInTheirOwnNameOrStillShaderLab) {
    std::mt19937 random(2);
    int refused = 0;
    constexpr int rounds = 300;
    const GraphBuilder graph = randomGraph(random);
    const std::string texts[] = {graph.text(), graph.text(Format::Old)};
    for (int round = 0; round < rounds; ++round) {
        std::string text = texts[round % 2];
        constexpr std::string_view characters = "0123456789x-\"{}";
        for (int change = 0; change < 2; ++change) {
            const size_t at =
                text.find_first_of(round % 3 == 0 ? "{\"[" : "0123456789MNT", random() % (text.size() - 100));
            if (at != std::string::npos) text[at] = characters[random() % characters.size()];
        }
        std::string shaderText;
        try {
            shaderText = emitted(text);
        } catch (const InputError& failure) {
            ASSERT_EQ(failure.diagnostics().front().where.file, "g.shadergraph") << failure.what();
            ++refused;
            continue;
        }
        ASSERT_FALSE(shaderlab::parsed(shaderText)->drawn().passes.empty());
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(rounds / 20), testing::Lt(rounds - rounds / 20)));
}

}  // namespace
}  // namespace wavereel::test::graphs
