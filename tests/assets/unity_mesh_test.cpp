#include <fmt/format.h>
#include <fmt/ranges.h>

#include "assets/rig/model_tree.hpp"
#include "assets/samples.hpp"

namespace wavereel::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class Number>
std::string hexOfNumbers(std::initializer_list<Number> numbers) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(numbers.begin());
    return fmt::format("{:02x}", fmt::join(bytes, bytes + sizeof(Number) * numbers.size(), ""));
}

std::string channelOf(int stream, int offset, int format, int dimension) {
    return fmt::format("{{stream: {}, offset: {}, format: {}, dimension: {}}}", stream, offset, format, dimension);
}

/// By default a square of side 1 that faces -Z, as Unity 2019 and later write it.
struct MeshText {
    std::string subMeshes = "{firstByte: 0, indexCount: 6, topology: 0}";
    std::string indices = hexOfNumbers<uint16_t>({0, 1, 2, 0, 2, 3});
    std::string more;
    int version = 3;
    int channelCount = 14;
    std::map<int, std::string> channels{{0, channelOf(0, 0, 0, 3)}};
    std::string data = hexOfNumbers<float>({0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0});

    std::string object(int64_t id = 4300000, std::string_view name = "Square") const {
        std::vector<std::string> all(channelCount, channelOf(0, 0, 0, 0));
        for (const auto& [index, channel] : channels) all[index] = channel;
        return fmt::format(
            "--- !u!43 &{}\nMesh:\n  m_Name: {}\n  m_SubMeshes: [{}]\n  m_IndexBuffer: {}\n{}  m_VertexData:\n"
            "    serializedVersion: {}\n    m_VertexCount: 4\n    m_Channels: [{}]\n    _typelessdata: {}\n",
            id, name, subMeshes, indices, more, version, fmt::join(all, ", "), data);
    }
};

std::string fourTimes(const std::string& text) {
    return text + text + text + text;
}

class UnityMesh : public ModelTest {
protected:
    Mesh onlyMeshOf(const MeshText& text) { return *load("m.asset", text.object())->parts.at(0).mesh; }
};

TEST_F(UnityMesh, IsNotMirroredAndGainsTheNormalsThatItLacks) {
    const Mesh mesh = onlyMeshOf({});
    expectWellFormed(mesh);
    EXPECT_THAT(mesh.positions, ElementsAre(isAt(0, 0, 0), isAt(0, 1, 0), isAt(1, 1, 0), isAt(1, 0, 0)));
    EXPECT_THAT(mesh.normals, testing::Each(isAt(0, 0, -1)));
}

TEST_F(UnityMesh, ReadsStreamsAndPackedFormats) {
    MeshText text;
    // Signed bytes, whose dimension has a flag; colours; and halves in a stream that starts at a multiple of 16.
    text.channels.insert({{1, channelOf(1, 0, 3, 0x34)}, {3, channelOf(1, 4, 2, 3)}, {5, channelOf(2, 0, 1, 2)}});
    text.data += fourTimes(
                     "00008000"
                     "ff3300") +
                 "00000000" + fourTimes("003800c0");
    const Mesh mesh = onlyMeshOf(text);
    EXPECT_THAT(mesh.normals[3], isAt(0, 0, -1));
    EXPECT_THAT(mesh.colors.at(3), IsAbout(Color(1, 0.2, 0, 1)));
    EXPECT_EQ(mesh.uvs2.at(3), glm::vec2(0.5, -2));
}

TEST_F(UnityMesh, OlderFilesOrderChannelsAndNumberFormatsDifferently) {
    MeshText text{.version = 1, .channelCount = 8};
    text.channels.insert({{2, channelOf(1, 0, 2, 4)}, {3, channelOf(1, 4, 3, 2)}, {7, channelOf(1, 6, 0, 4)}});
    text.data += fourTimes(
        "0000ff33"
        "33ff" +
        hexOfNumbers<float>({1, 0, 0, -1}));
    const Mesh mesh = onlyMeshOf(text);
    EXPECT_THAT(mesh.colors.at(2), IsAbout(Color(0, 0, 1, 0.2)));
    EXPECT_THAT(mesh.uvs.at(2), IsAbout(glm::vec2(0.2, 1)));
    EXPECT_EQ(mesh.tangents.at(2), glm::vec4(1, 0, 0, -1));
}

TEST_F(UnityMesh, EachSubMeshKeepsItsPlaceWhateverItsTopology) {
    const MeshText text{.subMeshes =
                            "{firstByte: 0, indexCount: 4, topology: 2}, {firstByte: 0, indexCount: 4, topology: 3}, "
                            "{firstByte: 16, indexCount: 4, topology: 1}, {firstByte: 0, indexCount: 3, baseVertex: 1}",
                        .indices = hexOfNumbers<uint32_t>({0, 1, 2, 3, 0, 1, 3, 2}),
                        .more = "  m_IndexFormat: 1\n"};
    const auto model = load("m.asset", text.object());
    std::vector<std::pair<int, double>> areas;
    for (const ModelPart& part : model->parts) {
        areas.emplace_back(part.material, areaOf(*part.mesh));
        EXPECT_THAT(part.mesh->normals, testing::Each(isAt(0, 0, -1)));
    }
    EXPECT_THAT(areas, ElementsAre(std::pair(0, 1.0), std::pair(2, 1.0), std::pair(3, 0.5)));
    EXPECT_THAT(model->parts.back().mesh->positions[0], isAt(0, 1, 0));
}

// Positions have two bits, in steps of 1 from -1: (-1, -1, 0), (-1, 2, 0), (2, -1, 0).
const std::string compressedTriangle = R"(--- !u!43 &4300000
Mesh:
  m_SubMeshes: [{firstByte: 0, indexCount: 3}]
  m_CompressedMesh:
    m_Vertices: {m_NumItems: 9, m_Range: 3, m_Start: -1, m_Data: 103701, m_BitSize: 2}
    m_UV: {m_NumItems: 6, m_Range: 4, m_Start: 0, m_Data: 18, m_BitSize: 1}
    m_Normals: {m_NumItems: 6, m_Range: 0.6, m_Start: 0, m_Data: 01, m_BitSize: 1}
    m_NormalSigns: {m_NumItems: 3, m_Data: 00, m_BitSize: 1}
    m_Triangles: {m_NumItems: 3, m_Data: 200800, m_BitSize: 5}
    m_UVInfo: 5
)";

TEST_F(UnityMesh, UnpacksACompressedMesh) {
    const Mesh mesh = *load("m.asset", compressedTriangle)->parts.at(0).mesh;
    EXPECT_THAT(mesh.positions, ElementsAre(isAt(-1, -1, 0), isAt(-1, 2, 0), isAt(2, -1, 0)));
    EXPECT_THAT(mesh.uvs, ElementsAre(glm::vec2(0, 0), glm::vec2(0, 4), glm::vec2(4, 0)));
    EXPECT_THAT(mesh.normals, ElementsAre(isAt(0.6f, 0, -0.8f), isAt(0, 0, -1), isAt(0, 0, -1)));
    EXPECT_THAT(mesh.indices, ElementsAre(0, 1, 2));
}

TEST_F(UnityMesh, OneOfSeveralIsChosenByItsIdOrNameAndElseTheMainOne) {
    const std::string text = MeshText{.subMeshes = "{indexCount: 3}"}.object(-12, "Half") +
                             MeshText{.subMeshes = ""}.object(5, "") + MeshText().object();
    EXPECT_EQ(load("m.asset", text)->triangleCount(), 2);
    const auto tree =
        cache.modelTree(folder.write("m.unity", text), inputs, diagnostics, MissingFiles::Fail, OwnMaterials::Used);
    EXPECT_EQ(modelOf(*tree, {.node = "-12"}, false).triangleCount(), 1);
    EXPECT_EQ(modelOf(*tree, {.node = "Half"}, false).triangleCount(), 1);
    EXPECT_EQ(modelOf(*tree, {.node = "4300000"}, false).triangleCount(), 2);
}

TEST_F(UnityMesh, ARefusalNamesItsCause) {
    const auto refusal = [&](const MeshText& text) { return refusalOf("m.asset", text.object()); };
    EXPECT_THAT(refusalOf("m.asset", "--- !u!21 &1\nMaterial:\n  m_Name: a\n"), HasSubstr("holds no mesh"));
    EXPECT_THAT(refusal({.data = "00"}),
                HasSubstr("m.asset:1: error: cannot read the mesh 4300000: its 4 vertices need 48 bytes"));
    EXPECT_THAT(refusal({.subMeshes = "{indexCount: 9}"}), HasSubstr("past its 6 indices"));
    EXPECT_THAT(refusal({.subMeshes = "{indexCount: 3, baseVertex: 2}"}), HasSubstr("uses vertex 4"));
    EXPECT_THAT(refusal({.subMeshes = "{indexCount: 300000000}"}), HasSubstr("100000000 triangles, and the limit"));
    EXPECT_THAT(refusal({.channels = {{0, channelOf(0, 0, 12, 3)}}}), HasSubstr("unknown format 12"));
}

TEST_F(UnityMesh, SurvivesDamage) {
    EXPECT_TRUE(survivesDamage("m.asset", MeshText{.channelCount = 1}.object()));
    EXPECT_TRUE(survivesDamage("m.asset", compressedTriangle));
}

}  // namespace
}  // namespace wavereel::test
