#include "regression/report.hpp"

#include <fmt/core.h>

#include "core/atomic_file.hpp"
#include "core/embedded.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "regression/junit.hpp"
#include "regression/report_json.hpp"

namespace wavereel {

std::span<const EmbeddedFile> reportPageFiles();

namespace {

namespace fs = std::filesystem;

constexpr std::string_view pictureFolder = "pictures";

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

bool isReportPicture(const fs::path& file) {
    const std::string stem = file.stem().string();
    return file.extension() == ".png" && stem.size() == Hash().hex().size() &&
           stem.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace

std::string reportPictureName(std::string_view png) {
    return fmt::format("{}/{}.png", pictureFolder, hashOf(png).hex());
}

ReportWriter::ReportWriter(fs::path folder) : folder_(std::move(folder)) {
    std::error_code unknown;
    if (fs::exists(folder_, unknown) && !fs::is_directory(folder_, unknown)) {
        throw InputError(fmt::format("a report is a folder, but \"{}\" is a file", folder_.string()));
    }
    for (const std::string_view name : {reportPageName, reportDataName, reportJunitName}) {
        const fs::path file = folder_ / name;
        if (fs::exists(file, unknown) &&
            readFile(file, limits::assetFileBytes).find(reportFormat) == std::string::npos) {
            throw InputError(fmt::format(
                "the report would replace \"{}\", which is not part of one; name another folder", file.string()));
        }
    }
    const AtomicFile writable(folder_ / reportPageName);  // Fails now, rather than after all the rendering.
}

std::string ReportWriter::addPicture(std::string_view png) {
    std::string name = reportPictureName(png);
    if (pictures_.insert(name).second) writeFileAtomically(folder_ / name, png);
    return name;
}

void ReportWriter::finish(const SuiteResult& suite) const {
    const std::string json = toJson(suite);
    writeFileAtomically(folder_ / reportDataName, json);
    writeFileAtomically(folder_ / reportJunitName, toJunit(suite));
    writeFileAtomically(folder_ / reportPageName, pageAround(json));

    std::error_code leftOver;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / pictureFolder, leftOver)) {
        const fs::path name = pictureFolder / entry.path().filename();
        if (isReportPicture(name) && !pictures_.contains(name.string())) fs::remove(entry.path(), leftOver);
    }
}

}  // namespace wavereel
