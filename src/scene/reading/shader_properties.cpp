#include "scene/reading/shader_properties.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/reading/imported_images.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"
#include "scene/reading/shader_images.hpp"

namespace wavereel {
namespace {

using shaderlab::TextureKind;
using UniformShape = shaderlab::DeclaredUniform::Shape;

constexpr size_t mostArrayElements = 1023;  // Unity's limit.
constexpr size_t mostBufferElements = 65536;

/// A texture as it is written, before it is fitted to its property.
struct WrittenTexture : ShaderTexture {
    ImageStack files;
    std::optional<Pattern> pattern;
};

const Kind<WrittenTexture>& shaderTextureKind() {
    static const Kind<WrittenTexture> kind = [] {
        Table<WrittenTexture> table("shader_texture");
        table.add("file", &WrittenTexture::files, kinds::oneOrList(kinds::texture(), mostSlices),
                  "An image. A cube takes a panorama, a cross, a strip, or its faces +X, -X, +Y, -Y, +Z, -Z; a 3D "
                  "texture or an array takes its slices.");
        table.add("pattern", &WrittenTexture::pattern,
                  kinds::optional(kinds::choice<Pattern>({{"grid", Pattern::Grid},
                                                          {"checker", Pattern::Checker},
                                                          {"noise", Pattern::Noise},
                                                          {"bumps", Pattern::Bumps},
                                                          {"ring", Pattern::Ring}})),
                  "In place of `file`: a built-in image that tiles. `bumps` is a normal map.");
        table.add("camera", &WrittenTexture::camera, kinds::reference("cameras", "camera"),
                  "In place of `file`: the picture that this one of `cameras` draws.");
        table.add("tiling", &WrittenTexture::tiling, kinds::animatedScale2(), "The xy of its `_ST`.");
        table.add("offset", &WrittenTexture::offset, kinds::animatedVec2(), "The zw of its `_ST`.");
        table.add("wrap", &WrittenTexture::wrap, kinds::optional(wrapKind()), "What lies beyond its edges.")
            .byDefault("`repeat`; `clamp` for a camera's picture, and in a projector");
        table.add("filter", &WrittenTexture::filter, filterKind(), "`linear` uses an image's mipmaps.");
        table
            .add("srgb", &WrittenTexture::srgb, kinds::boolean(),
                 "`false` for data, which linear mode must not decode.")
            .byDefault("`true`, but for a `[Normal]` or `\"bump\"` property");
        table.shorthand("file");
        return table.kind();
    }();
    return kind;
}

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

std::shared_ptr<const ImageStack> stackFor(TextureKind kind, ImageStack images) {
    if (kind == TextureKind::Cube && images.size() == 1) images = cubeFaces(images[0]);
    const Size size = images[0]->image.size;
    if (kind == TextureKind::Flat && images.size() != 1) throw InputError("a 2D texture takes one image");
    if (kind == TextureKind::Cube && (images.size() != 6 || size.width != size.height)) {
        throw InputError("a cube takes one image, or six square ones");
    }
    if (std::ranges::any_of(images, [&](const auto& texture) { return texture->image.size != size; })) {
        throw InputError("these images must all have one size");
    }
    return std::make_shared<const ImageStack>(std::move(images));
}

/// With the import settings of the image that a graph gives it, if `takesDefault`.
ShaderTexture unsetTexture(const shaderlab::Property& property, bool takesDefault) {
    ShaderTexture texture{.name = property.name, .srgb = property.srgb};
    if (!takesDefault || !property.image) return texture;
    const shaderlab::DefaultImage& image = *property.image;
    constexpr Wrap wraps[] = {Wrap::Repeat, Wrap::Clamp, Wrap::Mirror};
    texture.wrap = wraps[static_cast<int>(image.wrapU)];
    texture.wrapV = wraps[static_cast<int>(image.wrapV)];
    texture.mipmaps = image.mipmaps;
    texture.filter = image.nearest ? Filter::Nearest : Filter::Linear;
    texture.srgb = image.srgb;
    return texture;
}

void readTexture(Reader& reader, const Json& member, const shaderlab::Property& property, ShaderSettings& settings) {
    const TextureKind kind = property.kind;
    const bool namesImage =
        !member.isObject() || member.find("file") || member.find("pattern") || member.find("camera");
    WrittenTexture texture{unsetTexture(property, !namesImage)};
    if (!shaderTextureKind().read(reader, member, texture)) return;
    if (member.find("wrap") != nullptr) texture.wrapV.reset();
    const Json* source = member.isObject() ? chooseAmong(reader, member, {"file", "pattern", "camera"}) : &member;
    if (source != nullptr && source != &member && source->key == "camera") {
        if (kind != TextureKind::Flat) return reader.error(*source, "a camera draws a 2D texture, and this is not one");
        texture.where = source->location();
    } else if (source != nullptr) {
        texture.camera = -1;
        if (source != &member && source->key == "pattern") texture.files = {patternTexture(*texture.pattern)};
        if (texture.files.empty()) return reader.expected(*source, "at least one image");
        if (std::ranges::count(texture.files, nullptr) > 0) return;
        reader.attempt(*source, [&] { texture.images = stackFor(kind, texture.files); });
    }
    settings.textures.push_back(static_cast<const ShaderTexture&>(texture));
}

template <int Size>
AnimatedVec4 readPadded(Reader& reader, const Json& value, const Kind<AnimatedVector<Size>>& kind) {
    AnimatedVector<Size> given;
    kind.read(reader, value, given);
    AnimatedVec4 row;
    std::ranges::copy(given.parts, row.parts.begin());
    return row;
}

/// The value itself, or its first key's.
const Json& sampleOf(const Json& value) {
    const Json* keys = value.find("keys");
    const bool keyed = keys != nullptr && !keys->items.empty() && keys->items[0].items.size() == 2;
    return keyed ? keys->items[0].items[1] : value;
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
    const Json& sample = sampleOf(value);
    target.srgb = target.srgb || sample.text.starts_with('#');
    if (sample.text.starts_with('#')) {
        target.rows.push_back(readColorRow(reader, value));
    } else if (sample.items.size() == 2) {
        target.rows.push_back(readPadded(reader, value, kinds::animatedVec2()));
    } else if (sample.items.size() == 3) {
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
                                 shaderTextureKind().schema(),
                                 cameraMatrixKind().schema()});
    return {"a map of names to numbers~, colours~, vectors~, {shader_texture} or {camera_matrix}",
            fmt::format(R"({{"type": "object", "additionalProperties": {}}})", value.json), std::move(value.tables)};
}

Schema shaderTextureSchema() {
    return shaderTextureKind().schema();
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
        readTexture(reader, member, *property, settings);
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

void addDefaultImages(Reader& reader, const Json& file, LoadedShader& loaded, ShaderSettings& settings) {
    for (const shaderlab::Property& property : settings.shader->properties) {
        if (!property.image || property.image->file.empty()) continue;
        auto texture = std::ranges::find(settings.textures, property.name, &ShaderTexture::name);
        if (texture == settings.textures.end())
            texture = settings.textures.insert(texture, unsetTexture(property, true));
        if (texture->images || texture->camera >= 0) continue;
        std::shared_ptr<const ImageStack>& images = loaded.images[property.name];
        try {
            if (!images) {
                const auto image = imported(
                    reader.context().assets.texture(property.image->file, reader.context().inputs), *property.image);
                const bool isSliced = property.kind == TextureKind::Array || property.kind == TextureKind::Volume;
                images = stackFor(property.kind, isSliced ? slicesOf(*image, property.image->grid) : ImageStack{image});
            }
            texture->images = images;
        } catch (const InputError& failure) {
            const std::string message =
                fmt::format("{} lacks its image: {}", property.name, failure.diagnostics().front().message);
            reader.context().missing == MissingFiles::Fail ? reader.error(file, message)
                                                           : reader.warning(file, message);
        }
    }
}

void readShaderUniform(Reader& reader, const Json& member, const shaderlab::DeclaredUniform& uniform,
                       ShaderSettings& settings) {
    if (uniform.shape == UniformShape::Texture)
        return readTexture(reader, member, {.name = member.key, .kind = uniform.kind, .srgb = true}, settings);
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
