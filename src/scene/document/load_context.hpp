#pragma once

#include "assets/asset_cache.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "shaderlab/shader_files.hpp"

namespace wavereel {

/// What loading works with. All of it must outlive the call that it is given to.
struct LoadContext {
    AssetCache& assets;
    InputFiles& inputs;        ///< Gains every file that is read or sought, also when loading fails.
    Diagnostics& diagnostics;  ///< Gains warnings and errors.
    MissingFiles missing = MissingFiles::Warn;
    /// Each load of a scene starts with none.
    std::shared_ptr<shaderlab::ShaderFiles> shaders = std::make_shared<shaderlab::ShaderFiles>();
};

}  // namespace wavereel
