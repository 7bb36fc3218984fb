#include "core/text.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace wavereel {
namespace {

/// A slip in one letter of three, or a part of the other name: "shadows" for "cast_shadows".
bool isClose(std::string_view a, std::string_view b, size_t distance) {
    if (a.size() > b.size()) std::swap(a, b);
    return distance <= (b.size() + 1) / 3 || (a.size() >= 3 && b.find(a) != std::string_view::npos);
}

}  // namespace

size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return lower;
}

std::string uppercase(std::string_view text) {
    std::string raised(text);
    for (char& c : raised) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
    }
    return raised;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n\f\v";
    const size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string_view takeField(std::string_view& text, char end) {
    const std::string_view field = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), field.size() + 1));
    return field;
}

bool isAmong(std::string_view word, std::string_view words) {
    if (word.empty() || word.find(' ') != word.npos) return false;
    for (size_t at = words.find(word); at != words.npos; at = words.find(word, at + 1)) {
        const size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
    }
    return false;
}

std::string alternatives(std::span<const std::string> names) {
    std::string text;
    for (size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 < names.size() ? ", " : " or ";
        text += names[i];
    }
    return text;
}

std::string closestName(std::string_view name, std::span<const std::string> candidates) {
    constexpr size_t compared = 64;  // The cost is quadratic, and a typing slip shows early.
    const std::string wanted = lowercase(name.substr(0, compared));
    std::string closest;
    size_t least = std::numeric_limits<size_t>::max();
    for (const std::string& candidate : candidates) {
        const std::string offered = lowercase(candidate.substr(0, compared));
        const size_t distance = editDistance(wanted, offered);
        if (distance < least && isClose(wanted, offered, distance)) {
            least = distance;
            closest = candidate;
        }
    }
    return closest;
}

std::string closestHint(std::string_view name, std::span<const std::string> candidates) {
    constexpr size_t mostListed = 12;
    if (const std::string closest = closestName(name, candidates); !closest.empty()) {
        return "; closest is \"" + closest + '"';
    }
    if (candidates.size() > mostListed) return "";
    std::string list;
    for (const std::string& candidate : candidates) list += (list.empty() ? "; known: \"" : ", \"") + candidate + '"';
    return list;
}

}  // namespace wavereel
