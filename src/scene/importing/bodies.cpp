#include "scene/importing/bodies.hpp"

#include <algorithm>

#include "scene/importing/colliders.hpp"
#include "scene/importing/json_values.hpp"

namespace wavereel::importing {
namespace {

bool hasDynamicRigidbody(const Node& node) {
    const Part* rigidbody = node.find("Rigidbody");
    return rigidbody != nullptr && !(*rigidbody)["m_IsKinematic"].flag();
}

/// The colliders of each node's body. A dynamic one gathers those below it; any other collider follows its own node.
std::map<const Node*, std::vector<const Part*>> collidersByOwner(const Hierarchy& hierarchy) {
    std::map<const Node*, std::vector<const Part*>> colliders;
    std::map<const Node*, const Node*> carriers{{nullptr, nullptr}};
    for (const Node& node : hierarchy.nodes()) {
        const Node* own = hasDynamicRigidbody(node) ? &node : nullptr;
        const Node* carrier = carriers[&node] = node.find("Rigidbody") != nullptr ? own : carriers[node.parent];
        for (const Part* component : node.components) {
            if (isSolidCollider(*component)) colliders[carrier != nullptr ? carrier : &node].push_back(component);
        }
    }
    return colliders;
}

/// Equal for meshes that collide alike.
std::string solidOf(const Json& mesh) {
    const Json* shape = mesh.find("shape");
    return toText(shape != nullptr && mesh.find("size") == nullptr ? *shape : mesh);
}

class BodyWriter {
public:
    explicit BodyWriter(Conversion& conversion)
        : conversion_(conversion),
          physics_(conversion.files.context().project.settings("DynamicsManager")),
          colliders_(collidersByOwner(conversion.hierarchy)) {
        for (const auto& [owner, colliders] : colliders_)
            hasMaterials_ = hasMaterials_ || !materialOf(*colliders[0]).isEmpty();
    }

    void add(const Node& node) {
        const bool isDynamic = hasDynamicRigidbody(node);
        const std::vector<const Part*>& colliders = colliders_[&node];
        Json shapes = shapesOf(colliders, node);
        if (!isDynamic && shapes.items.empty()) return;

        Json& object = conversion_.objectOf(node);
        Json body = objectJson();
        if (!isDynamic) put(body, "type", textJson(node.find("Rigidbody") != nullptr ? "kinematic" : "static"));
        if (isDynamic) putMotion(body, *node.find("Rigidbody"));
        if (!colliders.empty()) putSurface(body, materialOf(*colliders[0]));
        const Json* drawn = object.find("mesh");
        const bool isDrawn = drawn != nullptr && shapes.items.size() == 1 && shapes.items[0].items.size() == 1 &&
                             solidOf(shapes.items[0].items[0]) == solidOf(*drawn);
        if (!isDrawn) put(body, "collider", shapes.items.size() == 1 ? shapes.items[0] : shapes);
        put(object, "body", std::move(body));
    }

private:
    Json shapesOf(const std::vector<const Part*>& colliders, const Node& owner) {
        Json shapes = listJson();
        for (const Part* collider : colliders) {
            try {
                if (Json shape = colliderJson(conversion_, *collider, owner); !shape.isNull())
                    shapes.items.push_back(std::move(shape));
            } catch (const InputError& failure) {
                conversion_.report(Severity::Warning, *collider,
                                   "its collider is left out: " + failure.diagnostics().front().message);
            }
        }
        return shapes;
    }

    /// Empty for Unity's default.
    const unity::Value& materialOf(const Part& collider) {
        const Asset own = conversion_.assetAt(collider, collider["m_Material"]);
        return conversion_.files.fieldsOf(own.isNull() ? conversion_.assetAt(collider, physics_["m_DefaultMaterial"])
                                                       : own);
    }

    void putSurface(Json& body, const unity::Value& material) const {
        const auto ruleOf = [&](std::string_view field) {
            constexpr const char* rules[] = {"average", "minimum", "multiply", "maximum"};
            return textJson(rules[std::clamp<int64_t>(material[field].integer(), 0, 3)]);
        };
        const auto either = [&](const char* older, const char* newer) {
            return material[older].isEmpty() ? newer : older;
        };
        putUnless(body, "friction",
                  std::clamp(material[either("dynamicFriction", "m_DynamicFriction")].number(0.6), 0.0, 1e3), 0.5);
        putUnless(body, "bounce", std::clamp(material[either("bounciness", "m_Bounciness")].number(), 0.0, 1.0), 0);
        if (!hasMaterials_) return;  // All surfaces are alike, so our rules give the same.
        put(body, "friction_mix", ruleOf(either("frictionCombine", "m_FrictionCombine")));
        put(body, "bounce_mix", ruleOf(either("bounceCombine", "m_BounceCombine")));
    }

    void putMotion(Json& body, const Part& rigidbody) const {
        const auto held = [](const unity::Value& value, double usual) {
            return std::clamp(value.number(usual), 0.0, 1e9);
        };
        putUnless(body, "mass", std::max(held(rigidbody["m_Mass"], 1), 1e-7), 1);
        putUnless(body, "drag", held(rigidbody["m_Drag"].orElse(rigidbody["m_LinearDamping"]), 0), 0);
        putUnless(body, "angular_drag", held(rigidbody["m_AngularDrag"].orElse(rigidbody["m_AngularDamping"]), 0.05),
                  0);
        const glm::dvec4 usualGravity(0, -9.81, 0, 0);
        const Json gravity = vectorJson(physics_["m_Gravity"].vector(usualGravity), 3);
        if (!rigidbody["m_UseGravity"].flag(true)) {
            put(body, "gravity", flagJson(false));
        } else if (toText(gravity) != toText(vectorJson(usualGravity, 3))) {
            put(body, "gravity", gravity);
        }
        for (const auto& [key, firstBit] : {std::pair("lock_position", 1), {"lock_rotation", 4}}) {
            std::string axes;
            for (int axis = 0; axis < 3; ++axis) {
                if ((rigidbody["m_Constraints"].integer() >> (firstBit + axis) & 1) != 0) axes += "xyz"[axis];
            }
            if (!axes.empty()) put(body, key, axes.size() == 3 ? flagJson(true) : textJson(axes));
        }
    }

    Conversion& conversion_;
    const unity::Value& physics_;
    std::map<const Node*, std::vector<const Part*>> colliders_;
    bool hasMaterials_ = false;
};

}  // namespace

void addBodies(Conversion& conversion) {
    const std::deque<Node>& nodes = conversion.hierarchy.nodes();
    for (const Node& node : nodes) conversion.leftOut.use(node.find("Rigidbody"));
    if (std::ranges::none_of(nodes, hasDynamicRigidbody)) return;
    BodyWriter writer(conversion);
    for (const Node& node : nodes) {
        writer.add(node);
        for (const char* type : {"TerrainCollider", "WheelCollider"}) {
            if (node.find(type) != nullptr) conversion.leftOut.add(node, type);
        }
    }
}

}  // namespace wavereel::importing
