#include <algorithm>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "core/limits.hpp"
#include "scene/evaluation/rotation.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {
namespace {

struct WrittenShape {
    ShapeType type = ShapeType::Cube;  ///< A height map is a plane.
    std::vector<float> size;
    std::vector<int> segments;
    UvLayout uvs = UvLayout::Upright;
    std::filesystem::path image;
    glm::vec2 pivot{0.5f};
    glm::vec2 uvFrom{0};
    glm::vec2 uvTo{1};
    Color color{1};
};

/// The extent along each axis; nothing if the shape takes another count of numbers.
std::optional<glm::vec3> extentOf(ShapeType type, const std::vector<float>& size, const glm::vec3& usual) {
    if (size.empty()) return usual;
    if (size.size() == 1) return usual * (size[0] / usual.x);
    if (size.size() == 3) return glm::vec3(size[0], size[1], size[2]);
    switch (type) {
        case ShapeType::Plane: return glm::vec3(size[0], usual.y, size[1]);
        case ShapeType::Quad: return glm::vec3(size[0], size[1], usual.z);
        case ShapeType::Capsule:
        case ShapeType::Cone:
        case ShapeType::Cylinder: return glm::vec3(size[0], size[1], size[0]);
        default: return std::nullopt;
    }
}

void describeShape(Reader& reader, const Json& value, const WrittenShape& written, Geometry& geometry) {
    const bool isHeightMap = findWithShorthand(value, "shape")->text == "height_map";
    const Json* image = value.find("image");
    if (isHeightMap && image == nullptr) return reader.error(value, R"(a height map needs the key "image")");
    if (!isHeightMap && image != nullptr) return reader.keyError(*image, R"("image" is for the shape "height_map")");

    Shape shape = defaultShape(written.type);
    if (isHeightMap) shape = {ShapeType::Plane, HeightMapShape().size, HeightMapShape().segments};
    const std::optional<glm::vec3> extent = extentOf(written.type, written.size, shape.size);
    if (!extent) return reader.expected(*value.find("size"), "one number or three for this shape");
    shape.size = *extent;
    const bool isRound =
        shape.type == ShapeType::Sphere || shape.type == ShapeType::Capsule || shape.type == ShapeType::Cylinder;
    const bool isPrimitive = written.uvs == UvLayout::Unity && isRound && written.segments.empty();
    shape.uvs = isPrimitive ? UvLayout::UnityPrimitive : written.uvs;
    if (written.type == ShapeType::Quad) {
        shape = {shape.type,    shape.size,     shape.segments, shape.uvs,
                 written.pivot, written.uvFrom, written.uvTo,   written.color};
    } else {
        refuseKeys(reader, value, {"pivot", "uv_from", "uv_to", "color"}, R"(is for the shape "quad")");
    }
    if (isHeightMap) warnOfIdleKeys(reader, value, {"uvs"}, "on a height map");
    if (!written.segments.empty()) shape.segments = {written.segments.front(), written.segments.back()};

    if (!reader.attempt(value, [&] { triangleCountOf(shape); })) return;
    if (!isHeightMap) {
        geometry.shape = shape;
    } else if (!written.image.empty()) {
        geometry.heightMap = {shape.size, shape.segments};
        geometry.file = written.image;
    }
}

Kind<WrittenShape> shapeKind() {
    constexpr int mostSegments = 1'000'000;
    Table<WrittenShape> rows("shape");
    rows.add("shape", &WrittenShape::type,
             kinds::choice<ShapeType>({{"plane", ShapeType::Plane},
                                       {"quad", ShapeType::Quad},
                                       {"cube", ShapeType::Cube},
                                       {"sphere", ShapeType::Sphere},
                                       {"capsule", ShapeType::Capsule},
                                       {"cylinder", ShapeType::Cylinder},
                                       {"cone", ShapeType::Cone},
                                       {"height_map", ShapeType::Plane}}),
             "Which one.")
        .required();
    rows.add("size", &WrittenShape::size, kinds::oneOrList(kinds::floatNumber(above(0)), 3),
             "One number scales the shape to that width; three give its extent along x, y and z.")
        .byDefault("see below");
    rows.add("segments", &WrittenShape::segments, kinds::oneOrList(kinds::integer(1, mostSegments), 2),
             "Cells along u and v. Waves need many.")
        .byDefault("see below");
    rows.add("uvs", &WrittenShape::uvs,
             kinds::choice<UvLayout>({{"upright", UvLayout::Upright}, {"unity", UvLayout::Unity}}),
             "`unity` lays them as on Unity's primitives: half a turn round on a plane and on a cube's -Z, +Y and -Y "
             "faces, and from -X on a sphere. Without `segments`, the round shapes also get Unity's triangles, and a "
             "cylinder shows an image twice.");
    rows.add("image", &WrittenShape::image, kinds::file(), "A height map's heights; 16 bits keep slopes smooth.");
    rows.add("pivot", &WrittenShape::pivot, kinds::vec2(),
             "The point of a quad that lies at the origin; `[0, 0]` is its bottom left.");
    rows.add("uv_from", &WrittenShape::uvFrom, kinds::vec2(),
             "A quad's uv at its bottom left, to show one sprite of a sheet.");
    rows.add("uv_to", &WrittenShape::uvTo, kinds::vec2(), "The same at its top right.");
    rows.add("color", &WrittenShape::color, kinds::color(),
             "Of a quad's vertices, by which sprite shaders are tinted.");
    rows.shorthand("shape");
    return rows.kind();
}

struct WrittenModel {
    std::filesystem::path file;
    ModelChoice choice;
};

Kind<BonePose> boneKind() {
    const auto turn = [](const glm::vec3& degrees, BonePose& bone) {
        bone.rotation = glm::quat_cast(rotationFromEuler(degrees));
    };
    Table<BonePose> rows("bone");
    rows.add("position", &BonePose::position, kinds::optional(kinds::vec3()), "In its parent's space.")
        .byDefault("the file's");
    rows.add("rotation", kinds::converted<BonePose>(kinds::vec3(), turn), "Euler degrees, as an object's.")
        .byDefault("the file's");
    rows.add("scale", &BonePose::scale, kinds::optional(kinds::vec3()), "Along its own axes.").byDefault("the file's");
    return rows.kind();
}

Kind<WrittenModel> modelKind() {
    Table<ModelChoice> choice;
    choice
        .add("node", &ModelChoice::node, kinds::optional(kinds::text()),
             "Only this node's mesh, in the node's own space. `wavereel check` lists them.")
        .byDefault("the whole model");
    choice.add("scale", &ModelChoice::scale, kinds::floatNumber(above(0)),
               "Multiplies the vertices themselves, so a shader sees it in object space.");
    choice
        .add("smoothing", &ModelChoice::smoothingDegrees, kinds::optional(kinds::floatNumber(between(0, 180))),
             "Makes new normals, which are smooth between faces that differ by fewer degrees.")
        .byDefault("the file's normals");
    choice.add("swap_uvs", &ModelChoice::swapsUvs, kinds::boolean(), "Swaps the first two uv sets.");
    choice.add("bake_axes", &ModelChoice::bakesAxes, kinds::boolean(),
               "As Unity's Bake Axis Conversion: a node's mesh has +Y up, and Z is negated in place of X.");
    choice.add("bones", &ModelChoice::bones, kinds::named(boneKind(), "bone"),
               "Poses a skinned node, with the numbers that Unity's inspector shows for its bones.");
    choice
        .add("blend_shapes", &ModelChoice::morphWeights, kinds::list(kinds::floatNumber()),
             "The weights of a node's blend shapes, in the file's order. 1 is full.")
        .byDefault("the file's");
    Table<WrittenModel> rows("model");
    rows.add("file", &WrittenModel::file, kinds::file(), "A model file.").required();
    rows.splice(&WrittenModel::choice, choice);
    rows.finish([](Reader& reader, const Json& value, const WrittenModel& model) {
        if (!model.choice.node) warnOfIdleKeys(reader, value, {"bones", "blend_shapes"}, R"(without a "node")");
    });
    return rows.kind();
}

/// `loadMeshes` looks the names up.
void checkClipNames(Reader& reader, const Json& value, Object& /*object*/) {
    for (const Json& name : value.isArray() ? std::span(value.items) : std::span(&value, 1)) {
        if (!name.isString() && !name.isNumber()) reader.expected(name, "a clip's name or number");
    }
}

Kind<Object> clipKind() {
    const Schema names{"a name or a number, or a list of such",
                       R"({"type": ["string", "integer", "array"], "items": {"type": ["string", "integer"]}})"};
    Table<Object> rows("clip");
    rows.add("name", Kind<Object>(names, checkClipNames),
             "Of the model's clips, which `wavereel check` lists. Numbers count from 0.")
        .required();
    rows.add("speed", &Object::clipSpeed, kinds::animatedNumber(), "Seconds of the clip for each of the scene.");
    rows.add("offset", &Object::clipOffset, kinds::animatedNumber(), "Added to the clip's time.");
    rows.add("loop", &Object::clipLoops, kinds::boolean(), "Without it, the last pose holds.");
    rows.add("from", &Object::clipFrom, kinds::number(atLeast(0)),
             "Seconds into the clip at which the part to play starts.");
    rows.add("to", &Object::clipTo, kinds::optional(kinds::number(atLeast(0))), "Where that part ends.")
        .byDefault("the clip's end");
    rows.shorthand("name");
    rows.finish([](Reader& reader, const Json& value, const Object& object) {
        if (const Json* to = value.find("to"); to != nullptr && to->isNumber() && to->number < object.clipFrom)
            reader.error(*to, R"(must not be less than "from")");
    });
    return rows.kind();
}

Kind<Object> objectMaterialKind() {
    constexpr size_t mostObjectMaterials = 1024;
    const Kind<std::vector<int>> names =
        kinds::oneOrList(kinds::reference("materials", "material"), mostObjectMaterials);
    return {names.schema(), [names](Reader& reader, const Json& value, Object& object) {
                object.listsMaterials = value.isArray();
                if (!names.read(reader, value, object.materials)) object.materials.clear();
            }};
}

void checkObject(Reader& reader, const Json& value, const Object& object) {
    const Json* clip = value.find("clip");
    if (value.find("mesh") == nullptr) {
        if (clip != nullptr) reader.keyError(*clip, R"(a clip needs a "mesh" that is a model file)");
        warnOfIdleKeys(reader, value, {"material"}, R"(without a "mesh")");
    } else if (clip != nullptr && (object.geometry.shape || object.geometry.heightMap)) {
        reader.keyError(*clip, "only a model file has clips");
    } else if (clip != nullptr && !object.geometry.choice.bones.empty()) {
        reader.keyError(*clip, R"(a mesh that "bones" pose cannot play a clip too)");
    }
}

}  // namespace

Kind<Geometry> meshKind() {
    const Kind<WrittenShape> shape = shapeKind();
    const Kind<WrittenModel> model = modelKind();
    Schema schema = kinds::anyOf({kinds::file().schema(), shape.schema(), model.schema()});
    schema.summary = "a model file, a shape's name, {shape} or {model}";
    return {schema, [shape, model](Reader& reader, const Json& value, Geometry& geometry) {
                if (value.isString() && value.text.find_first_of("./\\") != std::string::npos) {
                    geometry.file = reader.path(value).value_or("");
                } else if (value.find("file") != nullptr || value.find("node") != nullptr) {
                    if (WrittenModel chosen; model.read(reader, value, chosen))
                        geometry = {.file = chosen.file, .choice = chosen.choice};
                } else if (WrittenShape written; shape.read(reader, value, written)) {
                    describeShape(reader, value, written, geometry);
                }
            }};
}

Kind<Casting> castingKind() {
    return {{"true, false, `two_sided` or `only`", R"({"enum": [true, false, "two_sided", "only"]})"},
            [](Reader& reader, const Json& value, Casting& casting) {
                if (value.isBoolean()) {
                    casting = value.boolean ? Casting::On : Casting::Off;
                } else if (value.text == "two_sided") {
                    casting = Casting::TwoSided;
                } else if (value.text == "only") {
                    casting = Casting::Only;
                } else {
                    reader.expected(value, "true, false, `two_sided` or `only`");
                }
            }};
}

Kind<std::string> objectOrLayerKind() {
    const std::string summary = "an object's or a layer's name";
    return {{summary, R"({"type": "string"})"}, [summary](Reader& reader, const Json& value, std::string& name) {
                if (!value.isString()) return reader.expected(value, summary);
                name = value.text;
                const std::span<const std::string> layers = reader.layers();
                if (reader.indexOf("objects", name) >= 0 || std::ranges::binary_search(layers, name)) return;
                const std::span<const std::string> objects = reader.namesIn("objects");
                std::vector<std::string> names(layers.begin(), layers.end());
                names.insert(names.end(), objects.begin(), objects.end());
                reader.error(value, fmt::format("no object or layer {}{}", jsonString(name), reader.hint(name, names)));
            }};
}

Kind<Object> objectKind() {
    Table<Object> rows("object");
    rows.add("mesh", &Object::geometry, meshKind(),
             "OBJ, glTF, GLB, FBX, STL or PLY; or a Unity `.prefab`. Without one, the object is only a parent.");
    rows.add("material", objectMaterialKind(),
             "One name covers the whole mesh. A list has one for each [sub-mesh](#model).")
        .byDefault("the model's own, else white `lambert`");
    rows.splice(&Object::placement, placementTable());
    rows.add("count", &Object::count, kinds::integer(0, limits::copies), "That many copies, with `i` from 0.")
        .byDefault("its parent's, else 1");
    rows.add("visible", &Object::visible, visibleKind(), "When it [shows](#visible), with all that hangs on it.")
        .byDefault("`true`");
    rows.add("layer", &Object::layer, kinds::text(), "A name for a group of objects, for projectors and cameras.");
    rows.add("cast_shadows", &Object::casting, castingKind(),
             "`two_sided` makes a ShaderLab material cast from both sides, as the others always do. `only` shows the "
             "shadow and not the object.")
        .byDefault("`true`");
    rows.add("receive_shadows", &Object::receivesShadows, kinds::boolean(), "Whether lights' shadows fall on it.");
    rows.add("framed", &Object::framed, kinds::boolean(),
             "Whether automatic framing keeps it in view. Turn it off for a wide floor.");
    rows.add("clip", clipKind(), "An animation in the model file, or several to play together.");
    rows.add("body", &Object::body, kinds::optional(bodyKind()), "Makes it take part in the simulation.");
    rows.add("ride", rideKind(),
             "Keeps it on another object's moving surface, with its y as the height above that. A dynamic body floats "
             "there.");
    rows.finish(checkBody);
    rows.finish(checkObject);
    return rows.kind();
}

}  // namespace wavereel
