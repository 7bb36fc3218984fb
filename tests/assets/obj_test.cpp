#include <numbers>

#include <fmt/format.h>

#include "assets/obj/obj_parser.hpp"
#include "assets/samples.hpp"

namespace wavereel::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string square = "v 0 0 0\nv 2 0 0\nv 2 1.5 0\nv 0 1.5 0\n";

class Obj : public ModelTest {
protected:
    Mesh meshOf(std::string_view text) { return *load("m.obj", text)->parts.at(0).mesh; }

    /// Of a square that uses "paint" from the library.
    ModelMaterial materialOf(std::string_view library) {
        folder.write("m.mtl", library);
        return load("m.obj", "mtllib m.mtl\nusemtl paint\n" + square + "f 1 2 3 4\n")->materials.at(0);
    }

    /// Two faces that meet along the z axis, and whose normals differ by the angle.
    size_t verticesOfRoof(double degrees, std::string_view first, std::string_view second) {
        const double drop = std::tan(degrees * std::numbers::pi / 360);
        return meshOf(fmt::format("v 0 0 0\nv 0 0 1\nv 1 {0} 0\nv -1 {0} 0\n{1}\nf 1 2 3\n{2}\nf 2 1 4\n", -drop, first,
                                  second))
            .positions.size();
    }
};

TEST_F(Obj, NegatesXAndKeepsTheOutsideOutside) {
    const Mesh mesh = meshOf("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    expectWellFormed(mesh);
    EXPECT_NEAR(volumeOf(mesh), 1.0 / 6, 1e-6);
    EXPECT_THAT(mesh.bounds.low, isAt(-1, 0, 0));
}

TEST_F(Obj, TextAsPeopleSaveItGivesTheSameMesh) {
    const Mesh clean = meshOf(square + "f 1 2 3 4\n");
    EXPECT_DOUBLE_EQ(areaOf(clean), 3);
    for (const std::string& text : {
             "\xEF\xBB\xBF" + square + "f 1 2 3 4",
             std::string("v 0 0 0\r\nv 2 0 0\rv\t2  1.5 0 \r\n\r\n  v 0 1.5 0\rf 1 2 3 4\r\n\x1A"),
             std::string("v 0 0 0\nv 2,0 0 0\nv +2 1,5 0\nv .0 15e-1 0. 0.5\nf 1 2 3 4\n"),
             std::string("v 0 0 0\nv 2 \\\n0 0\nv 2 1.5 0\nv 0 1.5 0\nf 1 2 \\\r\n3\\\n4\n"),
             square + "# from C:\\models\\\nf 1 2 3 4 # lid\n",
             square + "o a\ng b c\nl 1 2\np 3\nf -4 -3 -2 -1\n",
             "f 1 2 3 4\n" + square,
             square + "f 1//1 2//2 3//3 4//4\n",
             square + "f 1/1/1 2/2/1 3/3/-1 4/4/1\n",
         }) {
        const Mesh mesh = meshOf(text);
        EXPECT_EQ(mesh.positions, clean.positions) << text;
        EXPECT_EQ(mesh.indices, clean.indices) << text;
        EXPECT_EQ(messages(), "");
    }
}

TEST_F(Obj, ConcaveFacesKeepTheirArea) {
    EXPECT_DOUBLE_EQ(
        areaOf(meshOf("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8")), 7);
}

TEST_F(Obj, AFaceMayHaveHundredsOfCorners) {
    std::string text;
    std::string face = "f";
    for (int i = 0; i < 300; ++i) {
        text += fmt::format("v {} {} 0\n", std::cos(i * std::numbers::pi / 150), std::sin(i * std::numbers::pi / 150));
        face += fmt::format(" {}", i + 1);
    }
    const Mesh mesh = meshOf(text + face);
    EXPECT_EQ(mesh.triangleCount(), 298);
    EXPECT_NEAR(areaOf(mesh), std::numbers::pi, 1e-3);
}

TEST_F(Obj, MistakesAreReportedWithTheirLine) {
    for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
             {"f 1 2 9", "index 9 is out of range"},
             {"f 1 2 -5", "index -5 is out of range"},
             {"f 1/1 2/2 3/1\nvt 0 0", "1 \"vt\" lines"},
             {"f 1//1 2//2 3//1\nvn 0 0 1", "1 \"vn\" lines"},
             {"f 0 1 2", "indices start at 1"},
             {"f 1//0 2//0 3//0", "indices start at 1"},
             {"f 1 2 4294967297", "is not a corner"},
             {"v -nan(ind) 0 0", "\"-nan(ind)\" is not a number"},
             {"v 0 0 1.#INF", "is not a number"},
             {"v 1e60 0 0", "too large"},
             {"v 1 2", "needs 3 numbers"},
         }) {
        EXPECT_THAT(refusalOf("m.obj", fmt::format("{}\n{}\nf 1 2 3\n", square, line)),
                    AllOf(HasSubstr("m.obj:6: error"), HasSubstr(message)));
    }
}

TEST_F(Obj, WhatIsNoMeshIsRefusedByName) {
    EXPECT_THAT(refusalOf("m.obj", square), HasSubstr("m.obj: error: the file has no faces"));
    EXPECT_THAT(refusalOf("m.obj", ""), HasSubstr("m.obj\": it is empty"));
    EXPECT_THAT(refusalOf("m.obj", "version https://git-lfs.github.com/spec/v1\n"), HasSubstr("Git LFS"));
    EXPECT_THAT(refusalOf("m.obj", bytesOf({0xFF, 0xFE, 'v', 0})), HasSubstr("UTF-16"));
    EXPECT_THAT(refusalOf("m.dae", "<COLLADA>"), HasSubstr(".dae files are not supported"));
}

TEST(ObjBlocks, GiveWhatOneBlockGives) {
    std::string text;
    for (int i = 0; i < 20; ++i) {
        text += fmt::format(
            "usemtl m{0}\ns {1}\nv {0} 0 0\nv {0} 1 \\\n0\nv {0} 0 1\nvt {0} 0\nf -3/-1 -2/1 \\\n -1/-1\n", i, i % 3);
    }
    Diagnostics diagnostics;
    const ObjFile whole = parseObj(text, "m.obj", diagnostics);
    for (const size_t blockBytes : {1, 17, 100}) {
        const ObjFile cut = parseObj(text, "m.obj", diagnostics, blockBytes);
        EXPECT_EQ(cut.polygons.positions, whole.polygons.positions);
        EXPECT_EQ(cut.polygons.corners.back().position, 59);
        EXPECT_EQ(cut.polygons.corners.back().uv, 19);
        EXPECT_EQ(cut.materialChanges.back().line, 9 * 19 + 1);
        EXPECT_EQ(cut.materialChanges.back().firstFace, 19);
        EXPECT_THAT([&] { parseObj(text + "f 1 2 99\nf 0 0 0\n", "m.obj", diagnostics, blockBytes); },
                    testing::ThrowsMessage<InputError>(HasSubstr("m.obj:181:")));
    }
}

TEST_F(Obj, NormalsFollowSmoothingGroupsAndElseTheCreaseAngle) {
    EXPECT_EQ(verticesOfRoof(55, "", ""), 4);
    EXPECT_EQ(verticesOfRoof(65, "", ""), 6);
    EXPECT_EQ(verticesOfRoof(10, "s off", ""), 6);
    EXPECT_EQ(verticesOfRoof(10, "s 1", "s 2"), 6);
    EXPECT_EQ(verticesOfRoof(120, "s on", ""), 4);
    EXPECT_THAT(meshOf("s 1\nv 0 0 0\nv 0 0 1\nv 1 -1 0\nv -9 -9 0\nf 1 2 3\nf 2 1 4").normals.front(), isAt(0, 1, 0));
}

TEST_F(Obj, GivenNormalsAreKeptAndUndefinedOnesMade) {
    const Mesh mesh = meshOf(
        square + "vn 3 0 4\nvn -nan(ind) -nan(ind) -nan(ind)\nvn 0 0 0\nf 1//1 2//1 3//1\nf 1//2 3//3 4\nf 1 1 2\n");
    expectWellFormed(mesh);
    EXPECT_THAT(std::vector(mesh.normals.begin(), mesh.normals.begin() + 3), Each(isAt(-0.6, 0, 0.8)));
    EXPECT_THAT(std::vector(mesh.normals.begin() + 3, mesh.normals.begin() + 6), Each(isAt(0, 0, 1)));
}

TEST_F(Obj, VertexColours) {
    EXPECT_THAT(meshOf("v 0 0 0 0.5 0.25 1\nv 1 0 0 0.3\nv 0 1 0\nf 1 2 3").colors,
                ElementsAre(Color(0.5, 0.25, 1, 1), Color(1), Color(1)));
    EXPECT_THAT(meshOf("v 0 0 0 51 1 255\nv 1 0 0\nv 0 1 0\nf 1 2 3").colors,
                ElementsAre(IsAbout(Color(0.2, 1 / 255.0, 1, 1)), Color(1), Color(1)));
    EXPECT_THAT(messages(), HasSubstr("0 to 255"));
}

TEST_F(Obj, ColourAndOpacity) {
    folder.write("t.png", pixelPng(1, 2, 3));
    for (const auto& [lines, color] : std::vector<std::pair<std::string, Color>>{
             {"Kd 0,8 0,2 0,1\nd 0,9", {0.8, 0.2, 0.1, 0.9}},
             {"kd 0.5", {0.5, 0.5, 0.5, 1}},
             {"map_Kd t.png", Color(1)},
             {"d -halo 0.5", {1, 1, 1, 0.5}},
             {"d 0", Color(1)},
             {"d 1\nTr 1", Color(1)},
             {"Tr 1\nd 1", Color(1)},
             {"Tr 1.000000", Color(1)},
             {"Kd 0 0 0", {0, 0, 0, 1}},
             {"Kd 0.00 0.00 0.00\nmap_Kd t.png", Color(1)},
             {"map_Kd t.png\nKd 0.5 0 0", {0.5, 0, 0, 1}},
             {"Tr 0.25", {1, 1, 1, 0.75}},
         }) {
        const ModelMaterial material = materialOf("newmtl other\nKd 0 1 0\nnewmtl paint\n" + lines);
        EXPECT_THAT(material.color, IsAbout(color)) << lines;
        EXPECT_EQ(material.blend, color.a < 1 ? Blend::Alpha : Blend::Opaque);
        EXPECT_EQ(messages(), "");
    }
    EXPECT_THAT([&] { materialOf("newmtl paint\nKd red"); },
                testing::ThrowsMessage<InputError>(HasSubstr("m.mtl:2: error")));
}

TEST_F(Obj, TexturesAreFoundHoweverTheyAreNamed) {
    folder.write("tex/my wood.png", pixelPng(1, 2, 3));
    folder.write("oak #2.png", pixelPng(1, 2, 3));
    folder.write("2 oak.png", pixelPng(1, 2, 3));
    for (const char* line :
         {"map_Kd tex/my wood.png", "map_kd TEX\\My Wood.PNG", "map_Kd \"tex/my wood.png\" # grain",
          "map_Kd oak #2.png", "map_Kd -bm 1 2 oak.png", "map_Kd -blendu off -mm 0 1 -s 1 tex/my wood.png"}) {
        EXPECT_NE(materialOf(std::string("\xEF\xBB\xBFnewmtl paint\r\n") + line).colorMap.texture, nullptr) << line;
        EXPECT_EQ(messages(), "");
    }
    for (const char* line : {"map_Kd C:\\Users\\a\\2 oak.png", "map_Kd /nowhere/project/tex/my wood.png"}) {
        EXPECT_NE(materialOf(std::string("newmtl paint\n") + line).colorMap.texture, nullptr) << line;
        EXPECT_THAT(messages(), HasSubstr("m.mtl:2: note: using"));
    }
}

TEST_F(Obj, Emission) {
    folder.write("t.png", pixelPng(1, 2, 3));
    EXPECT_EQ(materialOf("newmtl other\nKe 1 1 1\nnewmtl paint\n").pbr.emission, Color(0, 0, 0, 1));
    const ModelMaterial lamp = materialOf("newmtl paint\nKe 8 4 0");
    EXPECT_EQ(std::tuple(lamp.pbr.emission, lamp.pbr.emissionIntensity), std::tuple(Color(1, 0.5, 0, 1), 8));
    const ModelMaterial screen = materialOf("newmtl paint\nKe 0 0 0\nmap_Ke -s 2 3 t.png");
    EXPECT_EQ(screen.pbr.emission, Color(1));
    EXPECT_EQ(screen.pbr.emissionMap.texture->image.rgba[2], 3);
    EXPECT_EQ(screen.pbr.emissionMap.sampleFromUv * glm::vec3(1), glm::vec2(2, 3));
    EXPECT_EQ(materialOf("newmtl paint\nKe 1 1 1\nmap_Ke gone.png").pbr.emission, Color(0, 0, 0, 1));
}

TEST_F(Obj, SurveyCoordinatesKeepTheirDigits) {
    const auto model =
        load("m.obj",
             "v 0 0 0\nv 512000.01 300 5400000.02\nv 512001,01 300 5400000.03\nv 512000.01 301 5400000.02\nf 2 3 4");
    const Mesh& mesh = *model->parts.at(0).mesh;
    EXPECT_EQ(model->origin.y, 0);
    EXPECT_LT(glm::distance(glm::dvec3(model->origin) + glm::dvec3(mesh.positions[0]), {-512000.01, 300, 5400000.02}),
              1e-6);
    EXPECT_THAT(mesh.bounds.size(), isAt(1, 1, 0.01));
    EXPECT_THAT(mesh.normals, Each(isAt(0.01, 0, 1)));
    EXPECT_EQ(load("m.obj", "v 100 50 0\nv 101 50 0\nv 100 51 0\nf 1 2 3")->origin, glm::vec3(0));
}

TEST_F(Obj, MapOptionsTakeTwoNumbers) {
    folder.write("t.png", pixelPng(1, 2, 3));
    const TextureState map = materialOf("newmtl paint\nmap_Kd -s 2 3 -o 0.5 0.25 -clamp on t.png").colorMap;
    EXPECT_NE(map.texture, nullptr);
    EXPECT_EQ(map.sampleFromUv * glm::vec3(1, 1, 1), glm::vec2(2.5, 3.25));
    EXPECT_EQ(map.wrapV, Wrap::Clamp);
}

TEST_F(Obj, AnOpacityMapBecomesAlpha) {
    folder.write("t.png", pixelPng(1, 2, 3));
    folder.write("sharp.png", pngFile({2, 1}, Grey, bytesOf({0, 255})));
    folder.write("soft.png", pixelPng(99, 99, 99));
    const ModelMaterial leaf = materialOf("newmtl paint\nmap_Kd t.png\nmap_d sharp.png");
    EXPECT_THAT(leaf.colorMap.texture->image.rgba, ElementsAre(1, 2, 3, 0, 1, 2, 3, 255));
    EXPECT_EQ(leaf.blend, Blend::Cutout);
    EXPECT_EQ(materialOf("newmtl paint\nmap_d soft.png").blend, Blend::Alpha);
    EXPECT_EQ(materialOf("newmtl paint\nmap_Kd t.png\nmap_d t.png").blend, Blend::Opaque);
}

TEST_F(Obj, LibrariesAndMaterialsMayHaveAnyName) {
    folder.write("lib/my a.mtl", "newmtl Mat\nKd 0.1\nnewmtl Mat 2\nKd 0.2\n");
    folder.write("b.mtl", "newmtl Mat #3\nKd 0.3\nnewmtl Mat #4\nKd 0.4\n");
    const auto model = load("m.obj", square +
                                         "usemtl Mat 2\nf 1 2 3\nusemtl Mat #4\nf 1 2 3\nusemtl Mat # first\nf 1 2 3\n"
                                         "usemtl Mat 2\nf 1 3 4\nmtllib Lib\\My A.MTL b.mtl\n");
    std::vector<float> reds;
    for (const ModelPart& part : model->parts) reds.push_back(model->materials[part.material].color.r);
    EXPECT_THAT(reds, ElementsAre(0.2f, 0.4f, 0.1f));
    EXPECT_EQ(model->parts[0].mesh->triangleCount(), 2);
    EXPECT_EQ(messages(), "");
    materialOf("newmtl pain\n");
    EXPECT_THAT(
        messages(),
        HasSubstr("m.obj:2: warning: no library has the material \"paint\", so it is white; closest is \"pain\""));
}

class Cache : public Obj {};

TEST_F(Cache, AMissingFileWarnsOrFailsAtEveryLoad) {
    const std::string text = "mtllib gone.mtl\n" + square + "f 1 2 3\n";
    const auto first = load("m.obj", text);
    EXPECT_THAT(messages(), HasSubstr("m.obj:1: warning: cannot find the material library \"gone.mtl\""));
    EXPECT_EQ(load("m.obj", text, MissingFiles::Fail), first);
    EXPECT_THAT(messages(), HasSubstr("m.obj:1: error: cannot find"));
    EXPECT_EQ(inputs.all().at(folder / "gone.mtl"), Hash());
}

TEST_F(Cache, NoticesEveryChangeAroundAModel) {
    const std::string library = "newmtl paint\nmap_Kd wood.png";
    EXPECT_EQ(materialOf(library).colorMap.texture, nullptr);
    EXPECT_THAT(messages(), HasSubstr("m.mtl:2: warning: cannot find the texture \"wood.png\""));
    for (const auto& [name, red] : {std::pair("WOOD.png", 1), {"WOOD.png", 2}, {"wood.png", 3}}) {
        const std::string png = pixelPng(red, 0, 0);
        folder.write(name, png);
        for (int repeat = 0; repeat < 2; ++repeat) {
            EXPECT_EQ(materialOf(library).colorMap.texture->image.rgba[0], red);
            EXPECT_EQ(inputs.all().at(folder / name), hashOf(png));
            EXPECT_TRUE(inputs.all().contains(folder / "m.mtl"));
        }
    }
    folder.write("wood.png", "DDS |");
    EXPECT_EQ(materialOf(library).colorMap.texture, nullptr);
    EXPECT_THAT(messages(), HasSubstr("DDS"));
}

TEST_F(Cache, SharesEqualContent) {
    const auto texture = cache.texture(folder.write("a.png", pixelPng(1, 2, 3)), inputs);
    EXPECT_EQ(cache.texture(folder.write("b.png", pixelPng(1, 2, 3)), inputs), texture);
    inputs = {};
    EXPECT_NE(cache.texture(folder.write("a.png", pixelPng(1, 2, 4)), inputs), texture);
    const auto cube = cache.shape({});
    EXPECT_EQ(cache.shape({}), cube);
    EXPECT_NE(cache.shape({.size = {1, 1, 2}}), cube);
}

TEST_F(Cache, DropsOnlyWhatNobodyHolds) {
    AssetCache small(1 << 20);
    const auto held = small.shape({});
    const std::weak_ptr<const Mesh> released = small.shape({.size = {2, 2, 2}});
    for (int i = 3; i < 50; ++i) small.shape({.size = glm::vec3(i)});
    EXPECT_TRUE(released.expired());
    EXPECT_EQ(small.shape({}), held);
}

}  // namespace
}  // namespace wavereel::test
