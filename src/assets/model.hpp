#pragma once

#include <memory>
#include <string>
#include <vector>

#include <glm/mat3x2.hpp>

#include "assets/mesh.hpp"
#include "assets/texture.hpp"
#include "core/bounds.hpp"
#include "core/color.hpp"

namespace wavereel {

/// How a model's material samples an image.
struct ModelTexture {
    std::shared_ptr<const Texture> texture;  ///< Null when the material has no such map.
    glm::mat3x2 sampleFromUv{1};             ///< Takes (u, v, 1) to the place sampled.
    int uvSet = 0;                           ///< 0 or 1.
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    Filter filter = Filter::Linear;
};

enum class ModelShading { Unlit, Lambert, Pbr };
enum class AlphaMode { Opaque, Cutout, Blend };

/// A material as a model file gives it. Colours are sRGB, as everywhere; the default is white `lambert`.
struct ModelMaterial {
    std::string name;
    ModelShading shading = ModelShading::Lambert;
    Color color{1};
    ModelTexture colorMap;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float cutoff = 0.5f;
    bool doubleSided = false;

    // Only `Pbr` uses the rest, which have glTF's meanings.
    float metallic = 0;
    float roughness = 0.5f;
    ModelTexture metallicRoughnessMap;
    ModelTexture normalMap;
    float normalScale = 1;
    ModelTexture occlusionMap;
    float occlusionStrength = 1;
    Color emission{0, 0, 0, 1};
    float emissionIntensity = 1;
    ModelTexture emissionMap;
};

struct ModelPart {
    std::shared_ptr<const Mesh> mesh;  ///< In model space, with at least one triangle.
    int material = 0;                  ///< In `Model::materials`; always valid.
};

struct Clip {
    std::string name;     ///< Unique in its model. One that the file leaves unnamed has its index: "0", "1", ...
    double duration = 0;  ///< Seconds; 0 for a single pose.
};

struct Rig;  // assets/rig.hpp

/// What a mesh file holds, in Unity's conventions and in metres.
struct Model {
    std::vector<ModelPart> parts;  ///< At rest. Never empty.
    std::vector<ModelMaterial> materials;
    std::vector<Clip> clips;
    Bounds bounds;                   ///< Of every part at rest.
    std::shared_ptr<const Rig> rig;  ///< What `pose` works from; null without clips.

    size_t triangleCount() const;
};

/// Each part's mesh, in the order of `Model::parts`, at a time in one of `Model::clips`. Outside the clip its first or
/// last pose holds: looping is the caller's choice. A part that the clip never moves comes back as the very pointer
/// in `Model::parts`. Pure, and safe to call from several threads.
std::vector<std::shared_ptr<const Mesh>> pose(const Model& model, int clip, double seconds);

/// Around the model in poses spread evenly over a clip; for framing.
Bounds clipBounds(const Model& model, int clip);

}  // namespace wavereel
