#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {

Kind<Object> rideKind() {
    Table<Ride> ride;
    ride.add("tilt", &Ride::tilt, kinds::animatedNumber(between(0, 1)),
             "The part of the surface's slope that it takes. 0 stays upright.");
    ride.add(
        "sway", &Ride::sway, kinds::animatedNumber(between(0, 1)),
        "The part of the surface's sideways motion, such as a Gerstner wave's, that it takes. 0 keeps its x and z.");
    ride.add("size", &Ride::size, kinds::optional(kinds::vec2(atLeast(0))), "Its footprint, along its own x and z.")
        .byDefault("its mesh's, else its children's");
    ride.add("drag", &Ride::drag, kinds::floatNumber(atLeast(0)),
             "How strongly the water holds back a body that floats.");

    Table<Placement> placement;
    placement.add("on", &Placement::surface, kinds::reference("objects", "object"), "The surface.").required();

    Table<Object> rows("ride");
    rows.splice(&Object::placement, placement);
    rows.splice(&Object::ride, ride);
    rows.shorthand("on");
    rows.finish([](Reader& reader, const Json& value, Object& object) {
        object.ride.where = value.location();
        if (!object.isDynamic()) return warnOfIdleKeys(reader, value, {"drag"}, "without a dynamic body");
        if (object.body->colliders.empty())
            reader.error(value, R"(a body with no "collider" has no volume to float with)");
    });
    return rows.kind();
}

}  // namespace wavereel
