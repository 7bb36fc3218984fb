#include "scene/importing/sprites.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "scene/importing/colors.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

using unity::Value;

struct SpriteQuad {
    glm::dvec2 size{1};
    glm::dvec2 pivot{0.5};
    glm::dvec2 uvFrom{0};
    glm::dvec2 uvTo{1};
};

/// The sorting layer's place in the project's list, and the order within it.
using SortingKey = std::pair<int64_t, int64_t>;

SortingKey sortingKeyOf(const Part& renderer, unity::Project& project) {
    const std::vector<Value>& layers = project.settings("TagManager")["m_SortingLayers"].items;
    const auto placeOf = [&](int64_t id) {
        const auto bitsOf = [](const Value& layer) { return static_cast<uint32_t>(layer["uniqueID"].integer()); };
        return std::ranges::find(layers, static_cast<uint32_t>(id), bitsOf) - layers.begin();
    };
    const int64_t place = placeOf(renderer["m_SortingLayerID"].integer());
    return {place == std::ssize(layers) ? 0 : place - placeOf(0), renderer["m_SortingOrder"].integer()};
}

/// The entry of a sheet that has this id, or the name that the .meta file gives the id; null if there is none.
const Value* spriteInSheet(const Value& importer, int64_t id) {
    std::string name;
    for (const Value& entry : importer["fileIDToRecycleName"].items) {
        if (entry.key == std::to_string(id)) name = entry.text;
    }
    for (const Value& entry : importer["internalIDToNameTable"].items) {
        if (entry["first"]["213"].integer() == id) name = entry["second"].text;
    }
    for (const Value& sprite : importer["spriteSheet"]["sprites"].items) {
        if (sprite["internalID"].integer() == id || sprite["name"].text == name) return &sprite;
    }
    return nullptr;
}

glm::dvec2 pivotOf(const Value& sprite) {
    constexpr glm::dvec2 places[] = {{0.5, 0.5}, {0, 1}, {0.5, 1}, {1, 1}, {0, 0.5},
                                     {1, 0.5},   {0, 0}, {0.5, 0}, {1, 0}};
    const auto alignment = static_cast<size_t>(sprite["alignment"].integer());
    return alignment < std::size(places)
               ? places[alignment]
               : glm::dvec2(sprite["spritePivot"].orElse(sprite["pivot"]).vector(glm::dvec4(0.5)));
}

/// Throws InputError.
SpriteQuad quadOf(const Asset& sprite, AssetFiles& files) {
    constexpr int64_t sheet = 2;
    Context& context = files.context();
    std::shared_ptr<const Texture>& texture = context.images[sprite.file];
    if (!texture) texture = context.assets.texture(sprite.file, context.inputs);
    const glm::dvec2 pixels(texture->image.size.width, texture->image.size.height);
    const Value& importer = context.project.importSettings(sprite.file);
    SpriteQuad quad{.size = pixels, .pivot = pivotOf(importer)};
    if (importer["spriteMode"].integer() == sheet) {
        const Value* cell = spriteInSheet(importer, sprite.reference.id);
        if (cell == nullptr) throw InputError(files.whyLost(sprite, "sprite"));
        const Value& rect = (*cell)["rect"];
        const glm::dvec2 corner = rect.vector();
        const glm::dvec2 size =
            glm::clamp(glm::dvec2(rect["width"].number(), rect["height"].number()), glm::dvec2(1), pixels);
        quad = {size, pivotOf(*cell), corner / pixels, (corner + size) / pixels};
    }
    quad.size /= std::clamp(importer["spritePixelsToUnits"].number(100), 1e-3, 1e6);
    return quad;
}

Json spriteMesh(SpriteQuad quad, const Part& renderer) {
    if (renderer["m_DrawMode"].flag())
        quad.size = glm::max(glm::abs(glm::dvec2(renderer["m_Size"].vector(glm::dvec4(1)))), 1e-4);
    for (int axis = 0; axis < 2; ++axis) {
        if (!renderer[axis == 0 ? "m_FlipX" : "m_FlipY"].flag()) continue;
        quad.pivot[axis] = 1 - quad.pivot[axis];
        std::swap(quad.uvFrom[axis], quad.uvTo[axis]);
    }
    Json mesh = objectJson();
    put(mesh, "shape", textJson("quad"));
    const auto putPair = [&](const char* key, const glm::dvec2& pair, double usual) {
        if (pair != glm::dvec2(usual)) put(mesh, key, vectorJson({pair, 0, 0}, 2));
    };
    putPair("size", quad.size, 1);
    putPair("pivot", quad.pivot, 0.5);
    putPair("uv_from", quad.uvFrom, 0);
    putPair("uv_to", quad.uvTo, 1);
    const glm::dvec4 color = glm::min(renderer["m_Color"].vector(glm::dvec4(1)), 1.0);
    if (color != glm::dvec4(1)) put(mesh, "color", colorJson(color));
    return mesh;
}

void addSprite(Conversion& conversion, const Node& node, const Part& renderer, int64_t rank) {
    const Asset sprite = conversion.assetAt(renderer, renderer["m_Sprite"]);
    const std::vector<Value>& slots = renderer["m_Materials"].items;
    if (sprite.isNull() || slots.empty() || slots[0].reference().isNull()) return;
    SpriteQuad quad;
    try {
        if (!sprite.isPresent()) throw InputError(conversion.files.whyLost(sprite, "sprite"));
        quad = quadOf(sprite, conversion.files);
    } catch (const InputError& failure) {  // It has no size without its image.
        const bool fails = conversion.files.context().missing == MissingFiles::Fail;
        return conversion.report(fails ? Severity::Error : Severity::Warning, renderer,
                                 failure.diagnostics().front().message);
    }
    const Node* animated = conversion.animation.moves(node, "material.") ? &node : nullptr;
    const ImportedMaterial& material =
        conversion.materialOf(conversion.assetAt(renderer, slots[0]), animated, {sprite.file, rank});
    Json& object = conversion.objectOf(node);
    put(object, "mesh", spriteMesh(quad, renderer));
    put(object, "material", textJson(material.name));
    put(object, "layer", textJson(conversion.layers.add(node, !material.renderTextures.empty())));
    if (!renderer["m_CastShadows"].flag()) put(object, "cast_shadows", flagJson(false));
    if (renderer["m_DrawMode"].flag()) conversion.leftOut.add(node, "its sprite's slices or tiles");
}

}  // namespace

void addSprites(Conversion& conversion, int64_t layerBits) {
    unity::Project& project = conversion.files.context().project;
    std::vector<const Node*> nodes;
    std::map<SortingKey, int64_t> ranks{{{0, 0}, 0}};
    for (const Node& node : conversion.hierarchy.nodes()) {
        const Part* renderer = node.find("SpriteRenderer");
        conversion.leftOut.use(renderer);
        if (renderer == nullptr || ((layerBits >> node.layer) & 1) == 0 || node.find("MeshFilter") != nullptr) continue;
        nodes.push_back(&node);
        ranks.emplace(sortingKeyOf(*renderer, project), 0);
    }
    int64_t next = -std::distance(ranks.begin(), ranks.find({0, 0}));
    for (auto& [key, rank] : ranks) rank = next++;
    for (const Node* node : nodes) {
        const Part& renderer = *node->find("SpriteRenderer");
        conversion.attempt(renderer,
                           [&] { addSprite(conversion, *node, renderer, ranks[sortingKeyOf(renderer, project)]); });
    }
}

}  // namespace wavereel::importing
