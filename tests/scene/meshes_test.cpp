#include <sys/resource.h>

#include "scene_fixture.hpp"

namespace wavereel::test {
namespace {

using testing::HasSubstr;

class Meshes : public SceneTest {
protected:
    /// Each of these scenes would take gigabytes.
    std::string refusalInLittleMemory(const std::string& objects) {
        const auto peakKilobytes = [] {
            rusage usage{};
            getrusage(RUSAGE_SELF, &usage);
            return usage.ru_maxrss;
        };
        const auto before = peakKilobytes();
        std::string text = messages(R"({"objects": {)" + objects + "}}");
        EXPECT_LT(peakKilobytes() - before, 200'000) << objects;
        return text;
    }

    /// An accessor without a buffer view is all zeros, however long it is.
    void writeModel(const std::string& name, int triangles) {
        folder.write(name,
                     R"({"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"componentType": 5126, "type": "VEC3", "count": )" +
                         std::to_string(3 * triangles) + "}]}");
    }
};

TEST_F(Meshes, SumsAreCheckedBeforeAnyIsMade) {
    writeModel("m.gltf", 40'000'000);
    folder.write("t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 4 3\n");
    const std::string plane = R"("p": {"mesh": {"shape": "plane", "segments": [5000, 3000]}})";
    const std::string hills = R"("h": {"mesh": {"shape": "height_map", "image": "a.pgm", "segments": [5000, 3000]}})";
    EXPECT_THAT(refusalInLittleMemory(plane + "," + hills + R"(, "m": {"mesh": "m.gltf"}, "t": {"mesh": "t.obj"})"),
                HasSubstr("objects.t.mesh: this brings the scene to 100000002 triangles in its different meshes"));
    EXPECT_THAT(refusalInLittleMemory(R"("m": {"mesh": "m.gltf", "count": 51})"),
                HasSubstr("objects.m.count: this brings the scene to 2040000000 triangles"));
    EXPECT_THAT(refusalInLittleMemory(R"("m": {"mesh": "m.gltf", "count": 3, "clip": {"name": 0, "offset": "i"}})"),
                HasSubstr("120000000 posed triangles"));
    EXPECT_THAT(refusalInLittleMemory(plane + R"(, "a": {"count": 2000000})"), HasSubstr("2000001 copies"));
}

TEST_F(Meshes, SmallFilesAreCountedAsSmall) {
    std::string objects;
    for (int i = 1; i <= 60; ++i) {
        writeModel(fmt::format("{}.gltf", i), 1);
        objects += fmt::format(
            R"("m{0}": {{"mesh": "{0}.gltf"}}, "h{0}": {{"mesh": {{"shape": "height_map", "image": "a.pgm", "size": {0}}}}},)",
            i);
    }
    EXPECT_EQ(messages(R"({"objects": {)" + objects + R"("last": {}}})"), "");
}

TEST_F(Meshes, ABadFileIsReportedWhereverItIsNamed) {
    const std::string text = messages(R"({"objects": {"a": {"mesh": "gone.obj", "count": 99}, "b": {"mesh": "gone.obj"},
        "c": {"mesh": {"shape": "height_map", "image": "gone.png"}, "scale": "big"}}})");
    for (const char* path : {"objects.a.mesh: ", "objects.b.mesh: ", "objects.c.mesh.image: ", "objects.c.scale: "}) {
        EXPECT_THAT(text, HasSubstr(path));
    }
}

TEST_F(Meshes, AnEmissiveLambertMaterialIsDrawnAsRoughPbr) {
    folder.write("m.mtl", "newmtl lamp\nKe 0 1 0\n");
    folder.write("m.obj", "mtllib m.mtl\nusemtl lamp\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const MaterialState lamp = stateAt(R"({"objects": {"o": {"mesh": "m.obj"}}})").materials.at(0);
    EXPECT_EQ(std::tuple(lamp.shading, lamp.pbr.metallic, lamp.pbr.roughness), std::tuple(Shading::Pbr, 0, 1));
    EXPECT_EQ(lamp.pbr.emission, Color(0, 1, 0, 1));
}

}  // namespace
}  // namespace wavereel::test
