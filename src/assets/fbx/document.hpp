#pragma once

#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include "assets/fbx/records.hpp"

// What an FBX file's records describe: objects with properties, and connections from one object to another.
// A file of version 6 is given the objects and connections that one of version 7 would have.

namespace wavereel {

/// An object's own values, and behind them the file's defaults for its type.
class FbxProperties {
public:
    FbxProperties() = default;
    explicit FbxProperties(const FbxRecord& owner, const FbxProperties* defaults = nullptr);

    bool isOwn(std::string_view name) const { return own_.contains(name); }

    /// The fallback stands in for what is absent or not finite.
    double number(std::string_view name, double fallback = 0) const;
    glm::dvec3 vector(std::string_view name, double fallback = 0) const;
    std::string_view text(std::string_view name) const;

    /// The number of one of `count` choices; 0 if it is none of them.
    int choice(std::string_view name, int count, int fallback = 0) const;

    /// Properties that hold only this one, under another name.
    FbxProperties renamed(std::string_view name, std::string_view newName) const;

private:
    /// A property's values follow its name, its type and its flags.
    struct Values {
        const FbxRecord* record = nullptr;
        size_t first = 0;

        double number(size_t component, double fallback) const;
    };

    Values find(std::string_view name) const;

    std::map<std::string_view, Values> own_;
    const FbxProperties* defaults_ = nullptr;
};

struct FbxObject;

struct FbxConnection {
    const FbxObject* object = nullptr;
    std::string_view property;  ///< Of the target; empty for a connection to the object as a whole.
};

struct FbxObject {
    const FbxRecord& record;
    std::string_view type;     ///< "Model", "Deformer"
    std::string_view subtype;  ///< "LimbNode", "Skin"
    std::string_view name;
    FbxProperties properties;
    std::vector<FbxConnection> sources;  ///< What is connected to it, such as a node's children, in the file's order.
    std::vector<FbxConnection> targets;

    /// Those connected to the object as a whole. An empty subtype matches all.
    std::vector<const FbxObject*> sourcesOf(std::string_view sourceType, std::string_view sourceSubtype = {}) const;

    /// The first that is connected to a property; null if none is.
    const FbxObject* sourceAt(std::string_view property, std::string_view sourceType) const;
};

class FbxDocument {
public:
    /// The bytes must outlive the document. Throws InputError, with no file name.
    explicit FbxDocument(std::string_view bytes);
    FbxDocument(const FbxDocument&) = delete;
    FbxDocument& operator=(const FbxDocument&) = delete;

    const FbxFile& file() const { return file_; }
    const FbxProperties& settings() const { return settings_; }

    /// In the file's order, after the root of the node tree.
    const std::deque<FbxObject>& objects() const { return objects_; }
    const FbxObject& root() const { return objects_.front(); }

    double secondsPerTick() const { return secondsPerTick_; }

private:
    void readObjects();
    void readVersion6Objects();
    FbxObject& addVersion6Geometry(FbxObject& node, FbxTally& shapes);

    FbxFile file_;
    FbxProperties settings_;
    std::map<std::string_view, FbxProperties> defaults_;
    std::deque<FbxObject> objects_;
    double secondsPerTick_ = 0;
};

}  // namespace wavereel
