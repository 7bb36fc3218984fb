#include <bit>

#include <fmt/format.h>

#include "assets/samples.hpp"

namespace wavereel::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string floatBytes(std::initializer_list<float> values, std::string (*write)(uint32_t, int) = littleEndian) {
    std::string bytes;
    for (const float value : values) bytes += write(std::bit_cast<uint32_t>(value), 4);
    return bytes;
}

std::string replacedAll(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

class OneMeshTest : public ModelTest {
protected:
    Mesh meshOf(const std::string& name, std::string_view bytes) {
        Mesh mesh = *load(name, bytes)->parts.at(0).mesh;
        expectWellFormed(mesh);
        EXPECT_EQ(cache.countTriangles(folder / name, inputs), mesh.triangleCount());
        return mesh;
    }

    /// Every sample is this one, which faces +z.
    void expectTriangle(const std::string& name, std::string_view bytes) {
        const Mesh mesh = meshOf(name, bytes);
        EXPECT_THAT(mesh.positions, UnorderedElementsAre(isAt(0, 0, 0), isAt(-1.5, 0, 0), isAt(0, 1, 0))) << bytes;
        EXPECT_THAT(mesh.normals, Each(isAt(0, 0, 1)));
    }

    static void expectCutsRefused(const std::string& name, const std::string& whole, size_t spareBytes) {
        for (size_t size = 0; size + spareBytes < whole.size(); ++size) {
            EXPECT_FALSE(modelIn(name, whole.substr(0, size)).has_value())
                << size << " of " << whole.size() << " bytes";
        }
    }
};

class Stl : public OneMeshTest {
protected:
    static std::string binary(std::string title, uint32_t count = 1, int attribute = 0) {
        title.resize(80, ' ');
        return title + littleEndian(count) + floatBytes({0, 0, 0, 0, 0, 0, 1.5, 0, 0, 0, 1, 0}) +
               littleEndian(attribute, 2);
    }

    const std::string text =
        "solid a\n facet normal 0 0 -1\n  outer loop\n   vertex 0 0 0\n   vertex 1.5 0 0\n   vertex 0 1e0 0\n  "
        "endloop\n endfacet\nendsolid\n";
};

TEST_F(Stl, ReadsTextAsItIsSaved) {
    expectTriangle("m.stl", text);
    expectTriangle("M.STL", "\xEF\xBB\xBF" + replacedAll(text, "\n", "\r\n"));
    expectTriangle("m.stl", replacedAll(replacedAll(text, "vertex ", "VERTEX\t"), "solid a", "SOLID Zahnrad \xC3\xBC"));
    expectTriangle("m.stl", replacedAll(replacedAll(text, "1.5", "1,5"), "0 0 -1", "-nan(ind) 1.#QNAN 0"));
    EXPECT_EQ(meshOf("m.stl", text + "solid empty\nendsolid\n" + text).triangleCount(), 2);
    EXPECT_TRUE(load("m.stl", text)->materials.at(0).doubleSided);
}

TEST_F(Stl, ReadsBinaryWhateverItsTitleSays) {
    expectTriangle("m.stl", binary("solid, as SolidWorks writes it"));
    expectTriangle("m.stl", binary("\xEF\xBB\xBF") + "\r\n");
    expectTriangle("m.stl", binary("streamed", 0));
    EXPECT_THAT(meshOf("m.stl", binary("")).colors, IsEmpty());
    EXPECT_THAT(meshOf("m.stl", binary("", 1, 0x8000 | 31 << 10)).colors,
                ElementsAre(Color(1, 0, 0, 1), testing::_, testing::_));
}

TEST_F(Stl, RefusesWhatIsCutShortOrWrong) {
    expectCutsRefused("m.stl", text, 1);
    expectCutsRefused("m.stl", binary("solid"), 0);
    EXPECT_THAT(refusalOf("m.stl", text.substr(0, 70)), HasSubstr("m.stl: error: the STL file is cut short"));
    EXPECT_THAT(refusalOf("m.stl", binary("", 4'000'000'000)), HasSubstr("it has 1 of its 4000000000 triangles"));
    EXPECT_THAT(refusalOf("m.stl", replacedAll(text, "1.5", "x")),
                HasSubstr("m.stl:5: error: a vertex needs three numbers"));
    EXPECT_THAT(refusalOf("m.stl", replacedAll(text, "vertex 1.5 0 0", "")), HasSubstr("a facet has 2 vertices"));
    EXPECT_THAT(refusalOf("m.stl", "solid\nendsolid\n"), HasSubstr("the file has no faces"));
    EXPECT_THAT(refusalOf("m.stl", "v 0 0 0\n"), HasSubstr("this is not an STL file"));
}

TEST_F(Stl, KeepsTheShapeOfWhatLiesFarOut) {
    const auto far =
        load("m.stl", replacedAll(replacedAll(text, "1e0 0\n", "1 5400000.2\n"), " 0 0\n", " 0 5400000.1\n"));
    EXPECT_THAT(far->bounds.size(), isAt(1.5, 1, 0.1));
    EXPECT_NEAR(double{far->origin.z} + far->bounds.low.z, 5400000.1, 1e-4);
}

TEST_F(Stl, ReadsOrRefusesAnyDamagedFile) {
    EXPECT_TRUE(survivesDamage("m.stl", text));
    EXPECT_TRUE(survivesDamage("m.stl", binary("COLOR=")));
}

class Ply : public OneMeshTest {
protected:
    static std::string header(std::string_view format, std::string_view type = "float") {
        return fmt::format(
            "ply\nformat {0} 1.0\ncomment by hand\nelement vertex 3\nproperty {1} x\nproperty {1} y\nproperty {1} z\n"
            "property uchar red\nproperty uchar green\nproperty uchar blue\n"
            "element face 1\nproperty list uchar int vertex_indices\nend_header\n",
            format, type);
    }

    static std::string binaryBody(std::string (*write)(uint32_t, int), float firstX = 0) {
        return floatBytes({firstX, 0, 0}, write) + bytesOf({255, 0, 0}) + floatBytes({1.5, 0, 0}, write) +
               bytesOf({0, 255, 0}) + floatBytes({0, 1, 0}, write) + bytesOf({0, 0, 51, 3}) + write(0, 4) +
               write(1, 4) + write(2, 4);
    }

    const std::string text = header("ascii") + "0 0 0 255 0 0\n1.5 0 0 0 255 0\n0 1 0 0 0 51\n3 0 1 2\n";
    const std::string binary = header("binary_little_endian") + binaryBody(littleEndian);
};

TEST_F(Ply, ReadsEveryEncodingWithItsColours) {
    const std::string reals = replacedAll(text, "uchar red\nproperty uchar green\nproperty uchar",
                                          "float red\nproperty float green\nproperty float");
    for (const std::string& file : {text, binary, header("binary_big_endian") + binaryBody(bigEndian), reals,
                                    replacedAll(text, "uchar red", "uint8 diffuse_red")}) {
        expectTriangle("m.ply", file);
        std::vector<glm::vec3> colors;
        for (const Color& color : meshOf("m.ply", file).colors) colors.emplace_back(color);
        EXPECT_THAT(colors, UnorderedElementsAre(isAt(1, 0, 0), isAt(0, 1, 0), isAt(0, 0, 0.2)));
    }
}

TEST_F(Ply, ReadsFilesAsTheyAreSaved) {
    expectTriangle("m.ply", "\xEF\xBB\xBF" + replacedAll(text, "\n", " \r\n\r\n"));
    expectTriangle("m.ply", replacedAll(text, "\n", "\r"));
    expectTriangle("m.ply", replacedAll(replacedAll(text, "1.5", "1,5"), "3 0 1 2\n", "3 0.0 1.0 2.0"));
    expectTriangle("m.ply", replacedAll(header("binary_little_endian"), "\n", "\r\n") + binaryBody(littleEndian));
    // Its data starts with a line feed.
    expectTriangle("m.ply", header("binary_little_endian") + binaryBody(littleEndian, std::bit_cast<float>(10)));
    // An element that no reader knows comes first.
    expectTriangle(
        "m.ply", replacedAll(header("binary_little_endian"), "comment by hand", "element camera 2\nproperty short k") +
                     "1234" + binaryBody(littleEndian));
}

TEST_F(Ply, KeepsItsNormalsAndMakesThoseThatAreMissing) {
    const std::string file = replacedAll(header("ascii"), "uchar red\nproperty uchar green\nproperty uchar blue",
                                         "float nx\nproperty float ny\nproperty float nz") +
                             "0 0 0 0 3 4\n1 0 0 nan -nan(ind) nan\n0 1 0 0 0 0\n3 0 1 2\n";
    EXPECT_THAT(meshOf("m.ply", file).normals, UnorderedElementsAre(isAt(0, 0.6, 0.8), isAt(0, 0, 1), isAt(0, 0, 1)));
}

TEST_F(Ply, KeepsATexturesSeams) {
    folder.write("my scan.png", pixelPng(7, 8, 9));
    const std::string file =
        "ply\nformat ascii 1.0\ncomment TextureFile my scan.png\nelement vertex 4\nproperty float x\nproperty float "
        "y\nproperty float z\n"
        "element face 2\nproperty list uchar int vertex_index\nproperty list uchar float texcoord\nend_header\n"
        "0 0 0\n1 0 0\n1 1 0\n0 1 0\n3 0 1 2 6 0 0 0 0 0 0\n3 0 2 3 6 1 1 1 1 1 1\n";
    const Mesh mesh = meshOf("m.ply", file);
    for (size_t i = 0; i < 6; ++i) EXPECT_EQ(mesh.uvs.at(mesh.indices.at(i)), glm::vec2(i < 3 ? 0 : 1));
    EXPECT_NE(load("m.ply", file)->materials.at(0).colorMap.texture, nullptr) << messages();
}

TEST_F(Ply, KeepsTheShapeOfWhatLiesFarOut) {
    std::string doubles = header("binary_little_endian", "double");
    for (const glm::dvec3& position : {glm::dvec3(0, 0, 5400000.1), {1, 0, 5400000.1}, {0, 1, 5400000.2}}) {
        doubles.append(reinterpret_cast<const char*>(&position), sizeof(position)).append("rgb");
    }
    for (const std::string& file :
         {doubles + binary.substr(binary.size() - 13),
          header("ascii") + "0 0 5400000.1 0 0 0\n1 0 5400000.1 0 0 0\n0 1 5400000.2 0 0 0\n3 0 1 2\n"}) {
        const auto far = load("m.ply", file);
        EXPECT_THAT(far->bounds.size(), isAt(1, 1, 0.1));
        EXPECT_NEAR(double{far->origin.z} + far->bounds.low.z, 5400000.1, 1e-4);
    }
}

TEST_F(Ply, IsMirroredAlikeNearAndFar) {
    for (const int x : {5, 512000}) {
        const auto model =
            load("m.ply", header("ascii") + fmt::format("{0} 0 0 0 0 0\n{0}.5 0 0 0 0 0\n{0} 1 0 0 0 0\n3 0 1 2\n", x));
        EXPECT_EQ(model->origin.x + model->bounds.high.x, -x);
    }
}

TEST_F(Ply, TellsPointCloudsApart) {
    EXPECT_THAT(refusalOf("m.ply", replacedAll(text, "face 1", "face 0")),
                HasSubstr("a cloud of 3 points, with no faces"));
    EXPECT_THAT(refusalOf("m.ply", "ply\nformat ascii 1.0\nelement vertex 7\nproperty float f_dc_0\nend_header\n"),
                HasSubstr("a cloud of 7 Gaussian splats"));
}

TEST_F(Ply, RefusesWhatIsCutShortOrWrong) {
    expectCutsRefused("m.ply", text, 1);
    expectCutsRefused("m.ply", binary, 0);
    const auto refusalWith = [&](std::string_view from, std::string_view to) {
        return refusalOf("m.ply", replacedAll(text, from, to));
    };
    EXPECT_THAT(refusalOf("m.ply", replacedAll(binary, "vertex 3", "vertex 100000000")),
                HasSubstr(R"(m.ply: error: the PLY file is cut short: it has 3 of its 100000000 "vertex" records)"));
    EXPECT_THAT(refusalWith("face 1", "face 4000000000"), HasSubstr("the limit is 50000000"));
    EXPECT_THAT(refusalWith("3 0 1 2", "4000000000 0 1 2"), HasSubstr("cut short"));
    EXPECT_THAT(refusalWith("3 0 1 2", "3 0 1 3"), HasSubstr("a face uses vertex 3, and the file has 3"));
    EXPECT_THAT(refusalWith("1.5", "x"), HasSubstr(R"(m.ply:15: error: "x" is not a number of type float)"));
    EXPECT_THAT(refusalWith("1.5", ""), HasSubstr("m.ply:15: error: the line has fewer numbers"));
    EXPECT_THAT(refusalWith("1.5", "nan"), HasSubstr("a position is not a finite number"));
    EXPECT_THAT(refusalWith("float y", "half y"), HasSubstr(R"(m.ply:6: error: "half" is not a type)"));
}

TEST_F(Ply, ReadsOrRefusesAnyDamagedFile) {
    EXPECT_TRUE(survivesDamage("m.ply", text));
    EXPECT_TRUE(survivesDamage("m.ply", binary));
}

}  // namespace
}  // namespace wavereel::test
