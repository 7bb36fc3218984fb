#include <algorithm>
#include <limits>
#include <map>

#include "assets/gltf/document.hpp"
#include "core/limits.hpp"

namespace wavereel {
namespace {

template <class Stored>
double componentOf(const unsigned char* bytes, bool normalized) {
    Stored stored;
    std::memcpy(&stored, bytes, sizeof(stored));
    const auto value = static_cast<double>(stored);
    return normalized ? std::max(value / std::numeric_limits<Stored>::max(), -1.0) : value;
}

double componentOf(const unsigned char* bytes, int type, bool normalized) {
    switch (type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return componentOf<int8_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return componentOf<uint8_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT: return componentOf<int16_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return componentOf<uint16_t>(bytes, normalized);
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return componentOf<float>(bytes, false);
        default: return componentOf<uint32_t>(bytes, normalized);
    }
}

}  // namespace

size_t GltfDocument::countOf(int accessor) const {
    const size_t count = at(model_.accessors, accessor, "accessor").count;
    if (count > 3 * limits::meshTriangles) {
        throw InputError(fmt::format("accessor {} has {} elements, and the limit is {}", accessor, count,
                                     3 * limits::meshTriangles));
    }
    return count;
}

template <class Number>
std::vector<Number> GltfDocument::read(int accessor, int width,
                                       std::optional<std::span<const uint32_t>> selection) const {
    const size_t count = countOf(accessor);
    const tinygltf::Accessor& source = model_.accessors[accessor];
    const auto sizeOf = [&](int type) {
        if (type < TINYGLTF_COMPONENT_TYPE_BYTE || type > TINYGLTF_COMPONENT_TYPE_FLOAT) {
            throw InputError(fmt::format("accessor {} has the unknown component type {}", accessor, type));
        }
        return static_cast<size_t>(tinygltf::GetComponentSizeInBytes(type));
    };
    if (tinygltf::GetNumComponentsInType(source.type) != width) {
        throw InputError(fmt::format("accessor {} should have {} numbers an element", accessor, width));
    }
    const size_t componentSize = sizeOf(source.componentType);
    const size_t elementSize = width * componentSize;

    // An accessor without a view is all zeros, but for its sparse elements.
    const unsigned char* dense = nullptr;
    size_t stride = 0;
    if (source.bufferView != -1 && count > 0) {
        stride = std::max(at(model_.bufferViews, source.bufferView, "buffer view").byteStride, elementSize);
        dense = bytesIn(source.bufferView, source.byteOffset, (count - 1) * stride + elementSize);
    }
    std::map<size_t, const unsigned char*> sparse;
    if (source.sparse.isSparse) {
        const auto& indices = source.sparse.indices;
        const auto& replacements = source.sparse.values;
        const size_t changes = static_cast<uint32_t>(source.sparse.count);
        const size_t indexSize = sizeOf(indices.componentType);
        const unsigned char* index = bytesIn(indices.bufferView, indices.byteOffset, changes * indexSize);
        const unsigned char* value = bytesIn(replacements.bufferView, replacements.byteOffset, changes * elementSize);
        for (size_t i = 0; i < changes; ++i) {
            const double element = componentOf(index + i * indexSize, indices.componentType, false);
            if (!(element >= 0 && element < count))
                throw InputError(fmt::format("accessor {} has a sparse index out of range", accessor));
            sparse.emplace_hint(sparse.end(), static_cast<size_t>(element), value + i * elementSize);
        }
    }

    std::vector<Number> numbers((selection ? selection->size() : count) * width);
    for (size_t i = 0; i * width < numbers.size(); ++i) {
        const size_t element = selection ? (*selection)[i] : i;
        if (element >= count) throw InputError(fmt::format("accessor {} has no element {}", accessor, element));
        const auto replaced = sparse.find(element);
        const unsigned char* bytes = replaced != sparse.end() ? replaced->second : dense + element * stride;
        for (int part = 0; bytes != nullptr && part < width; ++part) {
            numbers[i * width + part] =
                static_cast<Number>(componentOf(bytes + part * componentSize, source.componentType, source.normalized));
        }
    }
    return numbers;
}

std::vector<float> GltfDocument::floats(int accessor, int width,
                                        std::optional<std::span<const uint32_t>> selection) const {
    return read<float>(accessor, width, selection);
}

std::vector<uint32_t> GltfDocument::integers(int accessor) const {
    const int type = at(model_.accessors, accessor, "accessor").componentType;
    if (type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE && type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT &&
        type != TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT) {
        throw InputError(fmt::format("accessor {} should hold unsigned integers", accessor));
    }
    return read<uint32_t>(accessor, 1, {});
}

}  // namespace wavereel
