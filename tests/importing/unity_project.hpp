#pragma once

#include <gmock/gmock.h>

#include "scene/description/scene.hpp"
#include "scene/document/json.hpp"
#include "scene/document/load_context.hpp"
#include "support/temp_folder.hpp"

// Writes small Unity projects. Fields are written in YAML's flow style, as in `a: 1, b: {x: 2}`.

namespace wavereel::test {

using testing::HasSubstr;
using testing::Not;

struct Component {
    std::string type;
    std::string fields;
};

std::string document(int64_t id, const std::string& type, const std::string& fields);

/// A GameObject with this id. Its Transform has the next, and its components those after that.
std::string gameObject(int64_t id, const std::string& name, const std::vector<Component>& components = {},
                       const std::string& transform = {}, const std::string& fields = {});

/// The reference to an object of the asset at this path in Assets.
std::string assetRef(const std::string& path, int64_t id = 2100000);

/// A MeshFilter and a MeshRenderer.
std::vector<Component> cube(const std::string& materials = assetRef("Red.mat"), const std::string& fields = {});

Component script(const std::string& path, const std::string& fields = {});

/// One entry of an instance's `m_Modifications`. A value in braces is a reference.
std::string change(int64_t target, const std::string& path, const std::string& value);

std::string instance(int64_t id, const std::string& prefab, const std::string& changes = {},
                     const std::string& fields = {});

/// It holds Tinted.shader, and Red.mat, which uses that.
class UnityProjectTest : public testing::Test {
protected:
    UnityProjectTest();

    /// With its .meta file.
    void asset(const std::string& path, const std::string& content,
               const std::string& importer = "DefaultImporter: {}") const;
    void serialized(const std::string& path, const std::string& documents) const;
    void material(const std::string& path, const std::string& properties, const std::string& fields = {},
                  const std::string& shader = assetRef("Tinted.shader", 4800000)) const;
    void image(const std::string& path, int width, int height, const std::string& settings = {}) const;
    void setting(const std::string& name, const std::string& fields) const;

    /// Makes the project one of URP. `renderer` is the documents of its renderer's asset.
    void useUrp(const std::string& fields, const std::string& renderer = {}) const;

    /// Imports Main.unity with these documents, and has the scene reader accept the result. Throws InputError.
    void import(const std::string& documents);

    /// What the last import has at a path such as `objects.Box.position`, as JSON text; empty if nothing.
    std::string at(const std::string& path) const;
    double numberAt(const std::string& path) const;

    /// Loads a file of the project's folder. Throws InputError.
    std::shared_ptr<const Scene> load(const std::string& path, const std::vector<std::string>& sets = {});

    /// The messages of the last import or load, one a line.
    std::string messages() const;

    /// The messages of an import that must fail.
    std::string refusalOf(const std::string& documents);

    const TempFolder folder;
    MissingFiles missing = MissingFiles::Warn;
    std::shared_ptr<const Scene> scene;

private:
    AssetCache assets_;
    Diagnostics diagnostics_;
    Json imported_;
};

}  // namespace wavereel::test
