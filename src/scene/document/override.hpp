#pragma once

#include <array>
#include <string>
#include <string_view>

#include "scene/document/json.hpp"

namespace wavereel {

/// The keys of a scene that hold entries by name.
constexpr std::array<std::string_view, 9> mapsOfNames{"params",     "lights",  "materials", "objects",    "particles",
                                                      "projectors", "cameras", "probes",    "simulations"};

/// One change to a scene's JSON, made before it is read.
struct Override {
    std::string path;         ///< Such as `materials.water.waves.0.amplitude` or `objects["Cube.001"].scale`.
    Json value;               ///< Mistakes in it, and in the path, are reported at its location.
    bool isOptional = false;  ///< It is passed over by a scene that lacks the named entry on its path.
};

/// An override from the command line. `value` is JSON, or else a string; a file that it names is relative to the
/// working folder. Messages about it begin with `option`, such as "--size 0x0".
Override makeOverride(std::string path, std::string_view value, std::string option);

/// Reads the argument of `--set`, PATH=VALUE. Throws InputError.
Override parseOverride(std::string_view assignment);

/// Sets the value at the path, making the objects on the way that are missing; null removes what is there. A path that
/// cannot be followed is an error in `diagnostics`. Whether the keys exist is left to the tables that read the
/// document.
void applyOverride(Json& document, const Override& change, Diagnostics& diagnostics);

/// Whether the path leads through an entry of a map of names, such as `materials.water`, that the document lacks.
bool lacksNamedEntry(const Json& document, std::string_view path);

/// The value at such a path; null if there is none. Throws InputError if the path is malformed.
const Json* findAtPath(const Json& document, std::string_view path);

/// An override that reaches into a value with no keys, as `mesh.segments` does into "plane", leaves an object that
/// holds that value as a member of this sort.
inline bool isFormerValue(const Json& member) {
    return member.added && member.key.empty();
}

}  // namespace wavereel
