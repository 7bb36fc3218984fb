#pragma once

#include <cstring>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <tiny_gltf.h>
#include <nlohmann/json_fwd.hpp>

#include "assets/reading/model_files.hpp"

namespace wavereel {

/// A parsed glTF or GLB file with its buffers. tinygltf checks almost no index or size, so all access goes through
/// here. Everything throws InputError.
class GltfDocument {
public:
    /// `bytes` must outlive it.
    GltfDocument(std::string_view bytes, ModelFiles& files);

    /// Without its buffers and images.
    const tinygltf::Model& model() const { return model_; }
    ModelFiles& files() const { return files_; }

    /// `kind` is the singular for a message: "node".
    template <class Item>
    const Item& at(const std::vector<Item>& list, int index, std::string_view kind) const {
        if (index < 0 || index >= std::ssize(list)) throw InputError(fmt::format("{} {} does not exist", kind, index));
        return list[index];
    }

    /// Without reading it.
    size_t countOf(int accessor) const;

    /// An accessor's elements, with integers normalised if it says so: all, or those that `selection` lists.
    /// Each must have `width` numbers, which need not be finite.
    std::vector<float> floats(int accessor, int width, std::optional<std::span<const uint32_t>> selection = {}) const;
    std::vector<uint32_t> integers(int accessor) const;

    /// The same as glm vectors or matrices.
    template <class Value>
    std::vector<Value> values(int accessor, std::optional<std::span<const uint32_t>> selection = {}) const {
        constexpr int width = sizeof(Value) / sizeof(float);
        const std::vector<float> numbers = floats(accessor, width, selection);
        std::vector<Value> result(numbers.size() / width);
        if (!result.empty())
            std::memcpy(static_cast<void*>(result.data()), numbers.data(), numbers.size() * sizeof(float));
        return result;
    }

    /// Valid while the document lives.
    ImageSource imageSource(int image) const;

private:
    struct Chunks {
        std::string_view json;
        std::string_view binary;
    };

    /// What a buffer's or an image's `uri` stands for.
    struct Resource {
        std::string file;
        std::optional<std::string_view> embedded;
    };

    struct ImageEntry {
        std::string name;
        int view = -1;
        Resource resource;
    };

    Chunks chunksOf(std::string_view bytes) const;
    void checkVersionAndExtensions(const nlohmann::json& root) const;
    Resource resourceAt(const std::string& uri);
    std::string fileNameOf(const std::string& uri) const;
    void readBuffer(const nlohmann::json& buffer, std::string_view binaryChunk);
    void parseRest(nlohmann::json root);

    /// `size` bytes at `offset` in a buffer view.
    const unsigned char* bytesIn(int view, size_t offset, size_t size) const;

    template <class Number>
    std::vector<Number> read(int accessor, int width, std::optional<std::span<const uint32_t>> selection) const;

    ModelFiles& files_;
    tinygltf::Model model_;
    std::deque<std::string> contents_;  ///< Of buffer files and data URIs.
    std::vector<std::string_view> buffers_;
    std::vector<ImageEntry> images_;
};

/// A member of an extension's object; null if there is no such object or member.
const tinygltf::Value& memberOf(const tinygltf::Value& object, const char* name);
const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const char* name);

}  // namespace wavereel
