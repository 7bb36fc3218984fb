#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/glm.hpp>

// Writes Shader Graph files for tests. Types are Unity's classes without their endings, and `fields` are members of a
// JSON object, without its braces.

namespace wavereel::test::graphs {

using glm::vec2;
using glm::vec3;
using glm::vec4;

/// A scalar or a vector. Its parts are what an edge to a Vector 4 port makes of it.
struct Numbers {
    Numbers(double value) : parts(static_cast<float>(value)), width(1) {}
    Numbers(vec2 value) : parts(value, 0, 1), width(2) {}
    Numbers(vec3 value) : parts(value, 1), width(3) {}
    Numbers(vec4 value) : parts(value), width(4) {}

    std::string type() const { return fmt::format("Vector{}", width); }
    std::string json(std::string_view keys = "xyzw") const {
        if (width == 1) return fmt::format("{}", parts.x);
        return fmt::format(R"({{"{}": {}, "{}": {}, "{}": {}, "{}": {}}})", keys[0], parts.x, keys[1], parts.y, keys[2],
                           parts.z, keys[3], parts.w);
    }

    vec4 parts;
    int width;
};

/// An output of a node.
struct Wire {
    size_t node = 0;
    size_t port = 0;
};

struct Port {
    std::string name;
    std::string type;
    std::string fields;
    std::optional<Wire> source;
    std::optional<Numbers> fed;  ///< By a node that is made for it.
    bool isOutput = false;
};

inline std::string jsonString(std::string_view text) {
    std::string json = "\"";
    for (const unsigned char c : text)
        json += c < ' ' || c == '"' || c == '\\' ? fmt::format("\\u{:04x}", c) : std::string(1, c);
    return json + "\"";
}

inline std::string field(std::string_view key, int value) {
    return fmt::format(R"("{}": {})", key, value);
}

inline std::string stored(const Numbers& value) {
    return R"("m_Value": )" + value.json();
}

/// What a texture's slot, property or node holds. `kind` is "texture", "textureArray" or "cubemap".
inline std::string imageField(std::string_view key, std::string_view guid, std::string_view kind = "texture") {
    return fmt::format(R"("{}": {{"{}": {}}})", key, kind == "cubemap" ? "m_SerializedCubemap" : "m_SerializedTexture",
                       jsonString(fmt::format(R"({{"{}": {{"guid": "{}"}}}})", kind, guid)));
}

inline std::string metaFile(std::string_view guid, std::string_view settings = "") {
    return fmt::format("fileFormatVersion: 2\nguid: {}\nTextureImporter:\n  {}\n", guid, settings);
}

inline Port in(const std::string& name, const Numbers& value) {
    return {.name = name, .type = value.type(), .fields = stored(value)};
}

inline Port in(const std::string& name, const std::string& type, Wire source) {
    return {.name = name, .type = type, .source = source};
}

inline Port unwired(const std::string& name, const std::string& type, const std::string& fields = "") {
    return {.name = name, .type = type, .fields = fields};
}

inline Port dynamic(const std::string& name, const Numbers& value) {
    return {.name = name, .type = "DynamicVector", .fed = value};
}

inline Port dynamic(const std::string& name, Wire source) {
    return in(name, "DynamicVector", source);
}

inline Port out(const std::string& type, const std::string& name = "Out") {
    return {.name = name, .type = type, .isOutput = true};
}

inline Port out(int width, const std::string& name = "Out") {
    return out(fmt::format("Vector{}", width), name);
}

enum class Format { Current, Old };

class GraphBuilder {
public:
    /// With no `material` it is a sub graph. `settings` are the target's, or the master node's.
    explicit GraphBuilder(std::string material = "Unlit", std::string settings = "", std::string pipeline = "Universal")
        : material_(std::move(material)), settings_(std::move(settings)), pipeline_(std::move(pipeline)) {}

    /// Gives its first output, which is a dynamic "Out" if `ports` has none. A port's id is its place in the list.
    Wire add(const std::string& type, std::vector<Port> ports = {}, const std::string& fields = "") {
        if (std::ranges::none_of(ports, &Port::isOutput)) ports.push_back(out("DynamicVector"));
        const size_t first = std::ranges::find_if(ports, &Port::isOutput) - ports.begin();
        for (Port& port : ports) feed(port);
        nodes_.push_back({type, std::move(ports), fields});
        return {nodes_.size() - 1, first};
    }

    /// Another output of the same node.
    Wire output(Wire wire, const std::string& name) const {
        const std::vector<Port>& ports = nodes_[wire.node].ports;
        return {wire.node, static_cast<size_t>(std::ranges::find(ports, name, &Port::name) - ports.begin())};
    }

    Wire constant(const Numbers& value) {
        std::vector<Port> ports{out(value.width)};
        for (int part = 0; part < value.width; ++part) ports.push_back(in({"XYZW"[part]}, value.parts[part]));
        return add(value.type(), ports);
    }

    /// Puts a property, a "Keyword" or a "Dropdown" on the blackboard, and gives the fields of a node that reads it.
    std::string declare(const std::string& type, const std::string& reference, const std::string& fields,
                        const std::string& label = "") {
        const bool isProperty = type != "Keyword" && type != "Dropdown";
        const std::string list = isProperty ? "Properties" : type + "s";
        blackboard_.push_back({list, isProperty ? type + "ShaderProperty" : "Shader" + type, "guid of " + reference,
                               joined({fields, R"("m_Name": )" + jsonString(label),
                                       R"("m_DefaultReferenceName": )" + jsonString(reference),
                                       fmt::format(R"("m_Guid": {{"m_GuidSerialized": {}}})", guidOf(reference))})});
        return fmt::format(R"("m_{}": {{"m_Id": {}}})", isProperty ? "Property" : type, guidOf(reference));
    }

    Wire property(const std::string& type, const std::string& reference, const std::string& fields,
                  const std::string& label = "") {
        return add("Property", {out(type)}, declare(type, reference, fields, label));
    }

    /// A Custom Function node with its code in a string.
    Wire function(const std::string& body, std::vector<Port> ports, const std::string& name = "Custom") {
        return add("CustomFunction", std::move(ports),
                   fmt::format(R"("m_SourceType": 1, "m_FunctionName": {}, "m_FunctionBody": {})", jsonString(name),
                               jsonString(body)));
    }

    /// Its outputs come first in `ports`, in their sub graph's order. Each input is named for a property's reference.
    Wire subGraph(const std::string& guid, std::vector<Port> ports, const std::string& fields = "") {
        std::vector<std::string> guids;
        std::vector<size_t> ids;
        for (size_t id = 0; id < ports.size(); ++id) {
            if (ports[id].isOutput) continue;
            guids.push_back(guidOf(std::exchange(ports[id].name, "Renamed")));
            ids.push_back(id);
        }
        return add(
            "SubGraph", std::move(ports),
            joined({fields, fmt::format(R"("m_PropertyGuids": [{}], "m_PropertyIds": [{}], "m_SerializedSubGraph": {})",
                                        fmt::join(guids, ", "), fmt::join(ids, ", "),
                                        jsonString(R"({"subGraph": {"guid": ")" + guid + "\"}}"))}));
    }

    /// A block, such as "BaseColor", "Position" or the custom interpolator "Name#3"; or an output of a sub graph.
    GraphBuilder& set(Port port) {
        feed(port);
        results_.push_back(std::move(port));
        return *this;
    }

    GraphBuilder& show(Wire color) { return set(in("BaseColor", "ColorRGB", color)); }

    const std::string& typeOf(Wire wire) const { return nodes_[wire.node].type; }

    std::string text(Format format = Format::Current) const {
        File file{format};
        std::vector<std::string> root;
        for (const std::string list : {"Properties", "Keywords", "Dropdowns"}) {
            std::vector<std::string> entries;
            for (const Entry& entry : blackboard_) {
                if (entry.list == list) entries.push_back(file.add(entry.type, entry.id, entry.fields));
            }
            root.push_back(listOf((format == Format::Old ? "m_Serialized" : "m_") + list, entries));
        }
        std::vector<std::string> nodes;
        std::vector<std::string> edges;
        for (const Node& node : withResults(format)) nodes.push_back(file.add(node, nodes.size(), edges));
        root.push_back(listOf(file.key("Nodes"), nodes));
        root.push_back(listOf(file.key("Edges"), edges));
        if (format == Format::Current && !material_.empty()) {
            const std::string sub = file.add(pipeline_ + material_ + "SubTarget", "sub", "");
            root.push_back(listOf(
                "m_ActiveTargets",
                {file.add(pipeline_ + "Target", "target", joined({settings_, R"("m_ActiveSubTarget": )" + sub}))}));
        }
        return "{" + joined(root) + "}\n" + file.objects;
    }

private:
    struct Node {
        std::string type;
        std::vector<Port> ports;  ///< One with no type leaves its id unused.
        std::string fields;
    };

    struct Entry {
        std::string list, type, id, fields;
    };

    /// Each `add` gives what stands for the object in its owner.
    struct File {
        Format format;
        std::string objects;

        std::string key(const std::string& list) const {
            return (format == Format::Old ? "m_Serializable" : "m_") + list;
        }

        std::string add(const std::string& type, const std::string& id, const std::string& fields) {
            const std::string name = jsonString("UnityEditor.ShaderGraph." + type);
            if (format == Format::Old) {
                return fmt::format(
                    R"({{"typeInfo": {{"fullName": {}}}, "JSONnodeData": {}}})", name,
                    jsonString("{" + joined({R"("m_GuidSerialized": )" + jsonString(id), fields}) + "}"));
            }
            objects += "{" + joined({R"("m_Type": )" + name, R"("m_ObjectId": )" + jsonString(id), fields}) + "}\n";
            return R"({"m_Id": )" + jsonString(id) + "}";
        }

        std::string add(const Node& node, size_t index, std::vector<std::string>& edges) {
            std::vector<std::string> slots;
            for (size_t id = 0; id < node.ports.size(); ++id) {
                const Port& port = node.ports[id];
                if (port.type.empty()) continue;
                slots.push_back(add(port.type + "MaterialSlot", fmt::format("n{}s{}", index, id),
                                    joined({field("m_Id", id), field("m_SlotType", port.isOutput), port.fields,
                                            R"("m_ShaderOutputName": )" + jsonString(port.name)})));
                if (!port.source) continue;
                const std::string ends =
                    fmt::format(R"("m_OutputSlot": {}, "m_InputSlot": {})", end(*port.source), end({index, id}));
                edges.push_back(format == Format::Old ? add("Edge", "", ends) : "{" + ends + "}");
            }
            return add(node.type + (node.type == "RedirectNodeData" ? "" : "Node"), fmt::format("n{}", index),
                       joined({withLink(node.fields), listOf(key("Slots"), slots)}));
        }

        /// An old node names an entry of the blackboard by its GUID, which here is also its id.
        std::string withLink(std::string fields) const {
            constexpr std::string_view link = R"(": {"m_Id": )";
            const size_t at = fields.find(link);
            if (format == Format::Current || at == std::string::npos) return fields;
            return fields.erase(fields.find('}', at), 1).replace(at, link.size(), R"(GuidSerialized": )");
        }

        std::string end(Wire wire) const {
            if (format == Format::Old)
                return fmt::format(R"({{"m_NodeGUIDSerialized": "n{}", "m_SlotId": {}}})", wire.node, wire.port);
            return fmt::format(R"({{"m_Node": {{"m_Id": "n{}"}}, "m_SlotId": {}}})", wire.node, wire.port);
        }
    };

    static std::string joined(std::vector<std::string> parts) {
        std::erase(parts, "");
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    static std::string listOf(const std::string& key, const std::vector<std::string>& items) {
        return fmt::format(R"("{}": [{}])", key, joined(items));
    }

    static std::string guidOf(const std::string& reference) { return jsonString("guid of " + reference); }

    void feed(Port& port) {
        if (port.fed) port.source = constant(*port.fed);
    }

    std::vector<Node> withResults(Format format) const {
        const std::vector<std::string> masterSlots{"BaseColor",          "NormalTS",   "Metallic",  "Specular",
                                                   "Emission",           "Smoothness", "Occlusion", "Alpha",
                                                   "AlphaClipThreshold", "Position",   "Normal",    "Tangent"};
        constexpr size_t firstOfVertex = 9;
        std::vector<Node> nodes = nodes_;
        if (material_.empty()) {
            nodes.push_back({"SubGraphOutput", results_});
            return nodes;
        }
        Node master{(material_ == "Lit" ? "PBR" : material_) + "Master", std::vector<Port>(masterSlots.size()),
                    settings_};
        for (const Port& port : results_) {
            const size_t id = std::ranges::find(masterSlots, port.name) - masterSlots.begin();
            const bool isVertex =
                (id >= firstOfVertex && id < masterSlots.size()) || port.name.find('#') != std::string::npos;
            const std::string block = (isVertex ? "VertexDescription." : "SurfaceDescription.") + port.name;
            if (format == Format::Old) master.ports.at(id) = port;
            if (format == Format::Current)
                nodes.push_back({"Block", {port}, R"("m_SerializedDescriptor": )" + jsonString(block)});
        }
        if (format == Format::Old) nodes.push_back(master);
        return nodes;
    }

    std::string material_;
    std::string settings_;
    std::string pipeline_;
    std::vector<Entry> blackboard_;
    std::vector<Node> nodes_;
    std::vector<Port> results_;
};

}  // namespace wavereel::test::graphs
