#pragma once

#include "assets/fbx/document.hpp"
#include "assets/reading/model_files.hpp"

namespace wavereel {

/// Whether it is of version 6, whose takes are not read, and they move something.
bool hasUnreadFbxTakes(const FbxDocument& document);

/// One warning for each kind of thing in the file that shapes the picture in its editor and is not followed here.
void warnOfIgnoredFbxFeatures(const FbxDocument& document, ModelFiles& files);

}  // namespace wavereel
