#pragma once

#include "assets/fbx/document.hpp"
#include "core/error.hpp"

namespace wavereel {

/// One warning for each kind of thing in the file that shapes the picture in its editor and is not followed here.
void warnOfIgnoredFbxFeatures(const FbxDocument& document, const SourceLocation& where, Diagnostics& diagnostics);

}  // namespace wavereel
