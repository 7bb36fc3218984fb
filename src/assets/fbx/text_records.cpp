#include <algorithm>
#include <limits>

#include "assets/fbx/record_parsers.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace wavereel {
namespace {

bool isFbxGap(char letter) {
    return static_cast<unsigned char>(letter) <= ' ' || letter == ',';
}

/// Exporters break lines before or after a comma, so both count as space. So do comments.
void skipFbxGaps(std::string_view& text) {
    while (!text.empty() && (isFbxGap(text.front()) || text.front() == ';')) {
        text.remove_prefix(text.front() == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    }
}

std::string_view takeFbxWord(std::string_view& text) {
    const auto endsWord = [](char each) { return isFbxGap(each) || each == ':' || each == '{' || each == '}'; };
    const std::string_view word(text.begin(), std::find_if(text.begin() + 1, text.end(), endsWord));
    text.remove_prefix(word.size());
    return word;
}

std::optional<FbxValue> fbxNumberIn(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    if (const std::optional<int64_t> integer = numberFrom<int64_t>(word)) return *integer;
    return numberFrom<double>(word);
}

class TextFbxParser {
public:
    TextFbxParser(std::string_view text, FbxTally entries) : text_(text), rest_(text), entries_(entries) {}

    FbxFile parse() {
        if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
        FbxFile file;
        readChildren(file.root, 0);
        file.version = file.root["FBXHeaderExtension"]["FBXVersion"].integer();
        return file;
    }

private:
    InputError failure(std::string_view why) const {
        return damagedFbx(why, 1 + static_cast<int>(std::count(text_.begin(), rest_.begin(), '\n')));
    }

    /// Records are `Name: values`, with or without `{ children }`.
    void readChildren(FbxRecord& parent, int depth) {
        if (depth > limits::nesting) throw failure("its records are nested too deeply");
        const auto current = [&]() -> FbxRecord& {
            if (!parent.children.empty()) return parent.children.back();
            throw depth == 0 ? InputError("this is not an FBX file") : failure("a value has no name");
        };
        for (skipFbxGaps(rest_); !rest_.empty(); skipFbxGaps(rest_)) {
            if (accept('}')) {
                if (depth > 0) return;
                throw failure("a } closes nothing");
            }
            if (accept('{')) {
                readChildren(current(), depth + 1);
                continue;
            }
            entries_.add(1);
            if (accept('"')) {
                current().values.emplace_back(takeUntil('"'));
            } else if (const std::string_view word = takeFbxWord(rest_); accept(':')) {
                parent.children.push_back({.name = word});
            } else if (word.starts_with('*')) {
                current().values.emplace_back(takeArray());
            } else {
                current().values.push_back(fbxNumberIn(word).value_or(word));
            }
        }
        if (depth > 0) throw failure("it is cut short");
    }

    bool accept(char letter) {
        if (!rest_.starts_with(letter)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string_view takeUntil(char last) {
        const size_t length = rest_.find(last);
        if (length == std::string_view::npos) throw failure("it is cut short");
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(length + 1);
        return taken;
    }

    /// What follows the count in `*3 { a: 1,2,3 }`.
    FbxArray takeArray() {
        takeUntil('{');
        std::string_view numbers = takeUntil('}');
        numbers.remove_prefix(numbers.find(':') + 1);
        return {.count = static_cast<uint32_t>(std::ranges::count(numbers, ',') + 1), .bytes = numbers};
    }

    std::string_view text_;
    std::string_view rest_;
    FbxTally entries_;
};

}  // namespace

std::optional<FbxValue> takeFbxNumber(std::string_view& text) {
    skipFbxGaps(text);
    if (text.empty()) return std::nullopt;
    return fbxNumberIn(takeFbxWord(text)).value_or(std::numeric_limits<double>::quiet_NaN());
}

FbxFile parseTextFbx(std::string_view text, FbxTally entries) {
    return TextFbxParser(text, entries).parse();
}

}  // namespace wavereel
