#include "job/outputs/output_survey.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "core/paths.hpp"

namespace wavereel {
namespace {

namespace fs = std::filesystem;

/// A file's place in a job's sequence.
struct NamedFrame {
    Job* job = nullptr;
    int64_t frame = 0;

    /// Frames that a list leaves out count too: nothing else may take their place.
    bool isInSpan() const { return frame >= job->frames.first && frame <= job->frames.last; }
};

/// The sequences of one folder. Finding those that a name belongs to takes no longer as they grow in number.
class FolderSequences {
public:
    void add(Job& job) {
        const auto [before, after] = job.output.aroundNumber();
        lengths_.emplace(before.size(), after.size());
        jobs_.emplace(keyOf(before, after), &job);
    }

    std::vector<NamedFrame> framesNamed(std::string_view name) const {
        std::vector<NamedFrame> found;
        for (const auto& [before, after] : lengths_) {
            if (before + after >= name.size()) continue;
            const auto [first, end] =
                jobs_.equal_range(keyOf(name.substr(0, before), name.substr(name.size() - after)));
            for (auto entry = first; entry != end; ++entry) {
                if (const auto frame = entry->second->output.frameNamed(name)) found.push_back({entry->second, *frame});
            }
        }
        return found;
    }

private:
    static std::string keyOf(std::string_view before, std::string_view after) {
        return std::string(before).append("/").append(after);
    }

    std::set<std::pair<size_t, size_t>> lengths_;  ///< Of the text before the number, and of that after it.
    std::unordered_multimap<std::string, Job*> jobs_;
};

class OutputSurvey {
public:
    OutputSurvey(std::span<Job> jobs, const InputFiles& inputs) {
        for (const auto& [file, content] : inputs.all()) {
            if (content != Hash{}) inputs_.insert(resolvedPath(file));
        }
        for (Job& job : jobs) {
            if (job.output.kind() == OutputKind::Sequence) folders_[resolvedPath(job.output.folder())].add(job);
        }
    }

    void checkFile(const fs::path& file) const {
        if (inputs_.contains(resolvedPath(file))) refuseInput(file);
        std::error_code error;
        const fs::file_status status = fs::status(file, error);
        if (exists(status) && !is_regular_file(status)) {
            throw InputError(fmt::format(R"("{}" is {}; name a file, or "-" for a stream)", file.string(),
                                         is_directory(status) ? "a folder" : "a pipe or a device"));
        }
    }

    /// Names that differ can still meet: `a%d.png` and `a1%d.png` both give a10.png.
    void checkSequence(const Job& job) const {
        for (const NamedFrame& other : framesAt(resolvedName(job.firstFile()))) {
            if (other.job == &job || !other.isInSpan()) continue;
            throw InputError(fmt::format(R"(two jobs would write "{}"; put a separator before the frame number)",
                                         job.firstFile().string()));
        }
    }

    void listFolders() {
        for (const fs::path& input : inputs_) {
            for (const NamedFrame& named : framesAt(input)) {
                if (named.frame >= named.job->frames.first) refuseInput(input);  // A tail may be moved or removed.
            }
        }
        for (const auto& [folder, sequences] : folders_) {
            std::error_code error;
            for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
                for (const NamedFrame& named : sequences.framesNamed(entry->path().filename().native())) {
                    if (named.frame >= named.job->frames.first) named.job->framesFound.push_back(named.frame);
                    if (named.job->list.contains(named.frame)) checkFrame(*entry, named);
                }
            }
        }
    }

private:
    [[noreturn]] static void refuseInput(const fs::path& file) {
        throw InputError(fmt::format(R"("{}" is an input, so it cannot be an output too)", file.string()));
    }

    std::vector<NamedFrame> framesAt(const fs::path& resolved) const {
        const auto folder = folders_.find(resolved.parent_path());
        if (folder == folders_.end()) return {};
        return folder->second.framesNamed(resolved.filename().native());
    }

    void checkFrame(const fs::directory_entry& entry, const NamedFrame& named) {
        std::error_code error;
        if (!entry.is_symlink(error) && entry.is_regular_file(error)) return;
        const fs::path file = named.job->output.fileFor(named.frame);
        checkFile(file);
        const fs::path target = resolvedPath(file);
        if (!linkTargets_.insert(target).second || std::ranges::any_of(framesAt(target), &NamedFrame::isInSpan)) {
            throw InputError(fmt::format(R"(two frames would be written to "{}"; remove the link "{}")",
                                         target.string(), file.string()));
        }
    }

    // Every path here is resolved.
    std::set<fs::path> inputs_;
    std::set<fs::path> linkTargets_;
    std::map<fs::path, FolderSequences> folders_;
};

}  // namespace

void surveyOutputs(std::span<Job> jobs, const InputFiles& inputs) {
    OutputSurvey survey(jobs, inputs);
    for (const Job& job : jobs) {
        if (job.output.kind() == OutputKind::Sequence) {
            survey.checkSequence(job);
        } else if (job.output.kind() != OutputKind::Stream) {
            survey.checkFile(job.output.path());
        }
    }
    survey.listFolders();
}

}  // namespace wavereel
