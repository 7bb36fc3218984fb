#include "regression/report/report.hpp"

#include <functional>

#include <fmt/format.h>

#include "assets/image/image_header.hpp"
#include "core/atomic_file.hpp"
#include "core/embedded.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "regression/report/checkout.hpp"
#include "regression/report/junit.hpp"
#include "regression/report/pixel_script.hpp"
#include "regression/report/report_json.hpp"
#include "regression/report/report_reader.hpp"

namespace wavereel {

std::span<const EmbeddedFile> reportPageFiles();

namespace {

namespace fs = std::filesystem;

constexpr std::string_view pictureFolder = "pictures";
constexpr std::string_view pixelScriptFolder = "pixels";

/// JSON that can stand in a script element: with these escaped, no name can close the element or open a comment.
std::string scriptSafe(std::string_view json) {
    std::string safe;
    for (const char c : json) {
        if (c == '<' || c == '>' || c == '&') {
            safe += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            safe += c;
        }
    }
    return safe;
}

/// page/index.html with each `{{name}}` replaced by the file of that name. What is put in is not searched again.
std::string pageAround(std::string_view json) {
    std::string page;
    std::string_view rest = findEmbedded(reportPageFiles(), reportPageName).value();
    for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
        const size_t close = rest.find("}}", open);
        const std::string_view name = rest.substr(open + 2, close - open - 2);
        page += rest.substr(0, open);
        page += name == reportDataName ? scriptSafe(json) : std::string(findEmbedded(reportPageFiles(), name).value());
        rest.remove_prefix(close + 2);
    }
    return page += rest;
}

std::string pixelScriptName(const fs::path& picture) {
    return fmt::format("{}/{}.js", pixelScriptFolder, picture.stem().string());
}

fs::file_type typeOfEntry(const fs::path& path) {
    std::error_code unknown;
    return fs::symlink_status(path, unknown).type();
}

bool isReportFile(const fs::path& file) {
    return typeOfEntry(file) == fs::file_type::regular &&
           readFile(file, limits::assetFileBytes).find(reportFormat) != std::string::npos;
}

std::set<std::string> picturesListedIn(const fs::path& data) {
    std::set<std::string> pictures;
    try {
        if (isReportFile(data)) pictures = picturesOf(readReportData(data));
    } catch (const InputError&) {
        // A damaged list vouches for nothing.
    }
    std::erase_if(pictures, std::not_fn(isReportPicture));
    return pictures;
}

}  // namespace

std::string reportPictureName(std::string_view file) {
    const bool isExr = imageFormatOf(file) == ImageFormat::Exr;
    return fmt::format("{}/{}.{}", pictureFolder, hashOf(file).hex(), isExr ? "exr" : "png");
}

bool isReportPicture(const fs::path& name) {
    const std::string stem = name.stem().string();
    return name.native() == fmt::format("{}/{}.{}", pictureFolder, stem, name.extension() == ".exr" ? "exr" : "png") &&
           stem.size() == Hash().hex().size() && stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::set<std::string> picturesOf(const SuiteResult& suite) {
    std::set<std::string> names;
    for (const SceneResult& scene : suite.scenes) {
        for (const FrameResult& frame : scene.frames) {
            const auto& [rendered, golden, heatMap, renderedLight, goldenLight] = frame.pictures;
            names.insert({rendered, golden, heatMap, renderedLight, goldenLight});
        }
    }
    names.erase("");
    return names;
}

void removeReport(const fs::path& folder) {
    const std::set<std::string> pictures = picturesListedIn(folder / reportDataName);
    std::error_code unwritable;  // The new report will say so.
    for (const std::string_view name : {reportJunitName, reportPageName, reportDataName}) {
        if (isReportFile(folder / name)) fs::remove(folder / name, unwritable);
    }
    for (const std::string& picture : pictures) {
        for (const fs::path& file : {folder / picture, folder / pixelScriptName(picture)}) {
            if (typeOfEntry(file.parent_path()) == fs::file_type::directory) fs::remove(file, unwritable);
        }
    }
}

ReportWriter::ReportWriter(fs::path folder) : folder_(std::move(folder)) {
    std::error_code unknown;
    if (fs::exists(folder_, unknown) && !fs::is_directory(folder_, unknown)) {
        throw InputError(fmt::format("a report is a folder, but \"{}\" is a file", folder_.string()));
    }
    for (const std::string_view name :
         {reportPageName, reportDataName, reportJunitName, pictureFolder, pixelScriptFolder}) {
        const fs::path file = folder_ / name;
        const bool isFolder = name == pictureFolder || name == pixelScriptFolder;
        const bool ours = isFolder ? typeOfEntry(file) == fs::file_type::directory : isReportFile(file);
        if (!ours && fs::exists(fs::symlink_status(file, unknown))) {
            throw InputError(fmt::format(
                "the report would replace \"{}\", which is not part of one; name another folder", file.string()));
        }
    }
    const AtomicFile writable(folder_ / reportPageName);  // Fails now, rather than after all the rendering.
}

ReportWriter::~ReportWriter() {
    std::error_code leftOver;
    for (const std::string& name : unlisted_) fs::remove(folder_ / name, leftOver);
}

std::string ReportWriter::addPicture(std::string_view file) {
    std::string name = reportPictureName(file);
    if (!unlisted_.insert(name).second) return name;
    removeIfLink(folder_ / name);
    writeFileAtomically(folder_ / name, file);
    return name;
}

void ReportWriter::addPixelScript(const std::string& picture) {
    const std::string name = pixelScriptName(picture);
    if (picture.empty() || !unlisted_.insert(name).second) return;
    const std::string script = pixelScriptOf(readFile(folder_ / picture, limits::assetFileBytes), picture);
    removeIfLink(folder_ / name);
    writeFileAtomically(folder_ / name, script);
}

void ReportWriter::finish(const SuiteResult& suite) {
    for (const SceneResult& scene : suite.scenes) {
        for (const FrameResult& frame : scene.frames) {
            const auto& [rendered, golden, heatMap, renderedLight, goldenLight] = frame.pictures;
            addPixelScript(goldenLight.empty() ? golden : goldenLight);
            addPixelScript(renderedLight.empty() ? rendered : renderedLight);
        }
    }
    const std::string json = toJson(suite);
    writeFileAtomically(folder_ / reportDataName, json);
    unlisted_.clear();
    writeFileAtomically(folder_ / reportJunitName, toJunit(suite));
    writeFileAtomically(folder_ / reportPageName, pageAround(json));
}

}  // namespace wavereel
