#include "importing/unity_project.hpp"

#include <fmt/format.h>

#include "scene/load.hpp"

namespace wavereel::test {
namespace {

constexpr std::string_view yamlHead = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

constexpr std::string_view tintedShader = R"(Shader "Tinted" {
    Properties {
        _Color ("", Color) = (1, 1, 1, 1)
        _Amount ("", Float) = 0.5
        _Wind ("", Vector) = (0, 0, 0, 0)
        _MainTex ("", 2D) = "white" {}
        _Unread ("", 2D) = "white" {}
        [Toggle(_DARK)] _Dark ("", Float) = 0
    }
    SubShader { Pass { CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #pragma shader_feature _DARK
        #pragma shader_feature _FANCY
        #include "UnityCG.cginc"
        sampler2D _MainTex; float4 _Color;
        float4 frag(v2f_img i) : SV_Target { return _Color * tex2D(_MainTex, i.uv); }
    ENDCG } }
})";

}  // namespace

std::string document(int64_t id, const std::string& type, const std::string& fields) {
    return fmt::format("--- !u!1 &{}\n{}: {{{}}}\n", id, type, fields);
}

std::string gameObject(int64_t id, const std::string& name, const std::vector<Component>& components,
                       const std::string& transform, const std::string& fields) {
    const std::string owner = fmt::format("m_GameObject: {{fileID: {}}}, ", id);
    std::string text = document(id, "GameObject", fmt::format("m_Name: {}, {}", name, fields));
    text += document(++id, "Transform", owner + transform);
    for (const Component& component : components) text += document(++id, component.type, owner + component.fields);
    return text;
}

std::string assetRef(const std::string& path, int64_t id) {
    return fmt::format("{{fileID: {}, guid: {}}}", id, hashOf(path).hex());
}

std::vector<Component> cube(const std::string& materials, const std::string& fields) {
    return {{"MeshFilter", "m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000}"},
            {"MeshRenderer", fmt::format("m_Materials: [{}], {}", materials, fields)}};
}

Component script(const std::string& path, const std::string& fields) {
    return {"MonoBehaviour", fmt::format("m_Script: {}, {}", assetRef(path, 11500000), fields)};
}

std::string change(int64_t target, const std::string& path, const std::string& value) {
    return fmt::format("{{target: {{fileID: {}}}, propertyPath: '{}', {}: {}}}, ", target, path,
                       value.starts_with('{') ? "objectReference" : "value", value);
}

std::string instance(int64_t id, const std::string& prefab, const std::string& changes, const std::string& fields) {
    return document(id, "PrefabInstance",
                    fmt::format("m_SourcePrefab: {}, m_Modification: {{m_Modifications: [{}], {}}}",
                                assetRef(prefab, 100100000), changes, fields));
}

UnityProjectTest::UnityProjectTest() {
    setting("ProjectSettings", "m_ActiveColorSpace: 0");
    asset("Tinted.shader", std::string(tintedShader));
    material("Red.mat", "m_Colors: [{_Color: {r: 1, g: 0, b: 0, a: 1}}]");
}

void UnityProjectTest::asset(const std::string& path, const std::string& content, const std::string& importer) const {
    folder.write("Assets/" + path, content);
    folder.write("Assets/" + path + ".meta",
                 fmt::format("fileFormatVersion: 2\nguid: {}\n{}\n", hashOf(path).hex(), importer));
}

void UnityProjectTest::serialized(const std::string& path, const std::string& documents) const {
    asset(path, std::string(yamlHead) + documents);
}

void UnityProjectTest::material(const std::string& path, const std::string& properties, const std::string& fields,
                                const std::string& shader) const {
    serialized(path, document(2100000, "Material",
                              fmt::format("m_Shader: {}, m_SavedProperties: {{{}}}, {}", shader, properties, fields)));
}

void UnityProjectTest::image(const std::string& path, int width, int height, const std::string& settings) const {
    asset(path, fmt::format("P5 {} {} 255\n{}", width, height, std::string(static_cast<size_t>(width) * height, 'x')),
          fmt::format("TextureImporter: {{{}}}", settings));
}

void UnityProjectTest::setting(const std::string& name, const std::string& fields) const {
    folder.write("ProjectSettings/" + name + ".asset", std::string(yamlHead) + document(1, name, fields));
}

void UnityProjectTest::useUrp(const std::string& fields, const std::string& renderer) const {
    setting("ProjectSettings", "m_ActiveColorSpace: 1");
    setting("GraphicsSettings", "m_CustomRenderPipeline: " + assetRef("Urp.asset", 1));
    serialized("Urp.asset",
               document(1, "MonoBehaviour",
                        fmt::format("m_RendererDataList: [{}], {}", assetRef("Renderer.asset", 1), fields)));
    if (!renderer.empty()) serialized("Renderer.asset", renderer);
}

void UnityProjectTest::import(const std::string& documents) {
    serialized("Main.unity", documents);
    diagnostics_ = {};
    InputFiles inputs;
    const std::string text =
        importSceneText(folder / "Assets/Main.unity", folder.path(), {assets_, inputs, diagnostics_, missing});
    imported_ = parseJson(text, {"main.json"}, diagnostics_);
    Diagnostics ofReading;
    scene = loadSceneText(text, {"main.json", folder.path()}, {assets_, inputs, ofReading, missing});
    for (const Diagnostic& each : ofReading.all()) ADD_FAILURE() << toString(each);
}

std::string UnityProjectTest::at(const std::string& path) const {
    const Json* value = findAtPath(imported_, path);
    return value != nullptr ? toText(*value) : "";
}

double UnityProjectTest::numberAt(const std::string& path) const {
    return std::stod(at(path));
}

std::shared_ptr<const Scene> UnityProjectTest::load(const std::string& path, const std::vector<std::string>& sets) {
    diagnostics_ = {};
    InputFiles inputs;
    LoadOptions options;
    for (const std::string& assignment : sets) options.overrides.push_back(parseOverride(assignment));
    return scene = loadScene(folder / path, {assets_, inputs, diagnostics_, missing}, options);
}

std::string UnityProjectTest::messages() const {
    std::string lines;
    for (const Diagnostic& each : diagnostics_.all()) lines += toString(each) + '\n';
    return lines;
}

std::string UnityProjectTest::refusalOf(const std::string& documents) {
    try {
        import(documents);
    } catch (const InputError& failure) {
        return failure.what();
    }
    ADD_FAILURE() << "it was imported";
    return {};
}

}  // namespace wavereel::test
