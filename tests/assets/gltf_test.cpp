#include <array>
#include <map>
#include <random>

#include <fmt/format.h>

#include "assets/mesh/tangents.hpp"
#include "assets/samples.hpp"

namespace wavereel::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr float halfRoot = 0.70710678f;

/// Builds a file around one triangle, whose positions are accessor 0. Accessors are numbered as they are added.
class Gltf : public ModelTest {
protected:
    Gltf() { add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    template <class Number>
    void add(const std::string& type, const std::vector<Number>& numbers, std::string_view more = "") {
        const std::map<std::string, size_t> widths{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
        const int component = sizeof(Number) == 4 ? 5126 : (sizeof(Number) == 2 ? 5123 : 5121);
        accessors +=
            fmt::format(R"({}{{"bufferView":{},"componentType":{},"type":"{}","count":{}{}}})",
                        viewCount > 0 ? "," : "", viewCount, component, type, numbers.size() / widths.at(type), more);
        addView({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
    }

    void addView(std::string_view bytes, std::string_view more = "") {
        views += fmt::format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", viewCount++ > 0 ? "," : "",
                             buffer.size(), bytes.size(), more);
        buffer.append(bytes).resize((buffer.size() + 3) / 4 * 4);
    }

    std::string json(const std::string& uri) const {
        return fmt::format(
            R"({{"asset":{{"version":"2.0"}},"buffers":[{{{}"byteLength":{}}}],"bufferViews":[{}],"accessors":[{}],)"
            R"("meshes":[{{"primitives":[{{"attributes":{{{}}}{}}}]}}],"nodes":[{}]{}}})",
            uri.empty() ? "" : R"("uri":")" + uri + "\",", buffer.size(), views, accessors, attributes, primitive,
            nodes, rest);
    }

    std::string glb() const {
        std::string text = json("");
        text.resize((text.size() + 3) / 4 * 4, ' ');
        return "glTF" + littleEndian(2) + littleEndian(28 + text.size() + buffer.size()) + littleEndian(text.size()) +
               "JSON" + text + littleEndian(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }

    std::shared_ptr<const Model> model() { return load("m.glb", glb()); }
    Mesh mesh() { return *model()->parts.at(0).mesh; }
    Mesh posed(double seconds) { return *pose(*model(), std::vector{ClipTime{0, seconds}}).at(0); }
    std::string refusal() { return refusalOf("m.glb", glb()); }

    void animate(int node, std::string_view path, int input, int output, std::string_view interpolation = "LINEAR") {
        rest = fmt::format(R"(,"animations":[{{"channels":[{{"sampler":0,"target":{{"node":{},"path":"{}"}}}}],)"
                           R"("samplers":[{{"input":{},"output":{},"interpolation":"{}"}}]}}])",
                           node, path, input, output, interpolation);
    }

    std::string buffer, views, accessors, primitive, rest;
    std::string attributes = R"("POSITION":0)";
    std::string nodes = R"({"mesh":0})";
    int viewCount = 0;
};

TEST_F(Gltf, ReadsBuffersFromAnywhere) {
    folder.write("a+b.bin", buffer);
    folder.write("c d.bin", buffer);
    for (const auto& loaded :
         {model(), load("a.gltf", json("a+b.bin")), load("b.gltf", "\xEF\xBB\xBF" + json("c%20d.bin")),
          load("c.GLTF", json("data:application/octet-stream;base64," + base64(buffer)))}) {
        expectWellFormed(*loaded->parts.at(0).mesh);
        EXPECT_THAT(loaded->parts[0].mesh->positions, ElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(0, 1, 0)));
        EXPECT_THAT(loaded->parts[0].mesh->normals, Each(isAt(0, 0, 1)));
    }
    EXPECT_THAT(refusalOf("d.gltf", json("gone.bin")), HasSubstr("d.gltf: error: cannot find the buffer \"gone.bin\""));
}

TEST_F(Gltf, ABufferMayBeLongerThanItSaysButNotShorter) {
    const std::string padded = buffer + std::string(5, '\0');
    folder.write("long.bin", padded);
    folder.write("short.bin", buffer.substr(1));
    for (const std::string& uri : {std::string("long.bin"), "data:application/x-any;base64," + base64(padded)}) {
        EXPECT_EQ(load("m.gltf", json(uri))->parts.at(0).mesh->positions, mesh().positions);
    }
    EXPECT_THAT(refusalOf("m.gltf", json("short.bin")), HasSubstr("\"short.bin\" is cut short: it has 35 of 36 bytes"));
}

TEST_F(Gltf, IntegersMayBeWrittenAsFractions) {
    add<uint8_t>("SCALAR", {1, 2, 0});
    accessors += R"(,{"bufferView":1.0,"componentType":5.121e3,"type":"SCALAR","count":30E-1})";
    attributes = R"("POSITION":0.0)";
    primitive = R"(,"indices":2.0,"material":0e0,"mode":4.0)";
    nodes = R"({"mesh":0.0,"scale":[2.0,2.5,1]})";
    rest = R"(,"materials":[{"name":"1.0"}])";
    EXPECT_THAT(mesh().positions, ElementsAre(isAt(-2, 0, 0), isAt(0, 2.5, 0), isAt(0, 0, 0)));
    EXPECT_EQ(model()->materials.at(0).name, "1.0");
}

TEST_F(Gltf, IndicesMayBeSparse) {
    add<uint8_t>("SCALAR", {0, 1});
    add<uint16_t>("SCALAR", {1, 2});
    accessors += R"(,{"componentType":5123,"type":"SCALAR","count":3,
        "sparse":{"count":2,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}}})";
    primitive = R"(,"indices":3)";
    EXPECT_THAT(mesh().positions, ElementsAre(isAt(-1, 0, 0), isAt(0, 1, 0), isAt(0, 0, 0)));
}

TEST_F(Gltf, KeepsTheThirdAndFourthUvSets) {
    add<float>("VEC2", {0.25, 0, 0.25, 0, 0.25, 0});
    add<float>("VEC2", {0.5, 1, 0.5, 1, 0.5, 1});
    attributes += R"(,"TEXCOORD_2":1,"TEXCOORD_3":2)";
    EXPECT_EQ(mesh().uvs3, std::vector(3, glm::vec2(0.25, 1)));
    EXPECT_EQ(mesh().uvs4, std::vector(3, glm::vec2(0.5, 0)));
}

TEST_F(Gltf, TangentsFollowTheNormalMapsUvSet) {
    add<float>("VEC2", {0, 1, 1, 1, 0, 0});
    add<float>("VEC2", {0, 0, 0, 1, 1, 0});
    folder.write("n.png", pixelPng(128, 128, 255));
    attributes += R"(,"TEXCOORD_0":1,"TEXCOORD_1":2,"TEXCOORD_2":2)";
    primitive = R"(,"material":0)";
    for (const int set : {0, 1, 2}) {
        rest = fmt::format(R"(,"images":[{{"uri":"n.png"}}],"textures":[{{"source":0}}],
            "materials":[{{"normalTexture":{{"index":0,"texCoord":{}}}}}])",
                           set);
        EXPECT_THAT(glm::vec3(tangentsOf(mesh(), model()->materials.at(0).pbr.normalMap.uvSet).at(0)),
                    set == 0 ? isAt(-1, 0, 0) : isAt(0, 1, 0));
    }
}

TEST_F(Gltf, NodesFarOutKeepTheirDigits) {
    nodes = R"({"children":[1,2],"translation":[512000.3,0,0]},{"mesh":0,"translation":[0,0,5400000.1]},
        {"mesh":0,"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5400000.2,1]})";
    EXPECT_THAT(model()->bounds.size(), isAt(1, 1, 0.1));
    EXPECT_LT(glm::distance(glm::dvec3(model()->origin) + glm::dvec3(mesh().positions[0]), {-512000.3, 0, 5400000.1}),
              1e-6);
}

TEST_F(Gltf, SpecularGlossinessBecomesMetallicRoughness) {
    folder.write("diffuse.png", pngFile({2, 1}, Rgb, bytesOf({200, 120, 40, 0, 0, 0})));
    folder.write("specular.png", pngFile({2, 1}, Rgba, bytesOf({56, 56, 56, 55, 255, 226, 155, 255})));  // 56 is 0.04.
    primitive = R"(,"material":0)";
    const auto materialOf = [&](const std::string& members) {
        rest = R"(,"images":[{"uri":"diffuse.png"},{"uri":"specular.png"}],"textures":[{"source":0},{"source":1}],
            "materials":[{"extensions":{"KHR_materials_pbrSpecularGlossiness":{)" +
               members + "}}}]";
        return model()->materials.at(0);
    };
    const ModelMaterial gold =
        materialOf(R"("diffuseFactor":[0,0,0,1],"specularFactor":[1,0.214041,0],"glossinessFactor":0.75)");
    EXPECT_THAT(gold.color, IsAbout(Color(1, 0.5, 0, 1)));
    EXPECT_THAT(glm::vec2(gold.pbr.metallic, gold.pbr.roughness), IsAbout(glm::vec2(1, 0.25)));

    const ModelMaterial paint = materialOf(
        R"("diffuseFactor":[0.214041,1,0,0.5],"specularFactor":[0.04,0.04,0.04],"diffuseTexture":{"index":0})");
    EXPECT_THAT(paint.color, IsAbout(Color(0.5, 1, 0, 0.5)));
    EXPECT_NEAR(paint.pbr.metallic, 0, 1e-4);
    EXPECT_EQ(paint.pbr.metallicRoughness.texture, nullptr);

    const ModelMaterial both = materialOf(R"("diffuseTexture":{"index":0},"specularGlossinessTexture":{"index":1})");
    EXPECT_EQ(std::tuple(both.color, both.pbr.metallic, both.pbr.roughness), std::tuple(Color(1), 1, 1));
    EXPECT_THAT(both.colorMap.texture->image.rgba, ElementsAre(200, 120, 40, 255, 255, 226, 155, 255));
    EXPECT_THAT(both.pbr.metallicRoughness.texture->image.rgba, ElementsAre(255, 200, 0, 255, 255, 0, 255, 255));
}

TEST_F(Gltf, SumsAreCheckedBeforeAnythingIsRead) {
    accessors += R"(,{"componentType":5126,"type":"VEC3","count":90000000})";
    rest = R"(,"animations":[{"samplers":[{"input":0,"output":1}],"channels":[
        {"sampler":0,"target":{"node":0,"path":"scale"}},{"sampler":0,"target":{"node":0,"path":"translation"}}]}])";
    EXPECT_THAT(refusal(), HasSubstr("180000000 values in its clips, and the limit is"));
    attributes = R"("POSITION":1)";
    primitive = R"(,"targets":[{"POSITION":1},{"POSITION":1}])";
    EXPECT_THAT(refusal(), HasSubstr("180000000 vertices in its morph targets, and the limit is"));
}

TEST_F(Gltf, PlacesTheDefaultScenesNodes) {
    nodes =
        R"({"mesh":0,"scale":[2,2,2]},{"children":[0],"translation":[5,0,0],"rotation":[0,0,0.70710678,0.70710678]},{"mesh":0})";
    rest = R"(,"scene":1,"scenes":[{"nodes":[2]},{"nodes":[1]}])";
    EXPECT_THAT(mesh().positions, ElementsAre(isAt(-5, 0, 0), isAt(-5, 2, 0), isAt(-3, 0, 0)));
}

TEST_F(Gltf, AMirroredNodeKeepsItsFrontAndItsBitangent) {
    add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    add<float>("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
    attributes += R"(,"NORMAL":1,"TANGENT":2)";
    nodes = R"({"mesh":0},{"mesh":0,"matrix":[-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]})";
    const Mesh both = mesh();
    expectWellFormed(both);
    ASSERT_EQ(both.triangleCount(), 2);
    for (size_t i = 0; i < 6; ++i) {
        EXPECT_THAT(glm::cross(both.normals[i], glm::vec3(both.tangents[i])) * both.tangents[i].w, isAt(0, 1, 0));
    }
}

TEST_F(Gltf, StripsAndFansFaceOneWay) {
    add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    add<uint8_t>("SCALAR", {0, 1, 3, 2});
    attributes = R"("POSITION":1)";
    for (const char* mode : {R"(,"mode":5)", R"(,"mode":6,"indices":2)"}) {
        primitive = mode;
        EXPECT_DOUBLE_EQ(areaOf(mesh()), 1);
        EXPECT_THAT(mesh().normals, Each(isAt(0, 0, 1)));
    }
}

TEST_F(Gltf, ReadsSparseStridedAndNormalisedAccessors) {
    add<uint16_t>("SCALAR", {2});
    add<float>("VEC3", {7, 8, 9});
    addView(bytesOf({255, 0, 0, 9, 0, 255, 0, 9, 0, 0, 55, 9}), R"(,"byteStride":4)");
    accessors += R"(,{"bufferView":3,"componentType":5121,"normalized":true,"type":"VEC3","count":3})";
    const std::string sparse = R"("componentType":5126,"type":"VEC3","count":3,
        "sparse":{"count":1,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":2}}})";
    accessors += R"(,{"bufferView":0,)" + sparse + ",{" + sparse;
    attributes = R"("POSITION":4,"COLOR_0":3)";
    EXPECT_THAT(mesh().positions, ElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(-7, 8, 9)));
    EXPECT_NEAR(mesh().colors[2].b, 128 / 255.0, 0.002);  // 55 in linear light is 128 in sRGB.
    attributes = R"("POSITION":5)";
    EXPECT_THAT(mesh().positions, ElementsAre(isAt(0, 0, 0), isAt(0, 0, 0), isAt(-7, 8, 9)));
}

TEST_F(Gltf, ReadsGlass) {
    primitive = R"(,"material":0)";
    nodes = R"({"mesh":0,"scale":[3,3,3]})";
    const auto glassWith = [&](const std::string& more) {
        rest = R"(,"extensionsRequired":["KHR_materials_transmission","KHR_materials_ior","KHR_materials_volume"],
            "materials":[{"extensions":{"KHR_materials_transmission":{"transmissionFactor":0.75})" +
               more + "}}]";
        return load(fmt::format("{}.glb", more.size()), glb())->materials.at(0).pbr.transmission;
    };
    const TransmissionState thin = glassWith("");
    EXPECT_EQ(std::tuple(thin.share, thin.ior, thin.thickness, thin.attenuationColor),
              std::tuple(0.75f, 1.5f, 0, Color(1)));
    const TransmissionState solid = glassWith(R"(,"KHR_materials_ior":{"ior":1.25},"KHR_materials_volume":{
        "thicknessFactor":0.5,"attenuationDistance":2,"attenuationColor":[0.214041,1,0]})");
    EXPECT_EQ(std::tuple(solid.ior, solid.attenuationDistance), std::tuple(1.25f, 2));
    EXPECT_FLOAT_EQ(solid.thickness.value(), 1.5f);
    EXPECT_THAT(solid.attenuationColor, IsAbout(Color(0.5, 1, 0, 1)));
    EXPECT_EQ(messages(), "");
}

TEST_F(Gltf, ReadsMaterials) {
    add<float>("VEC2", {0.25, 0.125, 0, 0, 0, 0});
    addView(pixelPng(1, 0, 0));
    folder.write("a+b c.png", pixelPng(2, 0, 0));
    attributes += R"(,"TEXCOORD_3":1)";
    primitive = R"(,"material":0)";
    rest =
        R"(,"images":[{"bufferView":2,"mimeType":"image/png"},{"uri":"a+b%20c.png"},{"uri":"unused.png"},{"uri":"data:image/png;base64,)" +
        base64(pixelPng(3, 0, 0)) + R"("}],"samplers":[{"wrapS":33071,"wrapT":33648,"magFilter":9728}],
        "textures":[{"source":0,"sampler":0},{"source":1},{"extensions":{"EXT_texture_webp":{"source":3}}}],
        "materials":[{"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,"normalTexture":{"index":1,"scale":2},
          "emissiveTexture":{"index":2},"emissiveFactor":[1,0,0],"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":4}},
          "pbrMetallicRoughness":{"baseColorFactor":[0.214041,1,0,0.5],"roughnessFactor":0.75,"baseColorTexture":{"index":0,
            "extensions":{"KHR_texture_transform":{"offset":[0.5,0.25],"scale":[2,4],"rotation":1.5707963,"texCoord":3}}}}}])";
    const ModelMaterial material = model()->materials.at(0);
    EXPECT_EQ(messages(), "");
    EXPECT_EQ(material.shading, Shading::Pbr);
    EXPECT_THAT(material.color, IsAbout(Color(0.5, 1, 0, 0.5)));
    EXPECT_EQ(std::tuple(material.blend, material.cutoff, material.doubleSided),
              std::tuple(Blend::Cutout, 0.25f, true));
    EXPECT_EQ(std::tuple(material.pbr.metallic, material.pbr.roughness, material.pbr.normalScale,
                         material.pbr.emissionIntensity),
              std::tuple(1, 0.75f, 2, 4));
    EXPECT_EQ(material.pbr.normalMap.texture->image.rgba[0], 2);
    EXPECT_EQ(material.pbr.emissionMap.texture->image.rgba[0], 3);

    const TextureState& map = material.colorMap;
    EXPECT_EQ(map.texture->image.rgba[0], 1);
    EXPECT_EQ(std::tuple(map.wrapU, map.wrapV, map.filter, map.uvSet),
              std::tuple(Wrap::Clamp, Wrap::Mirror, Filter::Nearest, 1));
    // From the top left: (0.25, 0.125) is scaled to (0.5, 0.5), turned to (0.5, -0.5) and moved to (1, -0.25).
    EXPECT_THAT(map.sampleFromUv * glm::vec3(mesh().uvs2.at(0), 1), IsAbout(glm::vec2(1, 1.25)));
}

TEST_F(Gltf, InterpolatesInAllThreeWaysAndHoldsTheEnds) {
    add<float>("SCALAR", {1, 3});
    add<float>("VEC3", {0, 0, 0, 0, 8, 0});
    add<float>("VEC3", {0, 9, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 8, 0, 0, 9, 0});
    animate(0, "translation", 1, 2);
    EXPECT_EQ(std::tuple(model()->clips.at(0).name, model()->clips[0].duration), std::tuple("0", 3));
    EXPECT_FLOAT_EQ(posed(0).positions[0].y, 0);
    EXPECT_FLOAT_EQ(posed(1.5).positions[0].y, 2);
    EXPECT_FLOAT_EQ(posed(9).positions[0].y, 8);
    EXPECT_FLOAT_EQ(clipBounds(*model(), std::array{0}).high.y, 9);
    animate(0, "translation", 1, 2, "STEP");
    EXPECT_FLOAT_EQ(posed(2.9).positions[0].y, 0);
    EXPECT_FLOAT_EQ(posed(3).positions[0].y, 8);
    animate(0, "translation", 1, 3, "CUBICSPLINE");
    EXPECT_FLOAT_EQ(posed(2).positions[0].y, 4 + 2 * 4 / 8.0f);  // Halfway, plus duration x out-tangent / 8.
}

TEST_F(Gltf, TurnsTheShortWayAtAnEvenPace) {
    add<float>("SCALAR", {0, 3});
    add<float>("VEC4", {0, 0, 0, 1, 0, 0, -halfRoot, -halfRoot});
    nodes = R"({"mesh":0},{"mesh":0})";
    animate(0, "rotation", 1, 2);
    EXPECT_THAT(posed(1).positions[1], isAt(-std::sqrt(0.75f), 0.5, 0));
    EXPECT_EQ(pose(*model(), std::vector{ClipTime{0, 1}}).at(1), model()->parts.at(1).mesh);
}

TEST_F(Gltf, SkinsIgnoreTheMeshsOwnNode) {
    add<uint8_t>("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
    add<float>("VEC4", {1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});
    add<float>("MAT4",
               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    add<float>("SCALAR", {0, 1});
    add<float>("VEC3", {0, 1, 0, 0, 1, 4});
    attributes += R"(,"JOINTS_0":1,"WEIGHTS_0":2)";
    nodes = R"({"mesh":0,"skin":0,"translation":[50,0,0]},{"children":[2]},{"translation":[0,1,0]})";
    animate(2, "translation", 4, 5);
    rest += R"(,"skins":[{"joints":[1,2],"inverseBindMatrices":3}])";
    EXPECT_THAT(mesh().positions, ElementsAre(isAt(0, 0, 0), isAt(-1, 0, 0), isAt(0, 1, 0)));
    EXPECT_THAT(posed(1).positions, ElementsAre(isAt(0, 0, 0), isAt(-1, 0, 2), isAt(0, 1, 4)));
    expectWellFormed(posed(1));
    rest = R"(,"skins":[{"joints":[1]}])";
    EXPECT_THAT(refusal(), HasSubstr("uses joint 1, but skin 0 has 1"));
}

TEST_F(Gltf, BlendsMorphTargets) {
    add<float>("VEC3", {0, 0, 2, 0, 0, 0, 0, 0, 0});
    add<float>("VEC3", {0, -4, 0, 0, 0, 0, 0, 0, 0});
    add<float>("SCALAR", {0, 1});
    add<float>("SCALAR", {0, 0, 1, 0.5});
    primitive = R"(,"targets":[{"POSITION":1},{"POSITION":2}])";
    nodes = R"({"mesh":0,"weights":[0.25,0]})";
    animate(0, "weights", 3, 4);
    EXPECT_THAT(mesh().positions[0], isAt(0, 0, 0.5));
    EXPECT_THAT(posed(0.5).positions[0], isAt(0, -1, 1));
}

TEST_F(Gltf, PlacesInstancedCopies) {
    nodes = R"({"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}})";
    EXPECT_EQ(mesh().triangleCount(), 3);
    EXPECT_THAT(model()->bounds.size(), isAt(4, 4, 0));
}

TEST_F(Gltf, RefusesWhatItLacksByName) {
    rest = R"(,"extensionsRequired":["KHR_texture_transform","KHR_draco_mesh_compression"])";
    EXPECT_THAT(refusal(), HasSubstr("m.glb: error: the required extension \"KHR_draco_mesh_compression\""));
    EXPECT_THAT(refusalOf("m.gltf", R"({"asset":{"version":"1.0"}})"), HasSubstr("glTF 1.0 is not supported"));
    rest = R"(,"extras":)" + std::string(100000, '[') + std::string(100000, ']');
    EXPECT_THAT(refusal(), HasSubstr("nested deeper"));
}

TEST_F(Gltf, AnyCutOrChangedByteGivesAModelOrARefusal) {
    const std::string whole = glb();
    std::mt19937 random(1);
    for (size_t at = 4; at < whole.size(); ++at) {
        EXPECT_THAT(refusalOf("m.glb", whole.substr(0, at)), HasSubstr("cut short")) << at;
        std::string changed = whole;
        changed[at] = static_cast<char>(random());
        EXPECT_NO_THROW(refusalOf("m.glb", changed)) << at;
    }
}

TEST_F(Gltf, RefusesDamage) {
    EXPECT_THAT(refusalOf("m.glb", glb().substr(0, 100)), HasSubstr("cut short"));
    add<uint8_t>("SCALAR", {0, 1, 3});
    accessors +=
        R"(,{"bufferView":0,"componentType":5126,"type":"VEC3","count":6},{"componentType":5126,"type":"VEC3","count":90000000})";
    primitive = R"(,"indices":1)";
    EXPECT_THAT(refusal(), HasSubstr("the index 3, but there are 3 vertices"));
    primitive = "";
    attributes = R"("POSITION":2)";
    EXPECT_THAT(refusal(), HasSubstr("past the end of buffer view 0"));
    attributes = R"("POSITION":3)";
    nodes = R"({"mesh":0},{"mesh":0})";
    EXPECT_THAT(refusal(), HasSubstr("60000000 triangles, and the limit is"));
    nodes = R"({"mesh":0,"children":[1]},{"children":[0]})";
    EXPECT_THAT(refusal(), HasSubstr("its own ancestor"));
    nodes = R"({"mesh":7})";
    EXPECT_THAT(refusal(), HasSubstr("mesh 7 does not exist"));
    nodes = R"({"mesh":8,"weights":[1]})";
    EXPECT_THAT(refusal(), HasSubstr("mesh 8 does not exist"));
}

}  // namespace
}  // namespace wavereel::test
