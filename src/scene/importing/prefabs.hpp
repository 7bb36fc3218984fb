#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "scene/importing/asset_files.hpp"

namespace wavereel::importing {

/// One of a scene's objects: a GameObject or a component, with the changes of every prefab instance that it lies in.
struct Part {
    const unity::SerializedObject* original = nullptr;
    std::optional<unity::Value> changed;
    size_t scope = 0;        ///< The use of a file that it comes from, in which its references count.
    bool removed = false;    ///< By an instance.
    Part* father = nullptr;  ///< For the Transform at an instance's root, that which the instance hangs from.

    const std::string& type() const { return original->type; }
    const unity::Value& fields() const { return changed ? *changed : original->fields; }
    const unity::Value& operator[](std::string_view name) const { return fields()[name]; }
    bool isTransform() const { return type() == "Transform" || type() == "RectTransform"; }
    bool isEnabled() const { return fields()["m_Enabled"].flag(true); }
};

/// An instance whose prefab or model cannot be had.
struct LostInstance {
    const Part* instance = nullptr;
    std::vector<Diagnostic> causes;
    bool isOfTheProject = false;  ///< Its file is there, or was once.
};

/// Puts the objects of each prefab in the place of its instances, in Unity's old form and its new one, to any depth.
class Expansion {
public:
    explicit Expansion(AssetFiles& files) : files_(files) {}

    /// Adds the objects of a scene or a prefab. Throws InputError.
    void add(const std::filesystem::path& file);

    const std::deque<Part>& parts() const { return parts_; }
    const std::vector<LostInstance>& lost() const { return lost_; }

    /// What one of a part's references means: another part, or null; or an asset.
    const Part* partAt(const Part& from, const unity::Value& reference) const;
    Asset assetAt(const Part& from, const unity::Value& reference) const;

    SourceLocation whereIs(const Part& part) const { return {scopes_[part.scope].file, part.original->line}; }

private:
    struct Scope {
        std::filesystem::path file;
        std::unordered_map<int64_t, Part*> parts;
    };

    size_t expand(const std::filesystem::path& file);
    std::optional<size_t> expandSource(const Part& instance);
    void modify(const Part& instance, size_t inner);
    void spend(size_t objects);
    size_t scopeOf(const Part& from, const unity::Value& reference) const;
    Part* find(size_t scope, const unity::Value& reference) const;

    AssetFiles& files_;
    std::deque<Part> parts_;
    std::deque<Scope> scopes_;
    std::vector<LostInstance> lost_;
    std::vector<std::filesystem::path> open_;
    size_t spent_ = 0;
};

}  // namespace wavereel::importing
