#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_set>

#include "assets/model.hpp"
#include "assets/shapes.hpp"
#include "scene/reading/json.hpp"

namespace wavereel {

class Reader;

/// Loads what a document names, each file once however often it is named. A failure is reported at the value, and
/// gives null.
class DocumentAssets {
public:
    explicit DocumentAssets(Reader& reader) : reader_(reader) {}

    std::shared_ptr<const Texture> texture(const Json& file);
    std::shared_ptr<const Model> model(const Json& file);
    std::shared_ptr<const Mesh> heightMap(const Json& file, const HeightMapShape& shape);
    std::shared_ptr<const Mesh> shape(const Json& value, const Shape& shape);

private:
    /// Counts a mesh towards the limit on all of them.
    void count(const Mesh& mesh);

    /// Throws InputError once that limit is passed.
    void checkRoom() const;

    Reader& reader_;
    std::map<std::string, std::shared_ptr<const Texture>> textures_;
    std::map<std::string, std::shared_ptr<const Model>> models_;
    std::map<std::string, std::shared_ptr<const Mesh>> meshes_;
    std::unordered_set<const Mesh*> counted_;
    int64_t triangles_ = 0;
};

}  // namespace wavereel
