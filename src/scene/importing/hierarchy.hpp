#pragma once

#include <glm/gtc/quaternion.hpp>

#include "scene/importing/prefabs.hpp"

namespace wavereel::importing {

/// A GameObject that is active, and all of whose ancestors are.
struct Node {
    std::string name;
    const Part* object = nullptr;
    const Part* transform = nullptr;
    const Node* parent = nullptr;
    std::vector<const Node*> children;
    std::vector<const Part*> components;  ///< Also those that are not enabled.
    int layer = 0;

    glm::dvec3 position() const { return transform->fields()["m_LocalPosition"].vector(); }
    glm::dquat rotation() const;
    glm::dvec3 scale() const { return transform->fields()["m_LocalScale"].vector(glm::dvec4(1)); }

    /// Its first enabled component of that type; null if it has none.
    const Part* find(std::string_view type) const;

    /// Its first enabled script that has such a field. A package's scripts are known by these.
    const Part* findScriptWith(std::string_view field) const;

    bool isIn(const unity::Value& layerMask) const { return ((layerMask["m_Bits"].integer(-1) >> layer) & 1) != 0; }
};

/// What a scene or a prefab holds once it is loaded, with its sub-scenes.
class Hierarchy {
public:
    /// A lost prefab that might show is reported. Throws InputError.
    Hierarchy(const std::filesystem::path& file, AssetFiles& files);

    const Expansion& parts() const { return expansion_; }

    /// Each comes before its children, and after its elder siblings' descendants.
    const std::deque<Node>& nodes() const { return nodes_; }

    /// The node of a GameObject or of a component; null if that is not active.
    const Node* nodeOf(const Part* part) const;

    /// Whether a script is one that loads a sub-scene.
    static bool isSubScene(const Part& script);

private:
    void addNodes(size_t firstPart, bool isPrefab);

    /// Returns whether it might have shown.
    bool reportLost(const LostInstance& lost, Context& context) const;

    Expansion expansion_;
    std::deque<Node> nodes_;
    std::unordered_map<const Part*, const Node*> nodeOf_;
};

}  // namespace wavereel::importing
