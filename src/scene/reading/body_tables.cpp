#include <algorithm>

#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {
namespace {

Kind<BodyInput> inputKind() {
    Table<BodyInput> rows("input");
    rows.add("at", &BodyInput::at, kinds::number(atLeast(0)), "When, in seconds.");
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
    rows.add("mass", &Body::mass, kinds::floatNumber(above(0)), "In kilograms.");
    rows.add("velocity", &Body::velocity, kinds::animatedVec3(), "At time 0, in the world.");
    rows.add("spin", &Body::spin, kinds::animatedVec3(), "At time 0: degrees a second about the world's axes.");
    rows.add("bounce", &Body::bounce, kinds::floatNumber(between(0, 1)),
             "The part of its speed that it keeps in a bounce. A contact uses the larger of the two.");
    rows.add("friction", &Body::friction, kinds::floatNumber(atLeast(0)), "0 is ice.");
    rows.add("lock_rotation", &Body::lockRotation, kinds::boolean(), "Keeps it from turning, as for a character.");
    rows.add("input", &Body::input, kinds::list(inputKind()), "A script of moves and jumps.");
    rows.shorthand("type");
    rows.finish([](Reader& reader, const Json& value, Body& body) {
        std::ranges::stable_sort(body.input, {}, &BodyInput::at);
        body.where = value.location();
        if (body.type == BodyType::Dynamic) return;
        warnOfIdleKeys(reader, value, {"velocity", "spin", "input"}, "on a body that is not dynamic");
    });
    return rows.kind();
}

void checkBody(Reader& reader, const Json& value, const Object& /*object*/) {
    const Json* body = value.find("body");
    if (body != nullptr && value.find("mesh") == nullptr)
        reader.keyError(*body, R"(a body needs a "mesh" to collide with)");
}

}  // namespace wavereel
