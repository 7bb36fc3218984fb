// A graph wherever a shader may stand.

#include <csignal>

#include "cli/program_test.hpp"
#include "shaderlab/graph_builder.hpp"

namespace wavereel::test::graphs {
namespace {

/// "g.shadergraph" is grey: its "Level 1.0" times what its sub graph gives.
class GraphCommands : public ProgramTest {
protected:
    GraphCommands() {
        GraphBuilder graph;
        graph.show(graph.add("Multiply", {dynamic("A", graph.property("Vector1", "_Level", stored(1), "Level 1.0")),
                                          dynamic("B", graph.subGraph("1", {out(1)}))}));
        folder.write("g.shadergraph", graph.text());
        folder.write("part.shadersubgraph.meta", metaFile("1"));
        writePart(0.8);
    }

    void writePart(double value) const {
        folder.write("part.shadersubgraph", GraphBuilder("").set(in("Out", value)).text());
    }

    int middleOf(const std::string& name) const { return picture(name).at(16, 12)[1]; }

    const std::string small = " --size 32x24 --set output.color_space=gamma";
};

TEST_F(GraphCommands, SetTakesAReferenceOrALabel) {
    render("g.shadergraph -o a.png --set _Level=0.5" + small);
    EXPECT_NEAR(middleOf("a.png"), 102, 1);
    const Outcome byLabel = runWavereel({"render", "g.shadergraph", "-o", "b.png", "--size", "32x24", "--set",
                                         "output.color_space=gamma", "--set", "Level 1.0=0.25"},
                                        folder.path());
    ASSERT_EQ(byLabel.status, 0) << byLabel.err;
    EXPECT_NEAR(middleOf("b.png"), 51, 1);
    expectFailure("check g.shadergraph --set _Levl=1", 2, "closest is \"_Level\"", noDriver());
}

TEST_F(GraphCommands, WhatCheckEmitsRendersTheSame) {
    const std::string example = "Ember.shadergraph";
    copy_file(sourcePath() / "examples/shaders" / example, folder / example);
    const Outcome emitted = run("check --emit " + example, noDriver());
    ASSERT_EQ(emitted.status, 0) << emitted.err;
    EXPECT_THAT(emitted.out, testing::StartsWith("Shader \"Shader Graphs/Ember\""));
    folder.write("Ember.shader", emitted.out);
    render(example + " -o graph.png --size 64x48");
    render("Ember.shader -o text.png --size 64x48");
    EXPECT_EQ(run("diff graph.png text.png").status, 0);
    render("Ember.shader -o other.png --size 64x48 --set _Amount=1");
    EXPECT_EQ(run("diff graph.png other.png").status, 1);
    expectFailure("check --emit Ember.shader", 2, "--emit is for .shadergraph files", noDriver());
}

TEST_F(GraphCommands, TestFindsAGraphThatHasGoldens) {
    std::filesystem::remove(folder / "ramp.json");
    EXPECT_EQ(run("test g.shadergraph --report report").status, 1);
    ASSERT_EQ(run("approve report").status, 0);
    EXPECT_EQ(run("test . --report report").status, 0);
    writePart(0.2);
    EXPECT_EQ(run("test . --report report").status, 1);
}

TEST_F(GraphCommands, WatchFollowsASubGraph) {
    Process watch(program("render g.shadergraph -o g.png --watch" + small), folder.path());
    ASSERT_TRUE(eventually([&] { return exists(folder / "g.png"); }));
    EXPECT_NEAR(middleOf("g.png"), 204, 1);
    writePart(0.2);
    EXPECT_TRUE(eventually([&] { return std::abs(middleOf("g.png") - 51) <= 1; }));
    watch.signal(SIGINT);
    EXPECT_EQ(watch.wait().status, 128 + SIGINT);
}

TEST_F(GraphCommands, AMissingImageFailsACheckButNotARender) {
    GraphBuilder graph;
    graph.declare("Texture2D", "_Image", imageField("m_Value", "2"));
    folder.write("g.shadergraph", graph.text());
    folder.write("lost.png.meta", metaFile("2"));
    EXPECT_THAT(render("g.shadergraph -o a.png" + small).messages, testing::HasSubstr("_Image lacks its image"));
    expectFailure("check g.shadergraph", 2, "lost.png", noDriver());
}

}  // namespace
}  // namespace wavereel::test::graphs
