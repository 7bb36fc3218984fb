#include "scene/reading/shader_properties.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/reading/expressions.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/shader_textures.hpp"

namespace wavereel {
namespace {

using UniformShape = shaderlab::DeclaredUniform::Shape;

constexpr size_t mostArrayElements = 1023;  // Unity's limit.
constexpr size_t mostBufferElements = 65536;

const Kind<CameraMatrix>& cameraMatrixKind() {
    static const Kind<CameraMatrix> kind = [] {
        Table<CameraMatrix> table("camera_matrix");
        table.add("camera", &CameraMatrix::camera, kinds::reference("cameras", "camera"), "One of `cameras`.")
            .byDefault("the main camera");
        table.add("matrix", &CameraMatrix::kind,
                  kinds::choice<CameraMatrixKind>({{"view", CameraMatrixKind::View},
                                                   {"projection", CameraMatrixKind::Projection},
                                                   {"view_projection", CameraMatrixKind::ViewProjection},
                                                   {"texture", CameraMatrixKind::Texture},
                                                   {"frustum_corners", CameraMatrixKind::FrustumCorners}}),
                  "The first three are its `UNITY_MATRIX_V`, `_P` and `_VP`. `texture` takes a point in the world to "
                  "uv and depth in its picture, after division by w. The rows of `frustum_corners` are rays of unit "
                  "depth: bottom left, bottom right, top right, top left.");
        table.add("inverse", &CameraMatrix::inverse, kinds::boolean(), "Gives the inverse.");
        table.add(
            "opengl", &CameraMatrix::openGl, kinds::boolean(),
            "Depth grows with distance, from -1 to 1 (0 to 1 in `texture`), as in a script's `projectionMatrix`.");
        table.add("delay", &CameraMatrix::delay, kinds::number(),
                  "Takes the camera as it was this many seconds earlier.");
        return table.kind();
    }();
    return kind;
}

template <int Size>
AnimatedVec4 readPadded(Reader& reader, const Json& value, const Kind<AnimatedVector<Size>>& kind) {
    AnimatedVector<Size> given;
    kind.read(reader, value, given);
    AnimatedVec4 row;
    std::ranges::copy(given.parts, row.parts.begin());
    return row;
}

AnimatedVec4 readColorRow(Reader& reader, const Json& value) {
    return readPadded(reader, value, kinds::animatedColor(atLeast(0)));
}

AnimatedVec4 readNumberRow(Reader& reader, const Json& value) {
    AnimatedVec4 row;
    if (value.isBoolean()) {
        row.parts[0] = value.boolean ? 1 : 0;
    } else {
        kinds::animatedNumber().read(reader, value, row.parts[0]);
    }
    return row;
}

void readVectorRow(Reader& reader, const Json& value, ShaderValue& target) {
    const ValueShape shape = reader.expressions().shapeOf(value);
    target.components = shape.size == 2 || shape.size == 3 ? shape.size : 4;
    target.srgb = target.srgb || shape.isColor;
    if (shape.isColor) {
        target.rows.push_back(readColorRow(reader, value));
    } else if (shape.size == 2) {
        target.rows.push_back(readPadded(reader, value, kinds::animatedVec2()));
    } else if (shape.size == 3) {
        target.rows.push_back(readPadded(reader, value, kinds::animatedVec3()));
    } else {
        target.rows.push_back(readPadded(reader, value, kinds::animatedVec4()));
    }
}

void readMatrixRows(Reader& reader, const Json& value, ShaderValue& target) {
    if (!value.isArray() || value.items.size() != 4) return reader.expected(value, "four rows of four numbers");
    const size_t first = target.rows.size();
    target.rows.resize(first + 4);
    for (int row = 0; row < 4; ++row) {
        const AnimatedVec4 given = readPadded(reader, value.items[row], kinds::animatedVec4());
        for (int column = 0; column < 4; ++column) target.rows[first + column].parts[row] = given.parts[column];
    }
}

void readElement(Reader& reader, const Json& value, UniformShape shape, ShaderValue& target) {
    if (shape == UniformShape::Number) target.rows.push_back(readNumberRow(reader, value));
    if (shape == UniformShape::Vector) readVectorRow(reader, value, target);
    if (shape == UniformShape::Matrix) readMatrixRows(reader, value, target);
}

/// Numbers travel as floats, which would lose the low bits of packed data.
void requireExact(Reader& reader, const Json& value) {
    constexpr int mostExactInteger = 1 << 24;
    if (value.isNumber() && std::abs(value.number) > mostExactInteger)
        reader.expected(value,
                        fmt::format("a whole number of at most {}; split a larger one into fields", mostExactInteger));
    for (const Json& item : value.items) requireExact(reader, item);
}

/// Each field becomes an array of its own, which is zero where an element leaves it out.
void readStructs(Reader& reader, const Json& list, const shaderlab::DeclaredUniform& buffer, ShaderSettings& settings) {
    std::vector<std::string> names;
    for (const shaderlab::DeclaredUniform& field : buffer.fields) {
        names.push_back(field.name);
        ShaderValue& value = settings.values.emplace_back(ShaderValue{.name = buffer.name + "." + field.name});
        for (const Json& element : list.items) {
            const size_t end = value.rows.size() + (field.shape == UniformShape::Matrix ? 4 : 1);
            const Json* given = element.find(field.name);
            if (given != nullptr && field.integer) requireExact(reader, *given);
            if (given != nullptr) readElement(reader, *given, field.shape, value);
            value.rows.resize(end);
        }
    }
    for (const Json& element : list.items) {
        if (!element.isObject()) return reader.expected(element, "a map of the struct's fields to values");
        for (const Json& given : element.items) {
            if (std::ranges::count(names, given.key) == 0)
                reader.keyError(given, fmt::format("no field {} in {}{}", jsonString(given.key), buffer.name,
                                                   reader.hint(given.key, names)));
        }
    }
}

}  // namespace

Schema shaderPropertiesSchema() {
    Schema value = kinds::anyOf({{"", R"({"type": ["number", "boolean", "string", "array"]})"},
                                 {"", R"({"type": "object", "required": ["keys"]})"},
                                 shaderTextureSchema(),
                                 cameraMatrixKind().schema()});
    return {"a map of names to numbers~, colours~, vectors~, {shader_texture} or {camera_matrix}",
            fmt::format(R"({{"type": "object", "additionalProperties": {}}})", value.json), std::move(value.tables)};
}

bool readShaderProperty(Reader& reader, const Json& member, ShaderSettings& settings) {
    using shaderlab::PropertyType;
    const shaderlab::Property* property = settings.shader->findPropertyOrLabel(member.key);
    if (property == nullptr) return false;
    if (property->name != member.key &&
        std::ranges::count(settings.shader->properties, member.key, &shaderlab::Property::label) > 1)
        reader.keyError(member, fmt::format("several properties are called {}; give one's reference, such as {}",
                                            jsonString(member.key), property->name));
    if (std::ranges::count(settings.values, property->name, &ShaderValue::name) +
            std::ranges::count(settings.textures, property->name, &ShaderTexture::name) >
        0)
        reader.keyError(member, fmt::format("{} is given by both of its names", property->name));
    if (property->type == PropertyType::Texture) {
        readShaderTexture(reader, member, *property, settings);
        return true;
    }
    ShaderValue& value = settings.values.emplace_back(ShaderValue{.name = property->name, .srgb = property->srgb});
    if (property->type == PropertyType::Color) {
        value.rows.push_back(readColorRow(reader, member));
    } else {
        readElement(reader, member,
                    property->type == PropertyType::Number ? UniformShape::Number : UniformShape::Vector, value);
    }
    return true;
}

void readShaderUniform(Reader& reader, const Json& member, const shaderlab::DeclaredUniform& uniform,
                       ShaderSettings& settings) {
    if (uniform.shape == UniformShape::Texture)
        return readShaderTexture(reader, member, {.name = member.key, .kind = uniform.kind, .srgb = true}, settings);
    const size_t most = uniform.buffer ? mostBufferElements : mostArrayElements;
    if (uniform.array && (!member.isArray() || member.items.size() > most))
        return reader.expected(member, fmt::format("a list of at most {} elements", most));
    if (uniform.integer) requireExact(reader, member);
    if (uniform.shape == UniformShape::Struct) return readStructs(reader, member, uniform, settings);
    ShaderValue& value = settings.values.emplace_back(ShaderValue{.name = member.key});
    if (uniform.array) {
        for (const Json& element : member.items) readElement(reader, element, uniform.shape, value);
    } else if (uniform.shape == UniformShape::Matrix && member.isObject()) {
        cameraMatrixKind().read(reader, member, value.camera.emplace());
    } else {
        readElement(reader, member, uniform.shape, value);
    }
}

}  // namespace wavereel
