#include "scene/importing/renderers.hpp"

#include <algorithm>

#include "scene/importing/json_values.hpp"
#include "scene/importing/model_poses.hpp"
#include "scene/importing/models.hpp"
#include "scene/importing/sprites.hpp"

namespace wavereel::importing {
namespace {

/// Those of every level of detail but the finest.
std::set<const Part*> coarseRenderers(const Hierarchy& hierarchy) {
    std::set<const Part*> coarse;
    for (const Node& node : hierarchy.nodes()) {
        const Part* group = node.find("LODGroup");
        if (group == nullptr) continue;
        const std::vector<unity::Value>& levels = (*group)["m_LODs"].items;
        for (size_t level = levels.size(); level-- > 0;) {
            for (const unity::Value& entry : levels[level]["renderers"].items) {
                const Part* renderer = hierarchy.parts().partAt(*group, entry["renderer"]);
                coarse.insert(renderer);
                if (level == 0) coarse.erase(renderer);
            }
        }
    }
    return coarse;
}

void putShadows(Json& object, const Part& renderer, bool canCast) {
    enum ShadowCasting : uint8_t { Off, On, TwoSided, Only };
    const int64_t casting = renderer["m_CastShadows"].integer(On);
    if (casting == Only) {
        put(object, "cast_shadows", textJson("only"));
    } else if (casting == Off || !canCast) {
        put(object, "cast_shadows", flagJson(false));
    } else if (casting == TwoSided) {
        put(object, "cast_shadows", textJson("two_sided"));
    }
    if (!renderer["m_ReceiveShadows"].flag(true)) put(object, "receive_shadows", flagJson(false));
}

void addMeshRenderer(Conversion& conversion, const Node& node, const Part& renderer) {
    const Part* holder = renderer.type() != "SkinnedMeshRenderer" ? node.find("MeshFilter") : &renderer;
    const Asset mesh = holder != nullptr ? conversion.assetAt(*holder, (*holder)["m_Mesh"]) : Asset();
    std::vector<Asset> slots;
    for (const unity::Value& slot : renderer["m_Materials"].items) slots.push_back(conversion.assetAt(renderer, slot));
    const size_t written = slots.size();
    while (!slots.empty() && slots.back().isNull()) slots.pop_back();
    if (mesh.isNull()) return;  // A script makes it.
    if (slots.empty()) return conversion.leftOut.add(node, "its renderer, which has no material");

    const Node* animated = conversion.animation.moves(node, "material.") ? &node : nullptr;
    Json names = listJson();
    bool canCast = false;
    bool isScreen = false;
    for (const Asset& slot : slots) {
        conversion.attempt(renderer, [&] {
            if (slot.isNull())
                conversion.report(Severity::Warning, renderer, "an empty material slot is drawn in magenta");
            const ImportedMaterial& material = conversion.materialOf(slot, animated);
            names.items.push_back(textJson(material.name));
            canCast = canCast || material.castsShadows;
            isScreen = isScreen || !material.renderTextures.empty();
        });
    }
    conversion.attempt(*holder, [&] {
        Json geometry = meshJson(mesh, conversion.files);
        if (geometry.isNull()) return;
        std::optional<Json> clip = conversion.animation.clipOfModel(node, mesh.file);
        if (holder == &renderer) putPose(geometry, mesh.file, node, renderer, !clip, conversion.files.context());
        if (holder == &renderer && !clip && conversion.animation.posesBonesOf(node))
            conversion.leftOut.add(node, "the curves of its bones");
        Json& object = conversion.objectOf(node);
        put(object, "mesh", std::move(geometry));
        if (clip) put(object, "clip", std::move(*clip));
        put(object, "material", written == 1 && names.items.size() == 1 ? names.items[0] : names);
        put(object, "layer", textJson(conversion.layers.add(node, isScreen)));
        putShadows(object, renderer, canCast);
    });
}

}  // namespace

const Part* meshRendererOf(const Node& node) {
    for (const char* type : {"MeshRenderer", "SkinnedMeshRenderer", "Renderer"}) {  // The last is the first's old name.
        if (const Part* renderer = node.find(type)) return renderer;
    }
    return nullptr;
}

Json meshJson(const Asset& mesh, AssetFiles& files) {
    if (std::optional<Json> shape = primitiveMesh(mesh.reference)) return std::move(*shape);
    if (!mesh.isPresent()) throw InputError(files.whyLost(mesh, "mesh"));
    return meshInModel(mesh.file, mesh.reference.id, files.context());
}

void addRenderers(Conversion& conversion, int64_t layerBits) {
    addSprites(conversion, layerBits);
    const std::set<const Part*> coarse = coarseRenderers(conversion.hierarchy);
    for (const Node& node : conversion.hierarchy.nodes()) {
        const Part* renderer = meshRendererOf(node);
        if (renderer == nullptr) continue;
        conversion.leftOut.use(renderer);
        if (!coarse.contains(renderer) && ((layerBits >> node.layer) & 1) != 0)
            addMeshRenderer(conversion, node, *renderer);
    }
}

}  // namespace wavereel::importing
