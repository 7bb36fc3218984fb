#pragma once

#include <string_view>

#include "unity/serialized/value.hpp"

// The shaders and materials that come with Unity or URP, and so are in no project's files.

namespace wavereel::importing {

/// Whether a GUID is that of one of Unity's two files of resources. Versions differ in which of them holds an object.
bool isUnitysOwn(std::string_view guid);

/// Such as "Standard", as a scene's `shader` and `shaderlab::builtInShader` take it; empty if we have no such shader.
std::string_view stockShaderName(const unity::Reference& shader);

/// The one that a renderer starts with: Default-Material, or URP's Lit.
unity::Reference defaultMaterial(bool isUrp);

/// The fields that a .mat file would have. It saves only what differs from its shader's defaults. Null if unknown.
const unity::Value* stockMaterial(const unity::Reference& material);

}  // namespace wavereel::importing
