#include "scene/importing/import.hpp"

#include <cmath>

#include "core/text.hpp"
#include "scene/importing/bodies.hpp"
#include "scene/importing/cameras.hpp"
#include "scene/importing/effects.hpp"
#include "scene/importing/environment.hpp"
#include "scene/importing/json_values.hpp"
#include "scene/importing/lights.hpp"
#include "scene/importing/particles.hpp"
#include "scene/importing/renderers.hpp"
#include "scene/importing/volumes.hpp"

namespace wavereel::importing {
namespace {

int samplesFor(const ProjectSettings& settings, const Node* camera) {
    if (camera == nullptr) return settings.samples;
    const int samples = (*camera->find("Camera"))["m_AllowMSAA"].flag(true) ? settings.samples : 1;
    // More samples stand in for the kinds that smooth the finished picture.
    const Part* post = settings.isUrp ? urpDataOf(*camera) : camera->findScriptWith("antialiasingMode");
    const bool smooths = post != nullptr && (*post)["m_Antialiasing"].orElse((*post)["antialiasingMode"]).flag();
    return smooths ? std::max(samples, 4) : samples;
}

Json outputOf(Conversion& conversion, const ProjectSettings& settings, const Node* camera) {
    Json output = objectJson();
    if (!settings.isLinear) put(output, "color_space", textJson("gamma"));
    putUnless(output, "samples", samplesFor(settings, camera), 4);
    if (camera == nullptr) return output;
    putVolumeSettings(output, conversion, settings, *camera);
    // Only blending shows whether a target holds light above 1, and one that does is slower.
    const bool isHdr = settings.allowsHdr && (*camera->find("Camera"))["m_HDR"].flag();
    if (isHdr && conversion.hasLateQueue && output.find("tone_mapping") == nullptr)
        put(output, "tone_mapping", textJson("clamp"));
    return output;
}

}  // namespace

UnityFile unityFileKind(const std::filesystem::path& path) {
    const std::string extension = lowercase(path.extension().string());
    if (extension == ".unity") return UnityFile::Scene;
    if (extension == ".prefab") return UnityFile::Prefab;
    return extension == ".mat" ? UnityFile::Material : UnityFile::None;
}

Json importScene(const std::filesystem::path& file, const LoadContext& load, const std::filesystem::path& folder) {
    OpenProject open(file, load, folder);
    AssetFiles& files = open.files;
    UniqueNames objectNames;
    UniqueNames materialNames;
    Conversion conversion(file, files, objectNames, materialNames);
    const ProjectSettings settings = readProjectSettings(files);
    Cameras cameras(conversion);
    addRenderers(conversion, cameras.layerBits());
    Json emitters = emittersOf(conversion, cameras.layerBits());
    addBodies(conversion);

    Json document = objectJson();
    put(document, "output", outputOf(conversion, settings, cameras.main()));
    putEnvironment(document, conversion, settings, cameras.main());
    if (cameras.main() != nullptr) {
        Json& camera = put(document, "camera", cameras.mainEntry());
        putUnlessEmpty(camera, "effects", effectsOf(conversion, settings, *cameras.main()));
    } else {
        load.diagnostics.note({file}, "it has no camera, so one frames the scene");
    }
    put(document, "lights", lightsOf(conversion, settings));
    putUnlessEmpty(document, "projectors", cameras.projectorEntries());
    putUnlessEmpty(document, "cameras", cameras.textureEntries());
    putUnlessEmpty(document, "materials", conversion.takeMaterials());
    putUnlessEmpty(document, "objects", conversion.takeObjects());
    for (Json& emitter : emitters.items) conversion.dropUsualLayer(emitter);
    putUnlessEmpty(document, "particles", std::move(emitters));

    constexpr double usualDuration = 5;
    constexpr double longestDuration = 3600;
    putUnless(*document.find("output"), "duration",
              std::clamp(conversion.animation.duration(), usualDuration, longestDuration), usualDuration);
    conversion.noteLeftOut(file);
    load.diagnostics.throwIfErrors();
    std::erase_if(document.items, [](const Json& member) { return member.key == "output" && member.items.empty(); });
    blame(document, {file});
    return document;
}

LoneMaterial importMaterial(const std::filesystem::path& file, const LoadContext& load) {
    OpenProject open(file, load);
    ImportedMaterial material = MaterialReader(open.files).read(file);
    return {std::move(material.keys), std::move(material.shader)};
}

bool isInLinearProject(const std::filesystem::path& file, const LoadContext& load) {
    OpenProject open(file, load);
    return readProjectSettings(open.files).isLinear;
}

}  // namespace wavereel::importing
