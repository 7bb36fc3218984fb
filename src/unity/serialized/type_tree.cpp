#include "unity/serialized/type_tree.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "unity/serialized/yaml_repair.hpp"

namespace wavereel::unity {
namespace {

constexpr size_t maxFieldNameBytes = 1024;

/// Names that files do not hold, but give by their offset in this list.
constexpr std::string_view commonNames =
    "AABB,AnimationClip,AnimationCurve,AnimationState,Array,Base,BitField,bitset,bool,char,ColorRGBA,Component,data,"
    "deque,double,dynamic_array,FastPropertyName,first,float,Font,GameObject,Generic Mono,GradientNEW,GUID,GUIStyle,"
    "int,list,long long,map,Matrix4x4f,MdFour,MonoBehaviour,MonoScript,m_ByteSize,m_Curve,m_EditorClassIdentifier,"
    "m_EditorHideFlags,m_Enabled,m_ExtensionPtr,m_GameObject,m_Index,m_IsArray,m_IsStatic,m_MetaFlag,m_Name,"
    "m_ObjectHideFlags,m_PrefabInternal,m_PrefabParentObject,m_Script,m_StaticEditorFlags,m_Type,m_Version,Object,"
    "pair,PPtr<Component>,PPtr<GameObject>,PPtr<Material>,PPtr<MonoBehaviour>,PPtr<MonoScript>,PPtr<Object>,"
    "PPtr<Prefab>,PPtr<Sprite>,PPtr<TextAsset>,PPtr<Texture>,PPtr<Texture2D>,PPtr<Transform>,Prefab,Quaternionf,"
    "Rectf,RectInt,RectOffset,second,set,short,size,SInt16,SInt32,SInt64,SInt8,staticvector,string,TextAsset,"
    "TextMesh,Texture,Texture2D,Transform,TypelessData,UInt16,UInt32,UInt64,UInt8,unsigned int,unsigned long long,"
    "unsigned short,vector,Vector2f,Vector3f,Vector4f,m_ScriptingClassIdentifier,Gradient,Type*,int2_storage,"
    "int3_storage,BoundsInt,m_CorrespondingSourceObject,m_PrefabInstance,m_PrefabAsset,FileSize,Hash128,"
    "RenderingLayerMask,";

/// Empty for a common name that is newer than our list.
std::string nameAt(uint32_t offset, std::string_view ownNames) {
    constexpr uint32_t common = 0x8000'0000;
    const bool isCommon = (offset & common) != 0;
    const std::string_view names = isCommon ? commonNames : ownNames;
    std::string_view name = names.substr(std::min<size_t>(offset & ~common, names.size()), maxFieldNameBytes);
    return printable(takeField(name, isCommon ? ',' : '\0'));
}

std::string hexDigits(std::string_view bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text(2 * bytes.size(), '0');
    for (size_t i = 0; i < bytes.size(); ++i) {
        text[2 * i] = digits[static_cast<uint8_t>(bytes[i]) >> 4];
        text[2 * i + 1] = digits[bytes[i] & 15];
    }
    return text;
}

template <class Real>
std::string realText(Real number) {
    if (std::isnan(number)) return "NaN";
    if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
    return fmt::to_string(number);
}

bool isInteger(const TypeNode& node) {
    return node.children.empty() && node.type != "float" && node.type != "double" && node.bytes <= 8 &&
           std::has_single_bit(node.bytes);
}

class FieldReader {
public:
    FieldReader(std::string_view bytes, std::span<const std::string> guids, ValueBudget& budget)
        : cursor_(bytes), guids_(guids), budget_(budget) {}

    Value read(const TypeNode& node, std::string key) {
        Value value{.key = std::move(key)};
        if (node.isArray) {
            readArray(node, value);
        } else if (node.children.empty()) {
            value.text = readScalar(node);
        } else if (node.type == "string") {
            value.text = printable(cursor_.take(cursor_.read<uint32_t>()));
            if (node.children.front().aligns) cursor_.alignToFour();
        } else if (node.children.size() == 1 && node.children.front().isArray &&
                   node.children.front().name == "Array") {
            value = read(node.children.front(), std::move(value.key));
        } else if (node.type == "GUID" && node.bytes == 16) {
            value.text = guidDigits(cursor_.take(16));
        } else {
            readMembers(node, value);
        }
        if (node.aligns) cursor_.alignToFour();
        budget_.spend(value);
        return value;
    }

private:
    template <class Signed>
    std::string readInteger(const TypeNode& node) {
        const bool isUnsigned =
            node.type.starts_with("UInt") || node.type.starts_with("unsigned") || node.type == "char";
        return isUnsigned ? std::to_string(cursor_.read<std::make_unsigned_t<Signed>>())
                          : std::to_string(cursor_.read<Signed>());
    }

    std::string readScalar(const TypeNode& node) {
        if (node.type == "float") return realText(cursor_.read<float>());
        if (node.type == "double") return realText(cursor_.read<double>());
        if (node.type == "bool") return cursor_.read<uint8_t>() != 0 ? "1" : "0";
        switch (node.bytes) {
            case 1: return readInteger<int8_t>(node);
            case 2: return readInteger<int16_t>(node);
            case 4: return readInteger<int32_t>(node);
            case 8: return readInteger<int64_t>(node);
            default: return static_cast<int32_t>(node.bytes) < 0 ? "" : hexDigits(cursor_.take(node.bytes));
        }
    }

    void readArray(const TypeNode& node, Value& value) {
        if (node.children.size() != 2) throw InputError("this binary file is damaged: an array has no element type");
        const TypeNode& element = node.children.back();
        const uint64_t length = cursor_.read<uint32_t>();
        if (isInteger(element)) {
            value.text = hexDigits(cursor_.take(length * element.bytes));
            if (element.aligns) cursor_.alignToFour();
        } else {
            for (uint64_t i = 0; i < length; ++i) value.items.push_back(read(element, {}));
        }
    }

    void readMembers(const TypeNode& node, Value& value) {
        std::vector<Value>& members = value.items;
        if (node.version > 1)
            budget_.spend(members.emplace_back(Value{"serializedVersion", std::to_string(node.version)}));
        for (const TypeNode& child : node.children) {
            // A script's [SerializeReference] objects come last, and each has a type tree of its own.
            if (child.type == "ManagedReferencesRegistry") break;
            members.push_back(read(child, child.name));
        }
        if (node.type.starts_with("PPtr<")) {
            value = valueOf(value.key, referenceIn(value));
        } else if (node.type == "pair" && members.size() == 2 && !members.front().text.empty()) {
            members.back().key = std::move(members.front().text);
            members.erase(members.begin());
        }
    }

    Reference referenceIn(const Value& pointer) const {
        const int64_t file = pointer["m_FileID"].integer();
        const int64_t id = pointer["m_PathID"].integer();
        if (file < 0 || file > std::ssize(guids_) || id == 0) return {};
        return {file == 0 ? "" : guids_[static_cast<size_t>(file - 1)], id};
    }

    ByteCursor cursor_;
    std::span<const std::string> guids_;
    ValueBudget& budget_;
};

}  // namespace

TypeNode readTypeTree(ByteCursor& cursor, uint64_t formatVersion) {
    constexpr uint32_t alignFlag = 0x4000;
    const uint64_t count = cursor.read<uint32_t>();
    const auto nameBytes = cursor.read<uint32_t>();
    const uint64_t nodeBytes = formatVersion >= 19 ? 32 : 24;
    ByteCursor nodes(cursor.take(count * nodeBytes));
    const std::string_view names = cursor.take(nameBytes);

    TypeNode root;
    std::vector<TypeNode*> ancestors;
    for (uint64_t i = 0; i < count; ++i) {
        ByteCursor fields(nodes.take(nodeBytes));
        const auto version = fields.read<uint16_t>();
        const auto level = fields.read<uint8_t>();
        if (level > ancestors.size() || (level == 0 && i != 0)) {
            throw InputError("this binary file is damaged: its fields do not form a tree");
        }
        if (level > limits::nesting)
            throw InputError(fmt::format("fields may be nested at most {} deep", limits::nesting));
        ancestors.resize(level);
        TypeNode& node = level == 0 ? root : ancestors.back()->children.emplace_back();
        ancestors.push_back(&node);
        node.version = version;
        node.isArray = (fields.read<uint8_t>() & 1) != 0;
        node.type = nameAt(fields.read<uint32_t>(), names);
        node.name = nameAt(fields.read<uint32_t>(), names);
        node.bytes = fields.read<uint32_t>();
        fields.take(4);  // Its index.
        node.aligns = (fields.read<uint32_t>() & alignFlag) != 0;
    }
    return root;
}

Value readFields(const TypeNode& type, std::string_view bytes, std::span<const std::string> guids,
                 ValueBudget& budget) {
    return FieldReader(bytes, guids, budget).read(type, {});
}

std::string guidDigits(std::string_view bytes) {
    std::string digits = hexDigits(bytes);
    for (size_t i = 0; i < digits.size(); i += 2) std::swap(digits[i], digits[i + 1]);
    return digits;
}

}  // namespace wavereel::unity
