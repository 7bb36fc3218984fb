#include "shaderlab/graph/graph.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/text.hpp"

namespace wavereel::shaderlab::graph {
namespace {

constexpr size_t maxSlots = 256;
constexpr size_t maxGraphInputs = 1024;

/// An object of the file, and its class.
struct Object {
    std::string type;
    Fields fields;
};

std::string without(std::string text, std::string_view start, std::string_view end) {
    if (text.starts_with(start)) text.erase(0, start.size());
    if (text.ends_with(end)) text.resize(text.size() - end.size());
    return text;
}

std::string className(const Fields& fullName) {
    const std::string& name = fullName.text();
    return identifierOf(std::string_view(name).substr(name.rfind('.') + 1));
}

std::string firstText(const Fields& owner, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (!owner[key].text().empty()) return owner[key].text();
    }
    return {};
}

/// The block that stands for a slot of a master node.
std::string blockOfMasterSlot(const Node& master, int id) {
    constexpr std::string_view normals[] = {"NormalTS", "NormalOS", "NormalWS"};
    const std::string_view normal = normals[std::clamp(master.fields["m_NormalDropOffSpace"].integer(), 0, 2)];
    const std::string_view blocks[] = {"BaseColor", normal,  "Metallic",           "Specular", "Emission", "Smoothness",
                                       "Occlusion", "Alpha", "AlphaClipThreshold", "Position", "Normal",   "Tangent"};
    constexpr int firstOfVertex = 9;
    if (id < 0 || id >= std::ssize(blocks)) return {};
    if (id >= firstOfVertex) return fmt::format("VertexDescription.{}", blocks[id]);
    if (master.type.starts_with("Sprite")) return id == 0 ? "SurfaceDescription.SpriteColor" : "";
    return fmt::format("SurfaceDescription.{}", blocks[id]);
}

/// From version 10 on, objects lie side by side and name one another by id. Before, each lay in its owner, as a string.
class GraphReader {
public:
    explicit GraphReader(const std::vector<Fields>& objects) : root_(objects.front()) {
        for (const Fields& object : objects) objects_.emplace(object["m_ObjectId"].text(), object);
    }

    Graph run() {
        if (!root_["m_Nodes"].exists() && !root_["m_SerializableNodes"].exists())
            throw InputError(root_.where(), "this JSON is no Shader Graph, since it has no list of nodes");
        for (const char* list :
             {"m_Properties", "m_Keywords", "m_Dropdowns", "m_SerializedProperties", "m_SerializedKeywords"}) {
            for (const Object& input : objectsIn(root_[list])) addInput(input);
        }
        for (const char* list : {"m_Nodes", "m_SerializableNodes"}) {
            for (const Object& node : objectsIn(root_[list])) addNode(node);
        }
        for (const Fields& edge : root_["m_Edges"].items()) addEdge(edge);
        for (const Object& edge : objectsIn(root_["m_SerializableEdges"])) addEdge(edge.fields);
        for (const Object& target : objectsIn(root_["m_ActiveTargets"])) addTarget(target);
        joinLocalVariables();
        findOutputs();
        return std::move(graph_);
    }

private:
    /// Nothing if it has been taken before: an object has one owner, though a merge may leave it listed twice.
    std::optional<Object> take(const Fields& entry) {
        if (entry["JSONnodeData"].exists())
            return Object{className(entry["typeInfo.fullName"]), entry["JSONnodeData"].embedded()};
        const auto found = objects_.find(entry["m_Id"].text());
        if (found == objects_.end()) {
            throw InputError(entry.where(), fmt::format("this names the object \"{}\", which the file lacks",
                                                        identifierOf(entry["m_Id"].text())));
        }
        if (!found->second.exists()) return std::nullopt;
        const Fields fields = std::exchange(found->second, {});
        return Object{className(fields["m_Type"]), fields};
    }

    std::vector<Object> objectsIn(const Fields& list) {
        std::vector<Object> objects;
        for (const Fields& entry : list.items()) {
            if (std::optional<Object> object = take(entry)) objects.push_back(std::move(*object));
        }
        return objects;
    }

    void addInput(const Object& object) {
        const Fields& fields = object.fields;
        if (graph_.inputs.size() == maxGraphInputs)
            throw InputError(fields.where(), fmt::format("a graph may have at most {} properties", maxGraphInputs));
        Input input{.type = without(object.type, "Shader", "ShaderProperty"),
                    .reference = identifierOf(firstText(fields, {"m_OverrideReferenceName", "m_DefaultReferenceName"})),
                    .label = fields["m_Name"].text(),
                    .guid = fields["m_Guid.m_GuidSerialized"].text(),
                    .fields = fields};
        if (input.type == "Texture") input.type = "Texture2D";
        if (input.reference.empty()) input.reference = identifierOf(input.type + "_" + input.guid.substr(0, 8));
        // The 2D renderer's picture of what lies behind.
        if (input.reference == "_CameraSortingLayerTexture") input.reference = "_CameraOpaqueTexture";
        for (const std::string& key : {input.guid, fields["m_ObjectId"].text()}) {
            if (!key.empty()) inputs_.emplace(key, graph_.inputs.size());
        }
        graph_.inputs.push_back(std::move(input));
    }

    void addNode(const Object& object) {
        const Fields& fields = object.fields;
        if (!nodes_.emplace(firstText(fields, {"m_ObjectId", "m_GuidSerialized"}), graph_.nodes.size()).second) return;
        Node& node = graph_.nodes.emplace_back(
            Node{.type = without(object.type, "", "Node"), .fields = fields, .length = fields.length()});
        const Fields slots = fields[fields["m_Slots"].exists() ? "m_Slots" : "m_SerializableSlots"];
        if (slots.items().size() > maxSlots) node.fail(fmt::format("has more than {} ports", maxSlots));
        for (const auto& [type, slot] : objectsIn(slots)) {
            node.slots.push_back({.type = without(type, "", "MaterialSlot"),
                                  .id = slot["m_Id"].integer(),
                                  .name = firstText(slot, {"m_ShaderOutputName", "m_DisplayName"}),
                                  .isOutput = slot["m_SlotType"].flag(),
                                  .fields = slot});
            node.length += slot.length();
        }
        const auto input = inputs_.find(firstText(fields, {"m_Property.m_Id", "m_Keyword.m_Id", "m_Dropdown.m_Id",
                                                           "m_PropertyGuidSerialized", "m_KeywordGuidSerialized"}));
        if (input == inputs_.end()) return;
        node.input = input->second;
        node.length += graph_.inputs[input->second].fields.length();
    }

    std::optional<Port> portAt(const Fields& end, bool isOutput) const {
        const auto node = nodes_.find(firstText(end, {"m_Node.m_Id", "m_NodeGUIDSerialized"}));
        if (node == nodes_.end()) return std::nullopt;
        const std::vector<Slot>& slots = graph_.nodes[node->second].slots;
        const auto slot = std::ranges::find(slots, end["m_SlotId"].integer(), &Slot::id);
        if (slot == slots.end() || slot->isOutput != isOutput) return std::nullopt;
        return Port{node->second, static_cast<size_t>(slot - slots.begin())};
    }

    /// Unity too drops an edge that has lost one of its ends.
    void addEdge(const Fields& edge) {
        const std::optional<Port> from = portAt(edge["m_OutputSlot"], true);
        const std::optional<Port> to = portAt(edge["m_InputSlot"], false);
        if (from && to) graph_.nodes[to->node].slots[to->slot].source = from;
    }

    /// Tuanjie, the Chinese Unity, has two nodes that stand for an edge. The one that reads gets the other's input.
    void joinLocalVariables() {
        std::map<std::string, Port> variables;
        for (const Node& node : graph_.nodes) {
            if (node.type == "LocalVariableRegister" && !node.slots.empty() && node.slots[0].source)
                variables.emplace(node.fields["m_Variable"].text(), *node.slots[0].source);
        }
        for (Node& node : graph_.nodes) {
            const auto variable = variables.find(node.fields["m_Variable"].text());
            if (node.type == "GetLocalVariable" && variable != variables.end())
                node.slots.push_back({.source = variable->second});
        }
    }

    void addTarget(const Object& object) {
        Target target{.pipeline = without(object.type, "", "Target"), .parts = {object.fields}};
        const Fields chosen = object.fields["m_ActiveSubTarget"];
        if (const std::optional<Object> sub = chosen["m_Id"].text().empty() ? std::nullopt : take(chosen)) {
            target.material = without(sub->type, target.pipeline, "SubTarget");
            target.parts.push_back(sub->fields);
        }
        for (const Object& data : objectsIn(object.fields["m_Datas"])) {
            if (data.type == target.material + "Data") target.parts.insert(target.parts.begin(), data.fields);
        }
        graph_.targets.push_back(std::move(target));
    }

    void findOutputs() {
        std::optional<size_t> master;
        for (size_t index = 0; index < graph_.nodes.size(); ++index) {
            const Node& node = graph_.nodes[index];
            const bool isActive =
                node.fields["m_GuidSerialized"].text() == root_["m_ActiveOutputNodeGuidSerialized"].text();
            if (node.type.ends_with("Master") && (!master || isActive)) master = index;
            if (node.type == "Block" && !node.slots.empty())
                graph_.outputs[node.fields["m_SerializedDescriptor"].text()] = {index, 0};
            for (size_t slot = 0; node.type == "SubGraphOutput" && slot < node.slots.size(); ++slot)
                graph_.outputs[std::to_string(node.slots[slot].id)] = {index, slot};
        }
        if (master) addMaster(*master);
    }

    void addMaster(size_t index) {
        const Node& node = graph_.nodes[index];
        const std::string material = node.type == "PBRMaster" ? "Lit" : without(node.type, "", "Master");
        const bool isUniversal = isAmong(node.type, "PBRMaster UnlitMaster SpriteLitMaster SpriteUnlitMaster");
        graph_.targets.push_back({isUniversal ? "Universal" : "HD", material, {node.fields}});
        for (size_t slot = 0; slot < node.slots.size(); ++slot)
            graph_.outputs[blockOfMasterSlot(node, node.slots[slot].id)] = {index, slot};
    }

    Fields root_;
    std::map<std::string, Fields> objects_;  ///< These three are by id.
    std::map<std::string, size_t> inputs_;
    std::map<std::string, size_t> nodes_;
    Graph graph_;
};

}  // namespace

void Node::fail(std::string_view complaint) const {
    const std::string title = inOneLine(fields["m_Name"].text());
    throw InputError(fields.where(), fmt::format("the node \"{}\" {}", title.empty() ? type : title, complaint));
}

Fields Target::operator[](std::string_view key) const {
    const auto found = std::ranges::find_if(parts, [&](const Fields& part) { return part[key].exists(); });
    return found == parts.end() ? Fields() : (*found)[key];
}

Graph parseGraph(std::string_view text, const std::string& fileName) {
    const std::vector<Fields> objects = parseObjects(text, fileName);
    if (objects.empty()) throw InputError({fileName}, "this file holds no graph");
    return GraphReader(objects).run();
}

std::string identifierOf(std::string_view name) {
    constexpr size_t longest = 256;
    std::string identifier(!name.empty() && isDigit(name[0]) ? "_" : "");
    for (const char c : name.substr(0, longest)) identifier += isWordCharacter(c) ? c : '_';
    const bool boundsProgram = isAmong(identifier, "CGINCLUDE CGPROGRAM ENDCG ENDGLSL ENDHLSL HLSLINCLUDE HLSLPROGRAM");
    return boundsProgram ? identifier + "_" : identifier;
}

std::string inOneLine(std::string text) {
    std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; }, ' ');
    return text;
}

}  // namespace wavereel::shaderlab::graph
