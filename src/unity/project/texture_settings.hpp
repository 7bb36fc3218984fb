#pragma once

#include "core/texture_settings.hpp"
#include "unity/serialized/value.hpp"

namespace wavereel::unity {

/// What a TextureImporter's map says, from Unity 5 on, for a desktop's graphics. An empty one gives the defaults.
TextureSettings textureSettingsOf(const Value& importer);

/// Takes the wrapping and the filter from a map such as an importer's `textureSettings` or a texture's
/// `m_TextureSettings`.
void readSampling(const Value& sampling, TextureSettings& settings);

}  // namespace wavereel::unity
