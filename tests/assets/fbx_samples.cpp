#include "assets/fbx_samples.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "assets/fbx/records.hpp"
#include "core/text.hpp"

namespace wavereel::test {
namespace {

class BinaryFbxWriter {
public:
    BinaryFbxWriter(bool wideAndDeflated, std::map<std::string, std::string, std::less<>> rawBytes)
        : wide_(wideAndDeflated), rawBytes_(std::move(rawBytes)) {}

    std::string write(const FbxFile& file) {
        out_ = "Kaydara FBX Binary  " + bytesOf({0, 0x1A, 0}) + littleEndian(wide_ ? 7500 : file.version);
        addChildren(file.root);
        return out_;
    }

private:
    template <class Number>
    static std::string stored(const std::vector<Number>& numbers) {
        return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
    }

    std::string offset(size_t value) const { return littleEndian(value) + std::string(wide_ ? 4 : 0, '\0'); }

    void addChildren(const FbxRecord& parent) {
        for (const FbxRecord& record : parent.children) {
            std::string values;
            for (size_t i = 0; i < record.values.size(); ++i) values += valueOf(record, i);
            const size_t start = out_.size();
            out_ +=
                offset(0) + offset(record.values.size()) + offset(values.size()) + littleEndian(record.name.size(), 1);
            out_.append(record.name).append(values);
            if (!record.children.empty()) addChildren(record);
            out_.replace(start, 4, littleEndian(out_.size()));
        }
        out_ += offset(0) + offset(0) + offset(0) + '\0';
    }

    std::string valueOf(const FbxRecord& record, size_t index) const {
        const FbxValue& value = record.values[index];
        if (std::holds_alternative<int64_t>(value)) return 'L' + stored(std::vector{record.integer(index)});
        if (std::holds_alternative<double>(value)) return 'D' + stored(std::vector{record.number(index)});
        if (std::holds_alternative<FbxArray>(value)) return arrayOf(record);
        std::string text(record.text(index));
        if (const size_t colons = text.find("::"); colons != std::string::npos)
            text = text.substr(colons + 2) + bytesOf({0, 1}) + text.substr(0, colons);
        if (const auto raw = rawBytes_.find(text); raw != rawBytes_.end()) text = raw->second;
        return 'S' + littleEndian(text.size()) + text;
    }

    std::string arrayOf(const FbxRecord& record) const {
        const auto array = [&](char type, const auto& numbers) {
            const std::string data = wide_ ? zlibStream(stored(numbers)) : stored(numbers);
            return type + littleEndian(numbers.size()) + littleEndian(wide_ ? 1 : 0) + littleEndian(data.size()) + data;
        };
        const std::string_view name = record.name;
        if (name == "KeyTime") return array('l', record.array<int64_t>());
        if (name == "KeyValueFloat") return array('f', record.array<float>());
        if (name == "KeyAttrDataFloat") return array('f', record.array<int32_t>());  // The text has their bits.
        const bool isWhole =
            name.find("Index") != std::string_view::npos || name.starts_with("KeyAttr") || name == "Materials";
        return isWhole ? array('i', record.array<int32_t>()) : array('d', record.array<double>());
    }

    bool wide_;
    std::map<std::string, std::string, std::less<>> rawBytes_;
    std::string out_;
};

std::vector<glm::vec3> positionsInFile(const std::vector<std::shared_ptr<const Mesh>>& meshes) {
    std::vector<glm::vec3> positions;
    for (const auto& mesh : meshes) {
        for (const glm::vec3& position : mesh->positions) positions.push_back(position * glm::vec3(-1, 1, 1));
    }
    return positions;
}

}  // namespace

std::string encodeFbx(const std::string& text, FbxEncoding encoding,
                      const std::map<std::string, std::string, std::less<>>& rawBytes) {
    if (encoding == FbxEncoding::Text) return text;
    return BinaryFbxWriter(encoding == FbxEncoding::WideDeflatedBinary, rawBytes).write(parseFbx(text));
}

std::string fbxArray(std::string_view name, std::string_view numbers) {
    return fmt::format("{}: *{} {{\n\ta: {}\n}}\n", name, std::ranges::count(numbers, ',') + 1, numbers);
}

std::string fbxProperties(std::string_view list) {
    std::string text = "Properties70:  {\n";
    std::istringstream items{std::string(list)};
    for (std::string name, value; std::getline(items, name, '=') && std::getline(items, value, ';');) {
        text += fmt::format("\tP: \"{}\", \"\", \"\", \"A\",{}\n", trimmed(name), value);
    }
    return text + "}\n";
}

const std::string Fbx::triangle = fbxArray("Vertices", "0,0,0,1,0,0,0,1,0") + fbxArray("PolygonVertexIndex", "0,1,-3");

Fbx::Fbx() {
    set(1, "Geometry Mesh", "", "", triangle);
    addSail(2, "Sail", 0, 0);
}

void Fbx::set(int id, std::string_view kind, std::string_view name, std::string_view properties,
              std::string_view records) {
    const std::string_view type = kind.substr(0, kind.find(' '));
    objects_[id] = fmt::format("{0}: {1}, \"{0}::{2}\", \"{3}\" {{\n{4}{5}\n}}\n", type, id, name,
                               trimmed(kind.substr(type.size())), fbxProperties(properties), records);
}

void Fbx::connect(int source, int target, std::string_view property) {
    connections += property.empty() ? fmt::format("C: \"OO\",{},{}\n", source, target)
                                    : fmt::format("C: \"OP\",{},{}, \"{}\"\n", source, target, property);
}

void Fbx::addSail(int id, std::string_view name, int parent, int z, std::string_view properties) {
    set(id, "Model Mesh", name, fmt::format("Lcl Translation=0,0,{}; {}", z, properties));
    connect(id, parent);
    connect(1, id);
}

void Fbx::addTake(int id, std::string_view name, std::string_view properties) {
    set(id, "AnimationStack", name, properties);
    set(id + 1, "AnimationLayer", "Base");
    connect(id + 1, id);
}

void Fbx::addCurve(int id, int layer, int target, std::string_view property, std::string_view component,
                   std::initializer_list<int> seconds, std::string_view values, std::string_view records) {
    std::vector<int64_t> ticks;
    for (const int each : seconds) ticks.push_back(each * second);
    set(id, "AnimationCurveNode", "");
    set(id + 1, "AnimationCurve", "", "",
        fbxArray("KeyTime", fmt::to_string(fmt::join(ticks, ","))) + fbxArray("KeyValueFloat", values).append(records));
    connect(id, layer);
    connect(id, target, property);
    connect(id + 1, id, fmt::format("d|{}", component));
}

std::string Fbx::text() const {
    std::string objects;
    for (const auto& [id, object] : objects_) objects += object;
    return fmt::format(
        "; FBX 7.4.0 project file\nFBXHeaderExtension:  {{\n\tFBXVersion: 7400\n}}\n"
        "GlobalSettings:  {{\n{}}}\n{}Objects:  {{\n{}}}\nConnections:  {{\n{}}}\n",
        fbxProperties(settings), otherSections, objects, connections);
}

std::string Fbx::bytes() const {
    return encodeFbx(text(), GetParam(), rawBytes);
}

std::vector<glm::vec3> Fbx::positions() {
    const std::shared_ptr<const Model> loaded = model();
    std::vector<std::shared_ptr<const Mesh>> meshes(loaded->parts.size());
    std::ranges::transform(loaded->parts, meshes.begin(), &ModelPart::mesh);
    return positionsInFile(meshes);
}

std::vector<glm::vec3> Fbx::positionsAt(double seconds, int clip) {
    return positionsInFile(pose(*model(), std::vector{ClipTime{clip, seconds}}));
}

void PrintTo(FbxEncoding encoding, std::ostream* out) {
    *out << std::array{"Text", "Binary", "WideDeflatedBinary"}.at(static_cast<size_t>(encoding));
}

INSTANTIATE_TEST_SUITE_P(Encodings, Fbx,
                         testing::Values(FbxEncoding::Text, FbxEncoding::Binary, FbxEncoding::WideDeflatedBinary),
                         testing::PrintToStringParamName());

}  // namespace wavereel::test
