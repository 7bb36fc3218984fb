// Finding a graph's files, and refusing what cannot be drawn.

#include "shaderlab/graph/graph_shader.hpp"
#include "shaderlab/graph_builder.hpp"
#include "shaderlab/shader_fixture.hpp"

namespace wavereel::test::graphs {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Graphs : public shaderlab::Shaders {
protected:
    std::string messagesOf(const GraphBuilder& graph, const std::string& name = "g.shadergraph") {
        return messages(graph.text(), name);
    }

    void writeAsset(const std::string& name, const std::string& guid, const std::string& text) const {
        folder.write(name, text);
        folder.write(name + ".meta", metaFile(guid));
    }

    static GraphBuilder withNode(const std::string& type, const std::vector<Port>& ports = {},
                                 const std::string& fields = "") {
        GraphBuilder graph;
        return graph.show(graph.add(type, ports, fields));
    }

    static GraphBuilder usingSubGraph(const std::string& guid) {
        GraphBuilder graph;
        return graph.show(graph.subGraph(guid, {out(3)}));
    }

    const std::string plainSubGraph = GraphBuilder("").set(in("Out", vec3(1))).text();
};

TEST_F(Graphs, AnUnknownNodeIsNamedWithItsGraphIfItIsUsed) {
    const GraphBuilder graph = withNode("Teleport", {}, R"("m_Name": "Beam Up")");
    const std::string complaint = "error: the node \"Beam Up\" is of the type TeleportNode, which is not supported\n";
    EXPECT_EQ(messagesOf(graph), "g.shadergraph:3: " + complaint);
    EXPECT_EQ(messages(graph.text(Format::Old), "g.shadergraph"), "g.shadergraph:1: " + complaint);

    GraphBuilder inner("");
    writeAsset("inner.shadersubgraph", "1",
               inner.set(in("Out", "Vector3", inner.add("Teleport", {}, R"("m_Name": "Beam Up")"))).text());
    EXPECT_EQ(messagesOf(usingSubGraph("1")), "inner.shadersubgraph:3: " + complaint);

    GraphBuilder unused;
    unused.add("Teleport");
    EXPECT_EQ(messagesOf(unused), "");
}

TEST_F(Graphs, ANodeThatCannotBeWrittenSaysWhy) {
    const std::pair<GraphBuilder, const char*> mistakes[] = {
        {withNode("Log", {dynamic("In", 1)}, field("m_LogBase", 7)), "not supported: m_LogBase is 7"},
        {withNode("UniversalSampleBuffer", {in("UV", vec4(0))}, field("m_BufferType", 1)), "m_BufferType is 1"},
        {withNode("Add", {dynamic("A", 1)}), "has no input \"B\""},
        {withNode("Time", {out(1, "Era")}), "has an output \"Era\""},
        {withNode("Preview", {unwired("In", "VirtualTextureInput")}), "has a VirtualTextureInput port"},
        {withNode("Preview", {unwired("In", "UV", field("m_Channel", 4))}),
         "a port with a setting that is not supported: 4"},
        {withNode("Matrix2", {out("Matrix2")}), "needs a float3 at \"BaseColor\", and is given a float2x2"},
        {withNode("Swizzle", {dynamic("In", vec2(0))}, R"("m_SGVersion": 1, "convertedMask": "xz")"),
         "cannot take \"xz\" of a vector of 2"},
        {withNode("Property"), "no longer on the blackboard"},
        {withNode("CustomInterpolator", {}, R"("customBlockNodeName": "Wind")"),
         "reads \"Wind\", which the vertex stage does not write"},
        {withNode("Preview", {dynamic("In", Wire{0, 1})}), "depends on itself"},
        {withNode("CustomFunction", {}, R"("m_FunctionSource": "abc")"), "needs the file with the GUID \"abc\""},
        {usingSubGraph("abc"), "needs the sub graph with the GUID \"abc\""}};
    for (const auto& [graph, complaint] : mistakes)
        EXPECT_THAT(messagesOf(graph),
                    AllOf(StartsWith("g.shadergraph:"), HasSubstr("error: the node"), HasSubstr(complaint)));
}

TEST_F(Graphs, OtherTargetsAreRefusedByName) {
    EXPECT_THAT(messagesOf(GraphBuilder("Lit", "", "HD")),
                HasSubstr("is for HDRP, which is not supported; add Universal"));
    EXPECT_THAT(messages(GraphBuilder("HDLit").text(Format::Old), "g.shadergraph"), HasSubstr("is for HDRP"));
    EXPECT_THAT(messagesOf(GraphBuilder("Decal")), HasSubstr("a Decal material is not supported"));
    EXPECT_THAT(messages(plainSubGraph, "g.shadersubgraph"), HasSubstr("this is a sub graph"));
    EXPECT_THAT(messagesOf(GraphBuilder("Lit", R"("m_ClearCoat": true)")),
                HasSubstr("warning: a clear coat is not drawn"));
}

TEST_F(Graphs, ADamagedFileSaysHow) {
    const std::string whole = GraphBuilder().text();
    const std::pair<std::string, const char*> files[] = {
        {"", "g.shadergraph: error: this file holds no graph"},
        {whole.substr(0, whole.size() - 5), "g.shadergraph:3: error: this graph is cut short"},
        {whole + "<<<<<<< HEAD\n", "g.shadergraph:4: error: this is not the JSON of a Shader Graph"},
        {"{\n\"m_Nodes\": [\n=======\n]}", "g.shadergraph:3: error: this is not the JSON of a Shader Graph"},
        {whole.substr(0, whole.find('\n')), "names the object \"target\", which the file lacks"},
        {R"({"objects": {}})", "this JSON is no Shader Graph"},
        {R"({"m_Nodes": [], "x": 1e999})", "out of range"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"\xFF\xFE{", "UTF-16"}};
    for (const auto& [text, complaint] : files) EXPECT_THAT(messages(text, "g.shadergraph"), HasSubstr(complaint));
}

TEST_F(Graphs, TakesWhatUnityAndWindowsWrite) {
    GraphBuilder graph;
    graph.show(graph.property("Vector2", "_Far", R"("m_Value": {"x": -Infinity, "y": NaN})", "NaN {"));
    std::string text = "\xEF\xBB\xBF";
    for (const char c : graph.text()) text += c == '\n' ? "\r\n\r\n" : std::string(1, c);
    ASSERT_EQ(messages(text, "g.ShaderGraph"), "");
    EXPECT_EQ(shader->properties.at(0).value, vec4(-1e38f, 0, 0, 0));
    EXPECT_EQ(shader->properties.at(0).label, "NaN {");
}

TEST_F(Graphs, AMistakeInAFunctionNamesItsLine) {
    GraphBuilder inString;
    inString.show(inString.function("Out = 1;\nOut *= glow;", {out(3)}));
    Diagnostics none;
    const std::string emitted = shaderlab::graph::translateGraphText(inString.text(), "g.shadergraph", none).text;
    const auto line = std::count(emitted.begin(), emitted.begin() + emitted.find("glow"), '\n') + 1;
    EXPECT_THAT(messagesOf(inString),
                AllOf(StartsWith(fmt::format("g.shadergraph (emitted):{}:", line)), HasSubstr("\"glow\"")));

    writeAsset("Glow.hlsl", "1", "\nvoid Glow_float(out float3 Out) { Out = glow; }");
    EXPECT_THAT(
        messagesOf(withNode("CustomFunction", {out(3)}, R"("m_FunctionSource": "1", "m_FunctionName": "Glow")")),
        StartsWith("Glow.hlsl:2:"));
}

TEST_F(Graphs, NamesAndLabelsStayText) {
    for (const std::string odd : {"a\", Float) = 1 _Extra (\"b", "back\\", "two\nlines", "/* ENDHLSL",
                                  "// {0} $In #m_Value", "3D \xC3\xA9t\xC3\xA9", "HLSLINCLUDE"}) {
        GraphBuilder graph;
        const Wire number = graph.property("Vector1", "p" + odd, stored(1), odd);
        const Wire carried = graph.add("CustomInterpolator", {out(1)},
                                       R"("customBlockNodeName": )" + jsonString(odd.substr(0, odd.find('#'))));
        graph.set(in(odd.substr(0, odd.find('#')) + "#1", "Vector1", number));
        const std::string keyword =
            graph.declare("Keyword", "k" + odd,
                          R"("m_KeywordType": 1, "m_Entries": [{"referenceName": )" + jsonString(odd) + "}]", odd);
        const Wire chosen = graph.add("Keyword", {dynamic(odd, carried)}, keyword);
        graph.show(graph.function("Out = 1;", {in("in" + odd, "Vector1", chosen), out(3)}, "f" + odd));
        std::string name = odd + ".shadergraph";
        std::erase(name, '/');
        ASSERT_EQ(messagesOf(graph, name), "") << odd;
        ASSERT_EQ(shader->properties.size(), 2) << odd;
        EXPECT_EQ(shader->properties[0].label, odd);
    }
}

TEST_F(Graphs, FindsFilesInItsProjectOrPackageOrElseItsFolder) {
    const auto finds = [&](const std::string& graph, const std::string& part) {
        writeAsset(part + "/s.shadersubgraph", part, plainSubGraph);
        return messagesOf(usingSubGraph(part), graph + "/g.shadergraph").empty();
    };
    EXPECT_TRUE(finds("game/Assets/a", "game/Assets/b/c"));
    EXPECT_TRUE(finds("game/Assets/a", "game/Packages/tools"));
    EXPECT_FALSE(finds("game/Assets/a", "game/Library"));
    EXPECT_FALSE(finds("game/Assets/a", "game/Assets/.hidden"));
    EXPECT_FALSE(finds("game/Assets/a", "game/Assets/Old~"));
    EXPECT_TRUE(finds("game/Assets/a", "game/Library/PackageCache/tools"));
    folder.write("game/Assets/Vendor/Assets.meta", metaFile("folder"));
    EXPECT_TRUE(finds("game/Assets/Vendor/Assets", "game/Assets/e"));
    create_directory_symlink(folder / "elsewhere", folder / "game/Assets/linked");
    create_directory_symlink(folder / "game/Assets", folder / "game/Assets/loop");
    EXPECT_TRUE(finds("game/Assets/a", "elsewhere"));
    create_directory_symlink(folder / "game/Assets/a", folder / "shortcut");
    EXPECT_TRUE(finds("shortcut", "game/Assets/f"));
    folder.write("game/Packages/own/package.json.meta", metaFile("package"));
    EXPECT_TRUE(finds("game/Packages/own/a", "game/Assets/d"));
    folder.write("package/package.json.meta", metaFile("package"));
    EXPECT_TRUE(finds("package/a", "package/b"));
    EXPECT_TRUE(finds("loose/a", "loose/a/b"));
    EXPECT_FALSE(finds("loose/a", "loose/b"));
}

TEST_F(Graphs, OfTwoFilesWithOneGuidTheNearerIsTakenAndIsAnInput) {
    writeAsset("Assets/copy/s.shadersubgraph", "1", "damaged");
    writeAsset("Assets/own/s.shadersubgraph", "1", plainSubGraph);
    folder.write("Assets/own/gone.shadersubgraph.meta", metaFile("1"));
    writeAsset("Assets/own/unused.png", "2", "");
    EXPECT_EQ(messagesOf(usingSubGraph("1"), "Assets/own/g.shadergraph"), "");
    std::vector<std::string> read;
    for (const auto& [path, hash] : inputs.all()) read.push_back(path.lexically_relative(folder / "Assets"));
    EXPECT_THAT(
        read, testing::UnorderedElementsAre("own/g.shadergraph", "own/s.shadersubgraph", "own/s.shadersubgraph.meta"));
}

TEST_F(Graphs, ASubGraphWhoseGuidIsLostIsTakenByItsNameWithOneWarning) {
    folder.write("parts/Wind.shadersubgraph", plainSubGraph);
    GraphBuilder graph;
    const auto use = [&](const char* port) {
        return dynamic(port, graph.subGraph("1", {out(3)}, R"("m_Name": "Wind")"));
    };
    graph.show(graph.add("Add", {use("A"), use("B")}));
    EXPECT_EQ(messagesOf(graph),
              "g.shadergraph:3: warning: no .meta file has the GUID \"1\", so \"Wind.shadersubgraph\" is taken by its "
              "name\n");
    writeAsset("parts/Renamed.shadersubgraph", "1", plainSubGraph);
    EXPECT_EQ(messagesOf(graph), "");
}

TEST_F(Graphs, AnImageThatIsNotFoundIsAWarning) {
    GraphBuilder graph;
    graph.declare("Texture2D", "_Lost", imageField("m_Value", "abc"));
    graph.declare("Texture2D", "_Stock", imageField("m_Value", "0000000000000000f000000000000000"));
    EXPECT_EQ(
        messagesOf(graph),
        "g.shadergraph:2: warning: _Lost lacks its image: no .meta file in this graph's project has the GUID abc\n"
        "g.shadergraph:3: warning: _Stock lacks its image: it is one of Unity's own\n");
}

TEST_F(Graphs, ReadsNothingOutsideItsScope) {
    writeAsset("Assets/other/s.shadersubgraph", "outside", plainSubGraph);
    folder.write("Assets/own/link.shadersubgraph.meta", metaFile("link"));
    create_symlink(folder / "Assets/other/s.shadersubgraph", folder / "Assets/own/link.shadersubgraph");
    const std::string name = "Assets/own/g.shadergraph";
    EXPECT_EQ(messagesOf(usingSubGraph("outside"), name) + messagesOf(usingSubGraph("link"), name), "");

    const ReadScope scope(std::vector{folder / "Assets/own"});
    inputs = InputFiles(scope);
    EXPECT_THAT(messagesOf(usingSubGraph("outside"), name), AllOf(HasSubstr("no .meta file"), Not(HasSubstr("other"))));
    EXPECT_THAT(messagesOf(usingSubGraph("link"), name),
                HasSubstr(scope.whyRefused(folder / "Assets/own/link.shadersubgraph")));
}

TEST_F(Graphs, ASubGraphMayNotUseItself) {
    for (const auto& [own, other] : {std::pair{"a", "b"}, {"b", "a"}}) {
        GraphBuilder part("");
        writeAsset(own, own, part.set(in("Out", "Vector3", part.subGraph(other, {out(3)}))).text());
    }
    EXPECT_THAT(messagesOf(usingSubGraph("a")), AllOf(StartsWith("b:"), HasSubstr("makes a sub graph use itself")));
}

TEST_F(Graphs, SubGraphsThatDoubleAtEachLevelMeetALimit) {
    const auto doubled = [&](size_t padding) {
        GraphBuilder last("");
        writeAsset(
            "0", "0",
            last.set(in("Out", "Vector3",
                        last.add("Time", {out(1, "Time")}, R"("m_Name": )" + jsonString(std::string(padding, 'x')))))
                .text());
        for (int level = 1; level <= 40; ++level) {
            GraphBuilder part("");
            const auto below = [&](const char* name) {
                return dynamic(name, part.subGraph(std::to_string(level - 1), {out(3)}));
            };
            part.set(in("Out", "Vector3", part.add("Add", {below("A"), below("B")})));
            writeAsset(std::to_string(level), std::to_string(level), part.text());
        }
        return messagesOf(usingSubGraph("40"));
    };
    EXPECT_THAT(doubled(1), HasSubstr("past 20000 values, with its sub graphs written out"));
    EXPECT_THAT(doubled(100'000), HasSubstr("past 256 MiB, with its sub graphs written out"));
}

TEST_F(Graphs, ANodeIsWrittenOnceHoweverOftenItIsUsed) {
    const auto chain = [](int length) {
        GraphBuilder graph;
        Wire last = graph.add("UV", {out(4)});
        for (int index = 1; index < length; ++index) last = graph.add("Add", {dynamic("A", last), dynamic("B", last)});
        return graph.show(last);
    };
    EXPECT_EQ(messagesOf(chain(500)), "");
    EXPECT_THAT(messagesOf(chain(501)), HasSubstr("ends a chain of more than 500 nodes"));
}

TEST_F(Graphs, HasLimitsOnItsParts) {
    EXPECT_THAT(messagesOf(withNode("Add", std::vector(257, out(1)))), HasSubstr("has more than 256 ports"));
    GraphBuilder crowded;
    for (int index = 0; index <= 1024; ++index) crowded.declare("Vector1", fmt::format("_P{}", index), "");
    EXPECT_THAT(messagesOf(crowded), HasSubstr("at most 1024 properties"));
    std::string objects;
    for (int index = 0; index <= 200'000; ++index) objects += "{}";
    EXPECT_THAT(messages(objects, "g.shadergraph"), HasSubstr("at most 200000 objects"));
    EXPECT_THAT(messages(std::string((32 << 20) + 1, ' '), "g.shadergraph"), HasSubstr("the limit is 33554432"));
}

TEST_F(Graphs, AnObjectThatIsListedTwiceCountsOnce) {
    GraphBuilder graph;
    graph.show(graph.property("Vector1", "_Level", stored(1)));
    std::string text = graph.text();
    const std::string entry = R"({"m_Id": "guid of _Level"})";
    for (int copy = 0; copy < 2000; ++copy) text.insert(text.find(entry), entry + ", ");
    EXPECT_EQ(messages(text, "g.shadergraph"), "");
    EXPECT_EQ(shader->properties.size(), 1);
}

}  // namespace
}  // namespace wavereel::test::graphs
