#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "assets/image/texture.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

namespace wavereel {

/// An image that a model's material uses.
struct ImageSource {
    std::string name;
    SourceLocation where;                              ///< A file is sought from the folder of the one that names it.
    std::optional<std::string_view> embedded;          ///< Its bytes, if it is not a file of its own.
    std::shared_ptr<const Texture>* target = nullptr;  ///< Where `ModelFiles::loadTextures` puts it.
};

/// What loading a model said, and what the result depends on besides the model's own file.
struct ModelRecord {
    /// Where a name in a file led; nowhere if the path is empty.
    std::map<std::pair<std::string, std::string>, std::filesystem::path> searches;
    std::map<std::filesystem::path, Hash> contents;  ///< Zero for a file that could not be read.
    Diagnostics diagnostics;
    Diagnostics missing;  ///< Warnings that a strict caller takes as errors.
};

/// A reader's only way to the files around a model. It finds them as users expect, and keeps a `ModelRecord`.
class ModelFiles {
public:
    /// Must be safe to call from several threads. Without one, no image is sought.
    using Decoder = std::function<std::shared_ptr<const Texture>(std::string_view bytes, const std::string& name)>;

    ModelFiles(std::filesystem::path model, InputFiles& inputs, Decoder decoder);

    /// The model's own file, as the place of a diagnostic.
    SourceLocation where() const { return {model_.string()}; }

    /// The file that `name` means in the file at `where`: as written, with `\` as `/`, in any letter case, and then
    /// without its leading folders, also beside the model and in the usual folders near it. Those steps leave a note.
    /// Nothing outside the scope is looked at; a name that leads only there comes back for `read` to refuse.
    std::optional<std::filesystem::path> find(const std::string& name, const SourceLocation& where);

    /// Throws InputError.
    std::string read(const std::filesystem::path& path);

    /// Decodes each different image once, on all cores. One that cannot be found or decoded is reported as missing
    /// where it is first named, and its targets are null.
    void loadTextures(std::span<const ImageSource> sources);

    /// Whether every search and read of an earlier load would turn out the same now.
    bool confirms(const ModelRecord& earlier);

    /// Warns at the model's own file.
    void warn(std::string message) { record_.diagnostics.warning(where(), std::move(message)); }

    /// Whether the model has asked for any other file or image so far.
    bool namesOthers() const { return namesImages_ || !record_.searches.empty(); }

    ModelRecord& record() { return record_; }

private:
    std::filesystem::path search(const std::string& name, const SourceLocation& where);
    std::filesystem::path findInAnyCase(const std::filesystem::path& folder, const std::filesystem::path& name);

    std::filesystem::path model_;
    InputFiles& inputs_;
    Decoder decoder_;
    ModelRecord record_;
    bool namesImages_ = false;
};

}  // namespace wavereel
