#pragma once

#include <map>
#include <memory>
#include <string>

#include "assets/image/texture.hpp"
#include "scene/document/json.hpp"

namespace wavereel {

class Reader;

/// Loads the images that a document names, each file once however often it is named. A failure is reported at the
/// value, and gives null.
class DocumentAssets {
public:
    explicit DocumentAssets(Reader& reader) : reader_(reader) {}

    std::shared_ptr<const Texture> texture(const Json& file);

private:
    Reader& reader_;
    std::map<std::string, std::shared_ptr<const Texture>> textures_;
};

}  // namespace wavereel
