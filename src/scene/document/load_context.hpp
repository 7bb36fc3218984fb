#pragma once

#include <functional>
#include <memory>

#include "assets/asset_cache.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "shaderlab/shader_files.hpp"

namespace wavereel {

struct Playback;  // scene/description/playback.hpp

/// What loading works with. All of it must outlive the call that it is given to.
struct LoadContext {
    AssetCache& assets;
    InputFiles& inputs;        ///< Gains every file that is read or sought, also when loading fails.
    Diagnostics& diagnostics;  ///< Gains warnings and errors.
    MissingFiles missing = MissingFiles::Warn;
    /// Gives a `VideoTexture`, which only a module above this one can decode. Throws InputError, with no location.
    std::function<std::function<std::shared_ptr<const Texture>(double)>(const Playback&, InputFiles&)> playVideo;
    /// Each load of a scene starts with none.
    std::shared_ptr<shaderlab::ShaderFiles> shaders = std::make_shared<shaderlab::ShaderFiles>();
};

}  // namespace wavereel
