#include "regression/commands/approve.hpp"

#include <set>

#include <fmt/format.h>

#include "assets/image/image_file.hpp"
#include "assets/image/image_header.hpp"
#include "core/atomic_file.hpp"
#include "core/files.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "media/picture/png.hpp"
#include "regression/report/checkout.hpp"
#include "regression/report/report.hpp"
#include "regression/report/report_json.hpp"
#include "regression/report/report_reader.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// Decides what goes where, and writes nothing.
class ApprovalPlan {
public:
    struct Copy {
        std::string picture;
        fs::path golden;
    };

    explicit ApprovalPlan(const fs::path& report)
        : report_(reportFolderOf(report)),
          here_(fs::current_path()),
          checkout_(checkoutAround(here_)),
          scenes_(readReportData(report_ / reportDataName).scenes) {}

    /// The scenes that `names` mean, in the report's order.
    std::set<const SceneResult*> select(const std::vector<std::string>& names) const {
        std::set<const SceneResult*> selected;
        for (const std::string& name : names) selected.insert(&sceneCalled(name));
        if (names.empty()) {
            for (const SceneResult& scene : scenes_) selected.insert(&scene);
        }
        return selected;
    }

    Copy copyOf(const SceneResult& scene, const FrameResult& frame) const {
        const fs::path file = localFile(scene);
        std::error_code unknown;
        if (!isWorkingFile(file.parent_path()) || !fs::is_regular_file(file, unknown)) {
            throw InputError(
                fmt::format("the report's scene \"{}\" is not in this checkout, \"{}\"; approve from inside "
                            "the checkout that has it",
                            scene.file.string(), checkout_.string()));
        }
        const std::string& light = frame.pictures.renderedLight;
        const PictureFormat format = light.empty() ? PictureFormat::Png : PictureFormat::Exr;
        const std::string& picture = format == PictureFormat::Exr ? light : frame.pictures.rendered;
        // A folder that is linked into Assets is an asset only by that name.
        const fs::path golden = goldenPath(isUnityAsset(file) ? file : resolvedName(file), frame.frame, format);
        // The stem of "...json" is "..", which would lead out of the folder of goldens.
        if (!isWorkingFile(golden) || !isWorkingFile(golden.parent_path()) ||
            !looksLikeGolden(golden.lexically_normal())) {
            throw InputError(fmt::format("the golden \"{}\" leads to \"{}\", which is not a golden of this checkout",
                                         shown(golden).string(), resolvedPath(golden).string()));
        }
        const std::string bytes = pictureBytes(picture);
        const std::string name = (report_ / picture).string();
        if (format == PictureFormat::Exr ? imageFormatOf(bytes) != ImageFormat::Exr : !isWholePng(bytes)) {
            throw InputError(fmt::format("\"{}\" is not a whole {} file", name, toString(format)));
        }
        decodeImage(bytes, name);
        return {picture, golden};
    }

    std::string pictureBytes(const std::string& name) const { return readReportPicture(report_, name); }

    /// Whether the report has lost bytes of the scene's name, which is not UTF-8, so that it cannot be found.
    bool cannotName(const SceneResult& scene) const {
        std::error_code unknown;
        return scene.file.native().find("\uFFFD") != std::string::npos && !fs::exists(localFile(scene), unknown);
    }

    fs::path shown(const fs::path& file) const { return file.lexically_proximate(here_); }

private:
    bool isWorkingFile(const fs::path& path) const { return ReadScope({&checkout_, 1}).allows(path); }

    /// A runner whose copy has no `.git` counts paths from its working folder, so ours is the second place to look.
    fs::path localFile(const SceneResult& scene) const {
        std::error_code unknown;
        return (fs::exists(checkout_ / scene.file, unknown) ? checkout_ : here_) / scene.file;
    }

    const SceneResult& sceneCalled(const std::string& name) const {
        std::vector<const SceneResult*> namesakes;
        std::vector<std::string> known;
        for (const SceneResult& scene : scenes_) {
            // The page's commands spell a scene as the report does, and must mean it from any folder.
            if (scene.file == fs::path(name).lexically_normal()) return scene;
            if (scene.file.stem() == name || validUtf8(scene.file.string()) == name ||
                resolvedName(localFile(scene)) == resolvedName(name)) {
                namesakes.push_back(&scene);
            }
            known.push_back((fs::path(name).has_extension() ? scene.file : scene.file.stem()).string());
        }
        if (namesakes.empty()) {
            throw InputError(fmt::format("the report has no scene \"{}\"{}", name, closestHint(name, known)));
        }
        if (namesakes.size() > 1) {
            throw InputError(fmt::format(R"("{}" could be "{}" or "{}"; give its path)", name,
                                         namesakes[0]->file.string(), namesakes[1]->file.string()));
        }
        return *namesakes.front();
    }

    fs::path report_;
    fs::path here_;
    fs::path checkout_;
    std::vector<SceneResult> scenes_;
};

}  // namespace

Approval approve(const ApproveRequest& request) {
    const ApprovalPlan plan(request.report);
    Approval approval;
    Diagnostics problems;
    std::vector<ApprovalPlan::Copy> copies;
    for (const SceneResult* scene : plan.select(request.scenes)) {
        if (scene->hasErrors() || plan.cannotName(*scene)) {
            const char* why = scene->hasErrors()
                                  ? "its test did not run to the end, so it has nothing to approve; see the report"
                                  : "the report cannot spell its name, which is not UTF-8; test it again";
            approval.skipped.push_back({scene->file, why});
            if (!request.scenes.empty()) problems.error({scene->file.string()}, why);
            continue;
        }
        try {
            for (const FrameResult& frame : scene->frames) {
                if (frame.verdict != Verdict::Passed || request.passedToo) copies.push_back(plan.copyOf(*scene, frame));
            }
        } catch (const InputError& failure) {
            problems.add(failure);
        }
    }
    problems.throwIfErrors();

    for (const auto& [picture, golden] : copies) {
        const std::string bytes = plan.pictureBytes(picture);
        removeIfLink(golden);
        writeFileAtomically(golden, bytes);
        approval.written.push_back(plan.shown(golden));
    }
    return approval;
}

}  // namespace wavereel
