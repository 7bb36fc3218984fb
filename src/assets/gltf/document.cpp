#include "assets/gltf/document.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "assets/file_signature.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

constexpr std::array supportedExtensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "KHR_lights_punctual",  // Blender marks it as required. Like cameras, lights come from the scene alone.
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
});

/// tinygltf copies "extras" by recursion, which deep nesting takes off the end of the stack.
bool nestsTooDeeply(std::string_view json) {
    int depth = 0;
    bool inString = false;
    for (size_t i = 0; i < json.size() && depth <= limits::nesting; ++i) {
        const char c = json[i];
        if (c == '"') inString = !inString;
        if (c == '\\') ++i;
        if (!inString) depth += (c == '[' || c == '{' ? 1 : 0) - (c == ']' || c == '}' ? 1 : 0);
    }
    return depth > limits::nesting;
}

/// A `%` that two hex digits do not follow stays, as exporters often write names as they are.
std::string percentDecoded(std::string_view uri) {
    std::string name;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool escape =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name.push_back(escape ? static_cast<char>(byte) : uri[i]);
        i += escape ? 2 : 0;
    }
    return name;
}

/// tinygltf's messages run over lines, and may quote a whole data URI.
std::string asOneShortLine(std::string_view message) {
    constexpr size_t longest = 240;
    std::string line(trimmed(message).substr(0, longest));
    std::ranges::replace_if(
        line, [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

}  // namespace

GltfDocument::GltfDocument(std::string_view bytes, ModelFiles& files) : files_(files) {
    const bool binary = bytes.starts_with("glTF");
    if (binary && numberAt(bytes, 4, 4, ByteOrder::Little) == 1)
        fail("glTF 1.0 is not supported; export it as glTF 2.0");
    if (binary && numberAt(bytes, 8, 4, ByteOrder::Little) > std::max<size_t>(bytes.size(), 20))
        fail("the file is cut short");
    const size_t jsonStart = std::min<size_t>(20, bytes.size());
    const std::string_view json = binary ? bytes.substr(jsonStart, numberAt(bytes, 12, 4, ByteOrder::Little)) : bytes;
    if (nestsTooDeeply(json)) fail(fmt::format("the JSON is nested deeper than the limit of {}", limits::nesting));

    // tinygltf forgets the 8-byte header of the second chunk when it checks that the chunk fits.
    const size_t chunk = jsonStart + json.size();
    if (binary && chunk < bytes.size() && chunk + 8 + numberAt(bytes, chunk, 4, ByteOrder::Little) > bytes.size()) {
        fail("the file is cut short");
    }
    parse(bytes);

    std::string ignored;
    for (const std::string& name : model_.extensionsUsed) {
        if (std::ranges::count(supportedExtensions, name) == 0) ignored += (ignored.empty() ? "" : ", ") + name;
    }
    if (!ignored.empty()) files.record().diagnostics.note(files.where(), "optional extensions left out: " + ignored);
}

void GltfDocument::parse(std::string_view bytes) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({
        .FileExists = [](const std::string&, void*) { return true; },
        .ExpandFilePath = [](const std::string& path, void*) { return path; },
        .ReadWholeFile = [](std::vector<unsigned char>* out, std::string*, const std::string& name,
                            void* self) { return static_cast<GltfDocument*>(self)->readBuffer(name, *out); },
        .user_data = this,
    });
    loader.SetImageLoader(
        [](tinygltf::Image* image, int index, std::string*, std::string*, int, int, const unsigned char* data, int size,
           void* self) {
            if (image->bufferView == -1)
                static_cast<GltfDocument*>(self)->inlineImages_[index].assign(data, data + size);
            return true;
        },
        this);

    std::string error;
    std::string warning;
    bool parsed = false;
    const auto size = static_cast<unsigned>(bytes.size());
    try {
        parsed = bytes.starts_with("glTF")
                     ? loader.LoadBinaryFromMemory(&model_, &error, &warning,
                                                   reinterpret_cast<const unsigned char*>(bytes.data()), size)
                     : loader.LoadASCIIFromString(&model_, &error, &warning, bytes.data(), size, "");
    } catch (const std::logic_error& failure) {
        error = failure.what();
    }
    checkVersionAndExtensions();  // First, because these are why a valid file fails to parse.
    if (!parsed) fail("this is not valid glTF: " + asOneShortLine(error));
}

bool GltfDocument::readBuffer(const std::string& name, std::vector<unsigned char>& bytes) {
    // Once it has the views, tinygltf asks only for images. We read those ourselves, and only the ones in use.
    if (!model_.bufferViews.empty() || name.empty()) return false;
    std::string withPluses = name;  // tinygltf has turned each "+" into a space.
    std::ranges::replace(withPluses, ' ', '+');
    std::optional<std::filesystem::path> path = files_.find(name, files_.where());
    if (!path) path = files_.find(withPluses, files_.where());
    if (!path) fail(fmt::format("cannot find the buffer \"{}\"", asOneShortLine(name)));
    const std::string content = files_.read(*path);
    bytes.assign(content.begin(), content.end());
    return true;
}

void GltfDocument::checkVersionAndExtensions() const {
    const std::string& version = model_.asset.version;
    if (!version.empty() && !version.starts_with('2')) {
        fail(fmt::format("glTF {} is not supported; export it as glTF 2.0", asOneShortLine(version)));
    }
    Diagnostics refusals;
    for (const std::string& name : model_.extensionsRequired) {
        if (std::ranges::count(supportedExtensions, name) > 0) continue;
        refusals.error(files_.where(),
                       fmt::format("the required extension \"{}\" is not supported; export the model without it",
                                   asOneShortLine(name)));
    }
    refusals.throwIfErrors();
}

void GltfDocument::fail(std::string message) const {
    throw InputError(files_.where(), std::move(message));
}

const unsigned char* GltfDocument::bytesIn(int view, size_t offset, size_t size) const {
    const tinygltf::BufferView& range = at(model_.bufferViews, view, "buffer view");
    const std::vector<unsigned char>& buffer = at(model_.buffers, range.buffer, "buffer").data;
    const auto fits = [](size_t start, size_t length, size_t room) { return start <= room && length <= room - start; };
    if (!fits(range.byteOffset, range.byteLength, buffer.size())) {
        fail(fmt::format("buffer view {} reaches past the end of its buffer", view));
    }
    if (!fits(offset, size, range.byteLength))
        fail(fmt::format("an accessor reaches past the end of buffer view {}", view));
    return buffer.data() + range.byteOffset + offset;
}

ImageSource GltfDocument::imageSource(int image) const {
    const tinygltf::Image& source = at(model_.images, image, "image");
    const std::string label = source.name.empty() ? fmt::format("image {}", image) : source.name;
    if (source.bufferView != -1) {
        const size_t size = at(model_.bufferViews, source.bufferView, "buffer view").byteLength;
        return {label, files_.where(), {{reinterpret_cast<const char*>(bytesIn(source.bufferView, 0, size)), size}}};
    }
    if (inlineImages_.contains(image)) return {label, files_.where(), inlineImages_.at(image)};
    // tinygltf leaves a data URI of a type that it does not know as it is.
    if (source.uri.starts_with("data:")) return {source.uri.substr(0, source.uri.find_first_of(";,")), files_.where()};
    const std::string decoded = percentDecoded(source.uri);
    const bool literal =
        decoded != source.uri && !files_.find(decoded, files_.where()) && files_.find(source.uri, files_.where());
    return {literal ? source.uri : decoded, files_.where()};
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& name) {
    static const tinygltf::Value absent;
    return object.Has(name) ? object.Get(name) : absent;
}

const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : absent;
}

}  // namespace wavereel
