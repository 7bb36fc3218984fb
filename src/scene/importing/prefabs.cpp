#include "scene/importing/prefabs.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/document/scene_limits.hpp"
#include "scene/importing/property_paths.hpp"

namespace wavereel::importing {
namespace {

using unity::Value;

/// An instance's change may name an object of the file that holds the instance. In the changed part, this member of
/// the reference says which scope that is.
constexpr std::string_view scopeKey = "scope";

const Value& sourceOf(const Value& instance) {
    return instance["m_SourcePrefab"].orElse(instance["m_ParentPrefab"]);
}

int64_t instanceOf(const Value& object) {
    return object["m_PrefabInstance"].orElse(object["m_PrefabInternal"]).reference().id;
}

bool isInstance(const unity::SerializedObject& object) {
    return isAmong(object.type, "PrefabInstance Prefab") && !sourceOf(object.fields).reference().isNull();
}

/// A binary file has no mark for that: the object just lacks its own fields.
bool isStripped(const unity::SerializedObject& object) {
    return object.stripped || (instanceOf(object.fields) != 0 &&
                               object.fields["m_GameObject"].orElse(object.fields["m_Component"]).isEmpty());
}

size_t valuesIn(const Value& value) {
    size_t count = 1 + value.text.size() / sizeof(Value);
    for (const Value& item : value.items) count += valuesIn(item);
    return count;
}

/// Another file knows an instance's object by this number.
int64_t nestedId(int64_t instance, int64_t source) {
    return (instance ^ source) & INT64_MAX;
}

}  // namespace

void Expansion::add(const std::filesystem::path& file) {
    expand(file);
}

size_t Expansion::expand(const std::filesystem::path& file) {
    const std::vector<unity::SerializedObject>& objects = files_.objectsIn(file).objects;
    spend(objects.size() + 1);
    const size_t index = scopes_.size();
    Scope& scope = scopes_.emplace_back(Scope{file});

    // Before Unity 5, and once an instance has lost the tie to its prefab, its objects are all in the file.
    std::set<int64_t> written;
    for (const unity::SerializedObject& object : objects) {
        if (object.type == "GameObject" && !isStripped(object)) written.insert(instanceOf(object.fields));
    }

    struct Instance {
        const Part* part;
        size_t firstPart;
        size_t endPart;
    };
    std::vector<Instance> instances;
    std::unordered_map<int64_t, size_t> innerScopes;
    open_.push_back(file);
    for (const unity::SerializedObject& object : objects) {
        if (isStripped(object)) continue;
        Part& part = parts_.emplace_back(Part{.original = &object, .scope = index});
        scope.parts.emplace(object.id, &part);
        if (!isInstance(object) || written.contains(object.id)) continue;
        const size_t first = parts_.size();
        if (const std::optional<size_t> inner = expandSource(part)) innerScopes.emplace(object.id, *inner);
        instances.push_back({&part, first, parts_.size()});
    }
    open_.pop_back();

    for (const unity::SerializedObject& object : objects) {
        const auto inner = innerScopes.find(instanceOf(object.fields));
        if (inner == innerScopes.end() || !isStripped(object)) continue;
        const Value& source =
            object.fields["m_CorrespondingSourceObject"].orElse(object.fields["m_PrefabParentObject"]);
        if (Part* part = find(inner->second, source)) scope.parts.emplace(object.id, part);
    }
    for (const auto& [id, inner] : innerScopes) {
        spend(scopes_[inner].parts.size());
        for (const auto& [source, part] : scopes_[inner].parts) scope.parts.emplace(nestedId(id, source), part);
    }
    for (const auto& [instance, first, end] : instances) {
        const Value& parent = (*instance)["m_Modification"]["m_TransformParent"];
        if (const auto inner = innerScopes.find(instance->original->id); inner != innerScopes.end())
            modify(*instance, inner->second);
        if (parent.reference().isNull()) continue;
        Part* father = find(index, parent);
        for (size_t each = first; each < end; ++each) {
            Part& part = parts_[each];
            if (!part.isTransform() || part.father != nullptr || !part["m_Father"].reference().isNull()) continue;
            part.father = father;
            part.removed = part.removed || father == nullptr;
        }
    }
    return index;
}

std::optional<size_t> Expansion::expandSource(const Part& instance) {
    const Asset source = assetAt(instance, sourceOf(instance.fields()));
    if (std::ranges::count(open_, source.file) > 0)
        throw InputError(whereIs(instance), fmt::format("the prefab \"{}\" holds itself", source.file.string()));
    if (open_.size() > limits::nesting)
        throw InputError(whereIs(instance), fmt::format("prefabs may be nested only {} deep", limits::nesting));
    try {
        if (!source.isPresent()) throw InputError(files_.whyLost(source, "prefab or model"));
        files_.objectsIn(source.file);
    } catch (const InputError& failure) {
        lost_.push_back({&instance, failure.diagnostics(), !source.file.empty()});
        return std::nullopt;
    }
    return expand(source.file);
}

void Expansion::modify(const Part& instance, size_t inner) {
    const Value& modification = instance["m_Modification"];
    // A list's elements are written before its size, in the order of the alphabet.
    for (const bool sizes : {true, false}) {
        for (const Value& change : modification["m_Modifications"].items) {
            const std::string_view path = change["propertyPath"].text;
            Part* target = find(inner, change["target"]);
            if (target == nullptr || path.ends_with("Array.size") != sizes) continue;
            Value value = change["objectReference"].reference().isNull() ? change["value"] : change["objectReference"];
            if (!value.items.empty()) value.items.push_back({std::string(scopeKey), std::to_string(instance.scope)});
            if (!target->changed) {
                spend(valuesIn(target->fields()) / limits::valuesOfAnObject);
                target->changed = target->original->fields;
            }
            spend(1 + setAtPath(*target->changed, path, std::move(value)) / limits::valuesOfAnObject);
        }
    }
    for (const char* list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
        for (const Value& reference : modification[list].items) {
            if (Part* target = find(inner, reference)) target->removed = true;
        }
    }
}

void Expansion::spend(size_t objects) {
    spent_ += objects;
    if (spent_ <= limits::importedObjects) return;
    throw InputError({open_.empty() ? "" : open_.front().string()},
                     fmt::format("with its prefabs this has more than {} objects and changes, which is the limit",
                                 limits::importedObjects));
}

Part* Expansion::find(size_t scope, const Value& reference) const {
    const auto found = scopes_[scope].parts.find(reference.reference().id);
    return found == scopes_[scope].parts.end() || found->first == 0 ? nullptr : found->second;
}

size_t Expansion::scopeOf(const Part& from, const Value& reference) const {
    const auto scope = static_cast<size_t>(reference[scopeKey].integer(-1));
    return scope < scopes_.size() ? scope : from.scope;
}

const Part* Expansion::partAt(const Part& from, const Value& reference) const {
    return reference.reference().guid.empty() ? find(scopeOf(from, reference), reference) : nullptr;
}

Asset Expansion::assetAt(const Part& from, const Value& reference) const {
    return files_.locate(reference.reference(), scopes_[scopeOf(from, reference)].file);
}

}  // namespace wavereel::importing
