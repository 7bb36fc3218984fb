#include "scene/importing/model_ids.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/hash.hpp"
#include "core/text.hpp"

namespace wavereel::importing {
namespace {

using NumberedClass = std::pair<int64_t, std::string_view>;

constexpr auto classesInModels = std::to_array<NumberedClass>({{1, "GameObject"},
                                                               {4, "Transform"},
                                                               {21, "Material"},
                                                               {23, "MeshRenderer"},
                                                               {33, "MeshFilter"},
                                                               {43, "Mesh"},
                                                               {64, "MeshCollider"},
                                                               {74, "AnimationClip"},
                                                               {95, "Animator"},
                                                               {111, "Animation"},
                                                               {137, "SkinnedMeshRenderer"}});

}  // namespace

ModelIds::ModelIds(const unity::Value& importer)
    : isSecondGeneration_(importer["meshes"]["fileIdsGeneration"].integer(importer.isEmpty() ? 2 : 1) >= 2) {
    constexpr int64_t idsOfAClass = 100'000;
    for (const unity::Value& entry : importer["fileIDToRecycleName"].items) {
        const int64_t id = numberFrom<int64_t>(entry.key).value_or(0);
        list(id / idsOfAClass, id, entry.text);
    }
    for (const unity::Value& entry : importer["internalIDToNameTable"].items) {
        for (const unity::Value& id : entry["first"].items)
            list(numberFrom<int64_t>(id.key).value_or(0), id.integer(), entry["second"].text);
    }
}

void ModelIds::list(int64_t classNumber, int64_t id, const std::string& name) {
    const auto* type = std::ranges::find(classesInModels, classNumber, &NumberedClass::first);
    if (type == classesInModels.end()) return;
    listed_[{type->second, name}].push_back(id);
    if (type->second == "Mesh") meshes_[id] = name;
}

std::string ModelIds::rootPath() const {
    return fmt::format("{}{}", rootName, isSecondGeneration_ ? "/root" : "");
}

int64_t ModelIds::ofObject(std::string_view type, const std::string& name, const std::string& path) {
    return take(type, name, isSecondGeneration_ && type != "GameObject" ? fmt::format("{}/{}", path, type) : path);
}

int64_t ModelIds::ofAsset(std::string_view type, const std::string& name) {
    return take(type, name, name);
}

bool ModelIds::lists(std::string_view type, const std::string& name) const {
    const auto found = listed_.find({type, name});
    return found != listed_.end() && !found->second.empty();
}

const std::string* ModelIds::listedMesh(int64_t id) const {
    const auto found = meshes_.find(id);
    return found == meshes_.end() ? nullptr : &found->second;
}

int64_t ModelIds::take(std::string_view type, const std::string& name, const std::string& path) {
    for (const std::string& listed : {name, fmt::format("{}{}0", name, meshPartMark)}) {
        if (!lists(type, listed)) continue;
        std::deque<int64_t>& ids = listed_.at({type, listed});
        const int64_t id = ids.front();
        ids.pop_front();
        return id;
    }
    const std::string text = fmt::format("Type:{}->{}", type, path);
    return static_cast<int64_t>(xxh64Of(text + std::to_string(hashed_[text]++)));
}

}  // namespace wavereel::importing
