#include "assets/samples.hpp"

#include <algorithm>
#include <random>

#include "assets/model_reader.hpp"

namespace wavereel::test {

std::string bytesOf(std::initializer_list<int> values) {
    return {values.begin(), values.end()};
}

std::string littleEndian(uint32_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes.push_back(static_cast<char>(value >> (8 * i)));
    return bytes;
}

std::string bigEndian(uint32_t value, int size) {
    const std::string little = littleEndian(value, size);
    return {little.rbegin(), little.rend()};
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < group.size(); ++i) bits |= static_cast<uint8_t>(group[i]) << (16 - 8 * i);
        for (size_t i = 0; i < 4; ++i) text.push_back(i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    return text;
}

std::string zlibStream(std::string_view bytes) {
    uint32_t sum = 1;
    uint32_t sumOfSums = 0;
    for (const unsigned char byte : bytes) {
        sum = (sum + byte) % 65521;
        sumOfSums = (sumOfSums + sum) % 65521;
    }
    std::string stream = bytesOf({0x78, 1});
    do {
        const std::string_view block = bytes.substr(0, 65535);
        bytes.remove_prefix(block.size());
        stream += bytesOf({bytes.empty() ? 1 : 0}) + littleEndian(block.size(), 2) + littleEndian(~block.size(), 2);
        stream += block;
    } while (!bytes.empty());
    return stream + bigEndian(sumOfSums << 16 | sum);
}

std::string pngChunk(std::string_view name, std::string_view data) {
    const std::string body = std::string(name).append(data);
    uint32_t crc = ~0U;
    for (const unsigned char byte : body) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
    }
    return bigEndian(data.size()) + body + bigEndian(~crc);
}

std::string pngFile(Size size, PngType type, std::string_view samples, int bits, std::string_view chunks) {
    const size_t rowBytes = std::max<size_t>(samples.size() / size.height, 1);
    std::string rows;
    for (size_t at = 0; at < samples.size(); at += rowBytes) rows.append(1, '\0').append(samples.substr(at, rowBytes));
    const std::string header = bigEndian(size.width) + bigEndian(size.height) + bytesOf({bits, type, 0, 0, 0});
    return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", header) + std::string(chunks) + pngChunk("IDAT", zlibStream(rows)) +
           pngChunk("IEND", "");
}

std::string pixelPng(int red, int green, int blue) {
    return pngFile({1, 1}, Rgb, bytesOf({red, green, blue}));
}

namespace {

glm::dvec3 facingOf(const Mesh& mesh, size_t first) {
    const auto at = [&](size_t corner) { return glm::dvec3(mesh.positions.at(mesh.indices[first + corner])); };
    return glm::cross(at(1) - at(0), at(2) - at(0));
}

}  // namespace

double areaOf(const Mesh& mesh) {
    double area = 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) area += glm::length(facingOf(mesh, i)) / 2;
    return area;
}

double volumeOf(const Mesh& mesh) {
    double volume = 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        volume += glm::dot(glm::dvec3(mesh.positions[mesh.indices[i]]), facingOf(mesh, i)) / 6;
    }
    return volume;
}

void expectWellFormed(const Mesh& mesh) {
    ASSERT_EQ(mesh.normals.size(), mesh.positions.size());
    for (const size_t size : {mesh.uvs.size(), mesh.uvs2.size(), mesh.uvs3.size(), mesh.uvs4.size(),
                              mesh.tangents.size(), mesh.colors.size()}) {
        ASSERT_TRUE(size == 0 || size == mesh.positions.size());
    }
    for (const glm::vec3& normal : mesh.normals) ASSERT_NEAR(glm::length(normal), 1, 1e-5);
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
        ASSERT_GE(glm::dot(facingOf(mesh, i - i % 3), glm::dvec3(mesh.normals[mesh.indices[i]])), 0) << "corner " << i;
    }
}

std::shared_ptr<const Model> ModelTest::load(const std::string& name, std::string_view bytes, MissingFiles missing) {
    diagnostics = {};
    inputs = {};
    return cache.model(folder.write(name, bytes), inputs, diagnostics, missing);
}

std::string ModelTest::refusalOf(const std::string& name, std::string_view bytes) {
    try {
        load(name, bytes);
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

std::optional<Model> modelIn(const std::string& name, std::string_view bytes) {
    InputFiles inputs{ReadScope(std::span<const std::filesystem::path>())};
    ModelFiles files(name, inputs, {});
    try {
        return readModel(bytes, files);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

namespace {

/// With new normals, up to the first node that is refused.
std::vector<ModelPart> partsOfNodesIn(const std::string& name, std::string_view bytes) {
    InputFiles inputs{ReadScope(std::span<const std::filesystem::path>())};
    ModelFiles files(name, inputs, {});
    std::vector<ModelPart> parts;
    try {
        const ModelTree tree = readModelTree(bytes, files);
        for (const auto& [node, index] : tree.nodeWithMesh) {
            const Model model = modelOf(tree, {.node = node, .smoothingDegrees = 45}, true);
            parts.insert(parts.end(), model.parts.begin(), model.parts.end());
        }
    } catch (const InputError&) {
        return parts;
    }
    return parts;
}

}  // namespace

testing::AssertionResult survivesDamage(const std::string& name, const std::string& bytes) {
    std::mt19937 random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        std::string damaged = bytes;
        for (int edit = 0; edit <= trial % 3; ++edit) {
            const size_t at = random() % damaged.size();
            const std::string other = bytes.substr(random() % bytes.size(), trial % 2 == 0 ? 1 : random() % 20);
            damaged.replace(at, 1, trial % 5 == 0 ? std::string(1, static_cast<char>(random())) : other);
        }
        const std::optional<Model> model = modelIn(name, damaged);
        if (!model) continue;
        std::vector<ModelPart> parts = partsOfNodesIn(name, damaged);
        parts.insert(parts.end(), model->parts.begin(), model->parts.end());
        for (const ModelPart& part : parts) {
            const Mesh& mesh = *part.mesh;
            const bool isSound = !mesh.indices.empty() && std::ranges::max(mesh.indices) < mesh.positions.size() &&
                                 mesh.normals.size() == mesh.positions.size() && std::isfinite(areaOf(mesh));
            if (!isSound) return testing::AssertionFailure() << "trial " << trial << " gave a broken mesh";
        }
    }
    return testing::AssertionSuccess();
}

std::string ModelTest::messages() const {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all()) text += toString(diagnostic) + '\n';
    return text;
}

}  // namespace wavereel::test
