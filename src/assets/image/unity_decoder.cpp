#include <algorithm>
#include <span>

#include <fmt/format.h>

#include "assets/image/image_decoders.hpp"
#include "assets/image/texel_formats.hpp"
#include "core/limits.hpp"
#include "unity/project/texture_settings.hpp"
#include "unity/serialized/serialized_file.hpp"

// The textures that Unity serialises itself: a .cubemap file, or one that a script saved as an .asset.

namespace wavereel {
namespace {

/// A format's numbers in two of Unity's enums; 0 where it has none.
struct UnityFormat {
    int textureFormat;
    int graphicsFormat;
    int srgbGraphicsFormat;
    TexelFormat texels;
};

std::span<const UnityFormat> unityFormats() {
    using enum TexelFormat::Storage;
    static constexpr UnityFormat formats[] = {
        {1, 0, 0, {Bytes, "a"}},       {63, 5, 1, {Bytes, "r"}},    {62, 6, 2, {Bytes, "rg"}},
        {3, 7, 3, {Bytes, "rgb"}},     {4, 8, 4, {Bytes, "rgba"}},  {5, 0, 0, {Bytes, "argb"}},
        {14, 59, 57, {Bytes, "bgra"}}, {9, 21, 0, {Shorts, "r"}},   {74, 24, 0, {Shorts, "rgba"}},
        {15, 45, 0, {Halves, "r"}},    {16, 46, 0, {Halves, "rg"}}, {17, 48, 0, {Halves, "rgba"}},
        {18, 49, 0, {Floats, "r"}},    {19, 50, 0, {Floats, "rg"}}, {20, 52, 0, {Floats, "rgba"}},
        {10, 97, 96, {Bc1, ""}},       {12, 101, 100, {Bc3, ""}},   {26, 102, 0, {Bc4, ""}},
        {27, 104, 0, {Bc5, ""}}};
    return formats;
}

/// Also finds out whether the colours are sRGB.
TexelFormat texelFormatOf(const EncodedImage& file, const unity::Value& fields, TextureSettings& settings) {
    // An array's or a 3D texture's `m_Format` became a GraphicsFormat when it was moved ahead of the size.
    const auto placeOf = [&](std::string_view key) { return std::ranges::find(fields.items, key, &unity::Value::key); };
    const bool isGraphicsFormat = placeOf("m_Format") < placeOf("m_Width");
    const int64_t number = fields["m_Format"].orElse(fields["m_TextureFormat"]).integer();
    for (const UnityFormat& format : unityFormats()) {
        const bool isSrgbFormat = isGraphicsFormat && number == format.srgbGraphicsFormat;
        if (number == 0 ||
            (!isSrgbFormat && number != (isGraphicsFormat ? format.graphicsFormat : format.textureFormat)))
            continue;
        settings.srgb = isGraphicsFormat ? isSrgbFormat
                                         : fields["m_ColorSpace"].flag(true) &&
                                               (format.srgbGraphicsFormat != 0 || format.texels.channels == "argb");
        return format.texels;
    }
    file.refuse(fmt::format("Unity's {} {} is not supported; save it uncompressed, or as DXT1 or DXT5",
                            isGraphicsFormat ? "GraphicsFormat" : "TextureFormat", number));
}

const unity::Value& onlyTextureIn(const EncodedImage& file, const unity::SerializedFile& serialized,
                                  TextureKind& kind) {
    constexpr std::array<std::string_view, 4> types{"Texture2D", "Cubemap", "Texture3D", "Texture2DArray"};
    const unity::Value* fields = nullptr;
    for (const unity::SerializedObject& object : serialized.objects) {
        const auto* type = std::ranges::find(types, object.type);
        if (type == types.end()) continue;
        if (fields != nullptr) file.refuse("it holds several textures");
        fields = &object.fields;
        kind = static_cast<TextureKind>(type - types.begin());
    }
    if (fields == nullptr) file.refuse("it is one of Unity's files, but holds no stored texture");
    return *fields;
}

/// As few columns as keep the picture within the limit on its height.
std::array<int, 2> gridFor(const EncodedImage& file, Size size, int64_t layers) {
    if (layers < 1 || layers > int64_t{mostSlices})
        file.refuse(fmt::format("it has {} slices, and the limit is {}", layers, mostSlices));
    const auto count = static_cast<int>(layers);
    int columns = 1;
    while (count % columns != 0 || count / columns * size.height > limits::textureSide) ++columns;
    return {columns, count / columns};
}

}  // namespace

StoredImage decodeUnityTexture(const EncodedImage& file) {
    const unity::SerializedFile serialized = unity::parseSerializedFile(file.bytes, std::string(file.name));
    TextureSettings settings;
    const unity::Value& fields = onlyTextureIn(file, serialized, settings.kind);
    const bool isCube = settings.kind == TextureKind::Cube;
    const TexelFormat format = texelFormatOf(file, fields, settings);
    unity::readSampling(fields["m_TextureSettings"], settings);
    settings.mipmaps = fields["m_MipMap"].flag() || fields["m_MipCount"].integer() > 1;

    const Size size = file.checkedSize(fields["m_Width"].integer(), fields["m_Height"].integer());
    const int64_t layers = isCube ? 6 : (settings.kind == TextureKind::Flat ? 1 : fields["m_Depth"].integer());
    const auto [columns, rows] = settings.edits.slices = gridFor(file, size, layers);
    const Size whole = file.checkedSize(int64_t{columns} * size.width, int64_t{rows} * size.height);

    // Each face or layer is followed by its mipmaps, but a 3D texture's come after all its slices.
    const std::string data = fields["_typelessdata"].orElse(fields["image data"]).bytes();
    if (data.empty()) file.refuse("it holds no pixels");
    if (data.size() / layers < format.bytesFor(size)) file.refuseAsCutShort();
    const size_t stride = settings.kind == TextureKind::Volume ? format.bytesFor(size) : data.size() / layers;

    Image image(whole);
    for (int index = 0; index < layers; ++index) {
        const Image layer = format.decode(std::string_view(data).substr(index * stride), size);
        for (int y = 0; y < size.height; ++y) {  // Only a cube's rows run from the top.
            std::copy_n(layer.at(0, isCube ? y : size.height - 1 - y), 4 * size.width,
                        image.at(index % columns * size.width, index / columns * size.height + y));
        }
    }
    return {.size = whole, .samples = std::move(image.rgba), .settings = settings};
}

}  // namespace wavereel
