// Reads the input as each thing that one run stores for a later one: a frame, a golden, a segment and a report.

#include "core/text.hpp"
#include "fuzzer.hpp"
#include "job/outputs/device_record.hpp"
#include "job/outputs/frame_stamp.hpp"
#include "job/outputs/segment_notes.hpp"
#include "media/container/segment_file.hpp"
#include "media/picture/picture_format.hpp"
#include "media/picture/png.hpp"
#include "memory_file.hpp"
#include "regression/commands/merge.hpp"
#include "regression/report/golden.hpp"
#include "regression/report/junit.hpp"
#include "regression/report/markdown.hpp"
#include "regression/report/report.hpp"
#include "regression/report/report_json.hpp"
#include "regression/report/report_reader.hpp"

namespace {

using namespace wavereel;

void readFrame(std::string_view input, const std::filesystem::path& file) {
    if (inspectPng(input)) require(isWholePng(input));
    if (const auto note = inspectPicture(input)) require(input.find(*note) != std::string_view::npos);
    allowRefusal([&] { originOf(input); });
    readStamp(file, 0);
    if (const auto stamp = peekStamp(file, 0)) recordedDevice(stamp->device, "cpu");
    if (const auto device = recordedDevice(std::string(input), "")) describeDevice(*device);
}

void readSegment(const std::filesystem::path& file) {
    try {
        SegmentReader reader(file, {.size = {8, 8}, .fps = {10, 1}, .threads = 4});  // As the corpus has it.
        const Av<AVPacket> packet(av_packet_alloc());
        while (reader.read(*packet)) require(packet->size > 0);
    } catch (const DamagedSegment&) {
        return;
    }
}

/// The input may hold several reports, parted by form feeds.
void readReports(std::string_view input) {
    std::vector<NamedReport> reports;
    while (!input.empty()) reports.push_back({"report", parseReport(takeField(input, '\f'), "report.json")});
    if (reports.empty()) return;
    const SuiteResult merged = mergeResults(reports);
    for (const NamedReport& report : reports) require(merged.verdict() >= report.result.verdict());
    for (const std::string& picture : picturesOf(merged)) require(isReportPicture(picture));

    const std::string json = toJson(merged);
    try {
        require(toJson(parseReport(json, "merged.json")) == json);
    } catch (const InputError&) {
        require(false);
    }
    toJunit(merged);
    require(toMarkdown(merged).size() <= longestMarkdown);
}

}  // namespace

void fuzz(std::string_view input) {
    const std::filesystem::path file = memoryFile(input);
    readFrame(input, file);
    readSegment(file);
    readReports(input);
    parseSegmentNote(std::string(input));
}
