#include <algorithm>

#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {
namespace {

constexpr size_t mostColliders = 256;

Kind<glm::vec3> colliderScaleKind() {
    const Kind<glm::vec3> three = kinds::vec3();
    Schema schema = kinds::anyOf({kinds::floatNumber().schema(), three.schema()});
    schema.summary = "1 or 3 numbers";
    return {schema, [three](Reader& reader, const Json& value, glm::vec3& scale) {
                if (value.isArray()) {
                    three.read(reader, value, scale);
                } else if (kinds::floatNumber().read(reader, value, scale.x)) {
                    scale = glm::vec3(scale.x);
                }
            }};
}

Kind<std::optional<glm::vec3>> gravityKind() {
    return {kinds::anyOf({kinds::boolean().schema(), kinds::vec3().schema()}),
            [](Reader& reader, const Json& value, std::optional<glm::vec3>& gravity) {
                if (!value.isBoolean()) kinds::vec3().read(reader, value, gravity.emplace(0));
                if (value.isBoolean()) gravity = value.boolean ? std::nullopt : std::optional(glm::vec3(0));
            }};
}

Kind<glm::bvec3> lockedAxesKind() {
    const std::string summary = R"(true, false, or axes such as `"xz"`)";
    return {{summary, R"({"type": ["boolean", "string"], "pattern": "^[xyz]+$"})"},
            [summary](Reader& reader, const Json& value, glm::bvec3& axes) {
                const bool namesAxes =
                    value.isString() && !value.text.empty() && value.text.find_first_not_of("xyz") == std::string::npos;
                if (!value.isBoolean() && !namesAxes) return reader.expected(value, summary);
                for (int axis = 0; axis < 3; ++axis)
                    axes[axis] = namesAxes ? value.text.find("xyz"[axis]) != std::string::npos : value.boolean;
            }};
}

Kind<SurfaceMix> surfaceMixKind() {
    return kinds::choice<SurfaceMix>({{"geometric", SurfaceMix::Geometric},
                                      {"average", SurfaceMix::Average},
                                      {"minimum", SurfaceMix::Minimum},
                                      {"multiply", SurfaceMix::Multiply},
                                      {"maximum", SurfaceMix::Maximum}});
}

Kind<BodyCollider> colliderKind() {
    Table<BodyCollider> rows("collider");
    rows.add("mesh", &BodyCollider::geometry, kinds::optional(meshKind()), "It is not drawn.")
        .byDefault("the object's");
    rows.add("position", &BodyCollider::position, kinds::vec3(), "Of its origin, in the object's space.")
        .byDefault("`[0, 0, 0]`");
    rows.add("rotation", &BodyCollider::rotation, kinds::vec3(), "Euler degrees, as an object's.")
        .byDefault("`[0, 0, 0]`");
    rows.add("scale", &BodyCollider::scale, colliderScaleKind(), "Along its own axes.").byDefault("`1`");
    rows.add("convex", &BodyCollider::convex, kinds::boolean(),
             "Takes a mesh's convex hull, as a dynamic body always does.");
    rows.shorthand("mesh");
    return rows.kind();
}

Kind<BodyInput> inputKind() {
    Table<BodyInput> rows("input");
    rows.add("at", &BodyInput::at, timeKind(atLeast(0)), "When, in seconds.");
    rows.add("move", &BodyInput::move, kinds::optional(kinds::vec2()),
             "A velocity along x and z, held until the next `move`.");
    rows.add("jump", &BodyInput::jump, kinds::optional(kinds::floatNumber()),
             "An upward speed. It is ignored in mid-air.");
    rows.finish([](Reader& reader, const Json& value, const BodyInput& input) {
        const size_t timingKeys = value.find("at") != nullptr ? 1 : 0;
        if (!input.move && !input.jump && value.items.size() == timingKeys) {
            reader.error(value, R"(needs "move" or "jump")");
        }
    });
    return rows.kind();
}

}  // namespace

Kind<Body> bodyKind() {
    Table<Body> rows("body");
    rows.add("type", &Body::type,
             kinds::choice<BodyType>(
                 {{"dynamic", BodyType::Dynamic}, {"static", BodyType::Static}, {"kinematic", BodyType::Kinematic}}),
             "`dynamic` falls and collides, `static` stays, and `kinematic` follows its animation and pushes others.");
    rows.add("mass", &Body::mass, kinds::optional(kinds::floatNumber(above(0))), "In kilograms.")
        .byDefault("`1`, unless it floats");
    rows.add("density", &Body::density, kinds::optional(kinds::floatNumber(above(0))),
             "In place of `mass`: kilograms a cubic metre of its colliders. Water has 1000.")
        .byDefault("`500` if it floats");
    rows.add("velocity", &Body::velocity, kinds::animatedVec3(), "At time 0, in the world.");
    rows.add("spin", &Body::spin, kinds::animatedVec3(), "At time 0: degrees a second about the world's axes.");
    rows.add("collider", &Body::colliders, kinds::oneOrList(colliderKind(), mostColliders),
             "What it collides with. With `[]` it passes through everything.")
        .byDefault("the object's mesh");
    rows.add("bounce", &Body::bounce, kinds::floatNumber(between(0, 1)),
             "The part of its speed that it keeps in a bounce.");
    rows.add("friction", &Body::friction, kinds::floatNumber(atLeast(0)), "0 is ice.");
    rows.add("bounce_mix", &Body::bounceMix, surfaceMixKind(),
             "How a contact combines two bodies' `bounce`. Of their two rules, the later in this list counts.");
    rows.add("friction_mix", &Body::frictionMix, surfaceMixKind(), "The same for `friction`.");
    rows.add("gravity", &Body::gravity, gravityKind(), "Its acceleration, or `false` for none.")
        .byDefault("`[0, -9.81, 0]`");
    rows.add("drag", &Body::drag, kinds::floatNumber(atLeast(0)), "The rate a second at which it loses speed.");
    rows.add("angular_drag", &Body::angularDrag, kinds::floatNumber(atLeast(0)), "The same for its spin.");
    rows.add("lock_position", &Body::lockPosition, lockedAxesKind(), "Keeps it from moving along the world's axes.")
        .byDefault("`false`");
    rows.add("lock_rotation", &Body::lockRotation, lockedAxesKind(),
             "Keeps it from turning about them, as for a character.")
        .byDefault("`false`");
    rows.add("input", &Body::input, kinds::list(inputKind()), "A script of moves and jumps.");
    rows.shorthand("type");
    rows.finish([](Reader& reader, const Json& value, Body& body) {
        std::ranges::stable_sort(body.input, {}, &BodyInput::at);
        body.where = value.location();
        if (const Json* chosen = chooseAmong(reader, value, {"mass", "density"}))
            (chosen->key == "mass" ? body.density : body.mass).reset();
        if (body.type == BodyType::Dynamic) return;
        warnOfIdleKeys(reader, value, {"velocity", "spin", "input", "gravity", "drag", "angular_drag", "lock_position"},
                       "on a body that is not dynamic");
    });
    return rows.kind();
}

void checkBody(Reader& reader, const Json& value, const Object& object) {
    const auto takesObjectsMesh = [](const BodyCollider& collider) { return !collider.geometry; };
    if (object.body && value.find("mesh") == nullptr && std::ranges::any_of(object.body->colliders, takesObjectsMesh))
        reader.keyError(*value.find("body"),
                        R"(a body needs a "mesh" to collide with: its object's, or one in "collider")");
}

}  // namespace wavereel
