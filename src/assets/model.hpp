#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat3x2.hpp>

#include "assets/image/texture.hpp"
#include "assets/mesh/mesh.hpp"
#include "core/bounds.hpp"
#include "core/color.hpp"

namespace wavereel {

enum class Combine { Multiply, Add, Over };

/// How a material, be it a model's or a scene's, samples an image.
struct TextureState {
    std::shared_ptr<const Texture> texture;  ///< Null where an optional map is absent.
    /// Takes (u, v, 1) to the place sampled. Scrolling is in its last column, reduced to one period of the wrap.
    glm::mat3x2 sampleFromUv{1};
    int uvSet = 0;  ///< 0 or 1.
    Combine combine = Combine::Multiply;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    Filter filter = Filter::Linear;
};

/// Light that passes through a surface.
struct TransmissionState {
    float share = 0;
    TextureState shareMap;  ///< Red.
    float ior = 1.5f;
    std::optional<float> thickness;  ///< In model space. Without one, the material reaches to whatever lies behind.
    TextureState thicknessMap;       ///< Green.
    Color attenuationColor{1};       ///< What white becomes over the distance.
    float attenuationDistance = 1;
    std::optional<Color> deepColor;  ///< The albedo of murk, which hides 95% over its distance.
    float deepDistance = 3;
};

/// What `pbr` adds, with glTF's meanings.
struct PbrState {
    float metallic = 0;
    float roughness = 0.5f;
    TextureState metallicRoughness;  ///< Roughness in green, metallic in blue.
    TextureState normalMap;          ///< Tangent space, with green along +v.
    float normalScale = 1;
    TextureState occlusionMap;  ///< Red.
    float occlusionStrength = 1;
    Color emission{0, 0, 0, 1};
    float emissionIntensity = 1;
    TextureState emissionMap;
    TransmissionState transmission;
};

enum class Shading { Unlit, Lambert, Pbr };
enum class Blend { Opaque, Cutout, Alpha, Additive, Multiply };

/// A material as a model file gives it. Colours are sRGB, as everywhere; the default is white `lambert`.
struct ModelMaterial {
    std::string name;
    Shading shading = Shading::Lambert;
    Color color{1};
    TextureState colorMap;
    Blend blend = Blend::Opaque;  ///< Or `Cutout` or `Alpha`.
    float cutoff = 0.5f;
    bool doubleSided = false;
    PbrState pbr;  ///< `Lambert` uses its emission too, and nothing else of it.
    /// The images' files as an FBX or MTL file names them, whether or not they were read.
    std::string colorMapName;
    std::string normalMapName;
};

struct ModelPart {
    std::shared_ptr<const Mesh> mesh;  ///< Measured from `Model::origin`, with at least one triangle.
    int material = 0;                  ///< In `Model::materials`; always valid.
};

struct Clip {
    std::string name;     ///< Unique in its model. One that the file leaves unnamed has its index: "0", "1", ...
    double duration = 0;  ///< Seconds; 0 for a single pose.
};

struct Rig;  // assets/rig/rig.hpp

/// What a mesh file holds, in Unity's conventions and in metres.
struct Model {
    std::vector<ModelPart> parts;  ///< At rest. Never empty.
    std::vector<ModelMaterial> materials;
    std::vector<Clip> clips;
    std::vector<std::string>
        meshNames;  ///< For each of the file's nodes: see `ModelChoice::node`. Empty without a mesh.
    /// The point of model space that all positions and bounds are measured from: see `originFor`.
    glm::vec3 origin{0};
    Bounds bounds;                   ///< Of every part at rest.
    std::shared_ptr<const Rig> rig;  ///< What `pose` works from; null without clips.

    size_t triangleCount() const;
};

/// A node's place under its parent, as Unity shows it. What is not given stays as the file has it.
struct BonePose {
    std::string name;
    std::optional<glm::vec3> position;
    std::optional<glm::quat> rotation;
    std::optional<glm::vec3> scale;

    bool operator==(const BonePose&) const = default;
};

/// What a scene takes from a model file, and how.
struct ModelChoice {
    std::optional<std::string> node;  ///< Only this node's mesh, in the node's own space.
    float scale = 1;
    std::optional<float> smoothingDegrees;  ///< Replaces the file's normals.
    bool swapsUvs = false;                  ///< The first set and the second.
    bool bakesAxes = false;                 ///< As Unity's "Bake Axis Conversion".
    // These two need a node, and no clips.
    std::vector<BonePose> bones;
    std::vector<float> morphWeights;  ///< In place of the first of the file's.

    bool operator==(const ModelChoice&) const = default;
};

/// Floats near 5,000,000 are half a metre apart, so a survey's coordinates would lose its shape. This is the point to
/// measure what lies in `bounds` from: its centre along an axis where it is too far out, and 0 along the others.
/// A reader subtracts it from its positions before it rounds them to floats; `modelOf` does so for a rig.
glm::vec3 originFor(const Bounds& bounds);

struct ClipTime {
    int clip = 0;  ///< In `Model::clips`.
    double seconds = 0;
    std::optional<double> frameSeconds;  ///< Under a shutter: what jumps between the two times stays on this side.
};

/// Whether every node is in the same place at two times of a clip.
bool posesMatch(const Model& model, int clip, double first, double second);

/// Each part's mesh, in the order of `Model::parts`, with the clips played together; of two that move the same thing
/// the later wins. Outside a clip its first or last pose holds: looping is the caller's choice. A part that the clips
/// never move comes back as the very pointer in `Model::parts`. Pure, and safe to call from several threads.
std::vector<std::shared_ptr<const Mesh>> pose(const Model& model, std::span<const ClipTime> times);

/// Around the model in poses spread evenly over the clips, or at rest without any; for framing.
Bounds clipBounds(const Model& model, std::span<const int> clips);

/// What to play when nobody chooses: all clips if no two move the same thing, as when each object has its own, and
/// otherwise the first.
std::vector<int> defaultClips(const Model& model);

}  // namespace wavereel
