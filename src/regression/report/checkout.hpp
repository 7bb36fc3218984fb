#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace wavereel {

/// `resolvedPath`, or a path that cannot be followed as it stands: that breaks what opens it, not the whole run.
std::filesystem::path resolvedIfPossible(const std::filesystem::path& path);

/// The top of the Git working tree that holds an absolute folder, going by its name.
std::optional<std::filesystem::path> gitTreeAround(const std::filesystem::path& resolved);

/// The top of the Git working tree that holds `folder`, or outside of one, the Unity project that has it
/// among its assets, or else `folder` itself; resolved.
std::filesystem::path checkoutAround(const std::filesystem::path& folder);

/// Call this before writing a file in a checkout, where a link may be aimed at any other. Throws MachineError.
void removeIfLink(const std::filesystem::path& file);

/// The checkouts that a run of the tests works in. A file's checkout is the Git working tree that holds it; without
/// one, the working folder and the folders named stand in. A stranger may have written all that is in a checkout, so a
/// link there never decides which checkout a path belongs to.
class Checkouts {
public:
    /// `named` are the run's scenes and folders. `allowed` are further folders that every scene may use.
    Checkouts(std::span<const std::filesystem::path> named, std::span<const std::filesystem::path> allowed);

    /// What the scene at `path`, or a search of that folder, may read: its checkout, the allowed folders and the
    /// installed fonts.
    ReadScope scopeOf(const std::filesystem::path& path) const;

    /// An empty list with that scope. Those of one scope share their searches, so a project is indexed once a run.
    InputFiles inputsFor(const std::filesystem::path& path);

    /// Throws InputError if `output` is a link in a checkout, if one on its way leads out of the checkout, or if Unity
    /// would import it.
    void checkOutput(const std::filesystem::path& output) const;

    /// A name for `file` that holds in another copy of its checkout: the path from the top of that checkout.
    std::filesystem::path portablePath(const std::filesystem::path& file) const;

    /// A message with the absolute paths in it shortened, so that it shows nothing of this machine's folders.
    std::string portableText(std::string text) const;

private:
    struct Approach {
        std::filesystem::path reached;  ///< Resolved.
        std::filesystem::path rest;     ///< From a link in a checkout on; empty if there is none.
    };

    Approach approach(const std::filesystem::path& path) const;
    std::vector<std::filesystem::path> foldersOf(const std::filesystem::path& path) const;

    std::vector<std::filesystem::path> standIns_;  ///< The working folder first.
    std::vector<std::filesystem::path> named_;     ///< The checkouts of the paths that were named.
    std::vector<std::filesystem::path> allowed_;
    std::map<std::vector<std::filesystem::path>, std::shared_ptr<SearchCache>> searches_;  ///< By `foldersOf`.
    std::vector<std::pair<std::string, std::string>> shortenings_;  ///< Starts of paths, the longest first.
};

/// Throws InputError for one that is no folder.
void checkAllowedFolders(std::span<const std::filesystem::path> allowed);

}  // namespace wavereel
