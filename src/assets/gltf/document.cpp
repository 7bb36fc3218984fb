#include "assets/gltf/document.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

#include "assets/file_signature.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

constexpr std::array supportedExtensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_lights_punctual",  // Blender marks it as required. Like cameras, lights come from the scene alone.
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
});

/// Parsed JSON is walked and copied by recursion, which deep nesting takes off the end of the stack.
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

/// glTF lets an integer be written as 4.0 or 4e0, which tinygltf would take for a member that is absent.
void makeWholeNumbersIntegers(nlohmann::json& value) {
    if (value.is_structured()) {
        for (nlohmann::json& item : value) makeWholeNumbersIntegers(item);
    } else if (value.is_number_float()) {
        const auto number = value.get<double>();
        if (number == std::trunc(number) && std::abs(number) <= std::numeric_limits<int>::max()) {
            value = static_cast<int>(number);
        }
    }
}

/// Removes a list from the top of the file; it is empty if there is none.
nlohmann::json takeList(nlohmann::json& root, const char* name) {
    nlohmann::json list = std::move(root[name]);
    root.erase(name);
    return list;
}

/// A `%` that two hex digits do not follow stays, as exporters often write names as they are.
std::string percentDecoded(std::string_view uri) {
    std::string name;
    for (size_t i = 0; i < uri.size(); ++i) {
        const auto byte =
            uri[i] == '%' && i + 2 < uri.size() ? numberFrom<uint8_t>(uri.substr(i + 1, 2), 16) : std::nullopt;
        name.push_back(byte ? static_cast<char>(*byte) : uri[i]);
        i += byte ? 2 : 0;
    }
    return name;
}

/// The libraries' messages run over lines, and may quote a whole data URI.
std::string asOneShortLine(std::string_view message) {
    constexpr size_t longest = 240;
    std::string line(trimmed(message).substr(0, longest));
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
    return line;
}

}  // namespace

// tinygltf refuses a buffer with padding and misreads a "+" in a file's name, so it is shown no buffers or images.
// That also leaves it no file to open.
GltfDocument::GltfDocument(std::string_view bytes, ModelFiles& files) : files_(files) {
    const Chunks chunks = chunksOf(bytes);
    if (nestsTooDeeply(chunks.json))
        throw InputError(fmt::format("the JSON is nested deeper than the limit of {}", limits::nesting));
    try {
        nlohmann::json root = nlohmann::json::parse(chunks.json);
        makeWholeNumbersIntegers(root);
        checkVersionAndExtensions(root);
        for (const nlohmann::json& buffer : takeList(root, "buffers")) readBuffer(buffer, chunks.binary);
        for (const nlohmann::json& image : takeList(root, "images")) {
            const auto name = image.find("name");
            images_.push_back({name != image.end() && name->is_string() ? name->get<std::string>()
                                                                        : fmt::format("image {}", images_.size()),
                               image.value("bufferView", -1), resourceAt(image.value("uri", ""))});
        }
        parseRest(std::move(root));
    } catch (const nlohmann::json::exception& failure) {
        throw InputError("this is not valid glTF: " + asOneShortLine(failure.what()));
    }
}

GltfDocument::Chunks GltfDocument::chunksOf(std::string_view bytes) const {
    if (!bytes.starts_with("glTF")) return {bytes};
    if (numberAt(bytes, 4, 4, ByteOrder::Little) == 1)
        throw InputError("glTF 1.0 is not supported; export it as glTF 2.0");
    constexpr size_t fileHeader = 12;
    constexpr size_t chunkHeader = 8;
    const size_t length = std::max<size_t>(numberAt(bytes, 8, 4, ByteOrder::Little), fileHeader + chunkHeader);
    if (length > bytes.size()) throw InputError("the file is cut short");

    std::string_view rest = bytes.substr(fileHeader, length - fileHeader);
    const auto take = [&](std::string_view type) {
        if (rest.size() < chunkHeader || rest.substr(4, 4) != type) return std::string_view();
        const size_t size = numberAt(rest, 0, 4, ByteOrder::Little);
        if (size > rest.size() - chunkHeader) throw InputError("the file is cut short");
        const std::string_view chunk = rest.substr(chunkHeader, size);
        rest.remove_prefix(chunkHeader + size);
        return chunk;
    };
    return {.json = take("JSON"), .binary = take({"BIN\0", 4})};
}

void GltfDocument::checkVersionAndExtensions(const nlohmann::json& root) const {
    const std::string version = root.value("asset", nlohmann::json::object()).value("version", "2");
    if (!version.starts_with('2')) {
        throw InputError(fmt::format("glTF {} is not supported; export it as glTF 2.0", asOneShortLine(version)));
    }
    const auto unsupportedIn = [&](const char* list) {
        auto names = root.value(list, nlohmann::json()).is_array() ? root[list].get<std::vector<std::string>>()
                                                                   : std::vector<std::string>();
        std::erase_if(names, [](const std::string& name) { return std::ranges::count(supportedExtensions, name) > 0; });
        return names;
    };
    Diagnostics refusals;
    for (const std::string& name : unsupportedIn("extensionsRequired")) {
        refusals.error(files_.where(),
                       fmt::format("the required extension \"{}\" is not supported; export the model without it",
                                   asOneShortLine(name)));
    }
    refusals.throwIfErrors();

    std::string ignored;
    for (const std::string& name : unsupportedIn("extensionsUsed")) ignored += (ignored.empty() ? "" : ", ") + name;
    if (!ignored.empty()) files_.record().diagnostics.note(files_.where(), "optional extensions left out: " + ignored);
}

GltfDocument::Resource GltfDocument::resourceAt(const std::string& uri) {
    if (!uri.starts_with("data:")) return {uri};
    // tinygltf decodes only the media types that it knows, and here the content alone tells what it is.
    const std::string plain = "data:application/octet-stream" + uri.substr(std::min(uri.find(";base64,"), uri.size()));
    std::vector<unsigned char> bytes;
    std::string mediaType;
    tinygltf::DecodeDataURI(&bytes, mediaType, plain, 0, false);
    return {.embedded = contents_.emplace_back(bytes.begin(), bytes.end())};
}

std::string GltfDocument::fileNameOf(const std::string& uri) const {
    const std::string decoded = percentDecoded(uri);
    return decoded != uri && !files_.find(decoded, files_.where()) && files_.find(uri, files_.where()) ? uri : decoded;
}

void GltfDocument::readBuffer(const nlohmann::json& buffer, std::string_view binaryChunk) {
    const Resource resource = resourceAt(buffer.value("uri", ""));
    std::string_view bytes = resource.embedded.value_or(binaryChunk);
    std::string label = fmt::format("buffer {}", buffers_.size());
    if (!resource.file.empty()) {
        const std::string name = fileNameOf(resource.file);
        label = fmt::format("the buffer \"{}\"", asOneShortLine(name));
        std::optional<std::filesystem::path> path = files_.find(name, files_.where());
        if (std::string spaced = name; !path) {
            std::ranges::replace(spaced, '+', ' ');  // As a web form would encode it.
            path = files_.find(spaced, files_.where());
        }
        if (!path) throw InputError("cannot find " + label);
        bytes = contents_.emplace_back(files_.read(*path));
    }
    const auto length = buffer.value("byteLength", bytes.size());
    if (bytes.size() < length)
        throw InputError(fmt::format("{} is cut short: it has {} of {} bytes", label, bytes.size(), length));
    buffers_.push_back(bytes);
}

void GltfDocument::parseRest(nlohmann::json root) {
    // tinygltf refuses indices without a buffer view, which sparse ones need not have. It is lent a last one.
    nlohmann::json& views = root["bufferViews"];
    const auto lent = static_cast<int>(views.size());
    views.push_back({{"buffer", 0}, {"byteLength", 1}});
    std::vector<bool> borrows;
    for (nlohmann::json& accessor : root["accessors"]) borrows.push_back(accessor.emplace("bufferView", lent).second);

    const std::string text = std::exchange(root, {}).dump();
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        throw InputError("this is not valid glTF: " + asOneShortLine(error));
    }
    model_.bufferViews.resize(lent);
    for (size_t i = 0; i < model_.accessors.size(); ++i) {
        if (borrows.at(i)) model_.accessors[i].bufferView = -1;
    }
}

const unsigned char* GltfDocument::bytesIn(int view, size_t offset, size_t size) const {
    const tinygltf::BufferView& range = at(model_.bufferViews, view, "buffer view");
    const std::string_view buffer = at(buffers_, range.buffer, "buffer");
    const auto fits = [](size_t start, size_t length, size_t room) { return start <= room && length <= room - start; };
    if (!fits(range.byteOffset, range.byteLength, buffer.size())) {
        throw InputError(fmt::format("buffer view {} reaches past the end of its buffer", view));
    }
    if (!fits(offset, size, range.byteLength))
        throw InputError(fmt::format("an accessor reaches past the end of buffer view {}", view));
    return reinterpret_cast<const unsigned char*>(buffer.data()) + range.byteOffset + offset;
}

ImageSource GltfDocument::imageSource(int image) const {
    const auto& [name, view, resource] = at(images_, image, "image");
    if (view != -1) {
        const size_t size = at(model_.bufferViews, view, "buffer view").byteLength;
        return {name, files_.where(), {{reinterpret_cast<const char*>(bytesIn(view, 0, size)), size}}};
    }
    return {resource.embedded ? name : fileNameOf(resource.file), files_.where(), resource.embedded};
}

const tinygltf::Value& memberOf(const tinygltf::Value& object, const char* name) {
    static const tinygltf::Value absent;
    return object.Has(name) ? object.Get(name) : absent;
}

const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const char* name) {
    static const tinygltf::Value absent;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : absent;
}

}  // namespace wavereel
