#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/mesh/shapes.hpp"
#include "assets/model.hpp"

namespace wavereel {

/// What an object's `mesh` key gives. All is empty for an object that is only a parent.
struct Geometry {
    std::vector<std::shared_ptr<const Mesh>> parts;  ///< At rest. One, unless they are a model's.
    std::optional<Shape> shape;                      ///< For a built-in shape other than a height map.
    std::optional<HeightMapShape> heightMap;
    std::shared_ptr<const Model> model;  ///< For a model file.
    std::string file;                    ///< The path of the model, or of the height map's image.
    ModelChoice choice;

    bool isModel() const { return !file.empty() && !heightMap; }

    /// The point of the object's own space that the parts are measured from.
    glm::vec3 origin() const { return model ? model->origin : glm::vec3(0); }
};

}  // namespace wavereel
