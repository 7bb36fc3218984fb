#pragma once

#include <map>

#include "scene/importing/context.hpp"
#include "scene/importing/model_ids.hpp"
#include "scene/importing/settings.hpp"

namespace wavereel::importing {

/// Chooses what a model's materials become, as its .meta file says: materials of the project, or new ones.
class ModelMaterials {
public:
    /// New ones are appended to `objects`. All arguments must outlive this.
    ModelMaterials(const std::filesystem::path& model, Context& context, ModelIds& ids,
                   std::vector<unity::SerializedObject>& objects);

    /// For the faces of `node` that have this material.
    unity::Reference referenceTo(const ModelMaterial& material, const std::string& node);

private:
    unity::Reference choose(const ModelMaterial& material, const std::string& name);
    std::string fileNameOf(const ModelMaterial& material, const std::string& name) const;
    unity::Reference search(const std::string& fileName, const char* usualFolder, int64_t reach, int64_t id);
    unity::Reference textureNamed(const std::string& written);
    unity::Value fieldsOf(const ModelMaterial& material, const std::string& name);

    const std::filesystem::path& model_;
    Context& context_;
    const unity::Value& settings_;
    int64_t mode_;
    ProjectSettings project_;
    ModelIds& ids_;
    std::vector<unity::SerializedObject>& objects_;
    std::map<std::string, unity::Reference> remapped_;
    std::map<std::string, unity::Reference> chosen_;
};

}  // namespace wavereel::importing
