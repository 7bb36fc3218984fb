#include "assets/obj/obj_parser.hpp"

#include <istream>

#include <tiny_obj_loader.h>

#include "assets/mesh/geometry.hpp"
#include "assets/mesh/triangulate.hpp"
#include "assets/model.hpp"
#include "assets/reading/statements.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

// The text is read twice, in blocks. The first reading only counts. That lets the limits be checked before anything
// is allocated, and tells each block where its results belong and what its negative indices mean.

namespace wavereel {
namespace {

struct ObjCounts {
    int lines = 0;
    size_t positions = 0;
    size_t colors = 0;
    size_t uvs = 0;
    size_t normals = 0;
    size_t faces = 0;
    size_t corners = 0;

    ObjCounts operator+(const ObjCounts& other) const {
        return {lines + other.lines,     positions + other.positions, colors + other.colors,  uvs + other.uvs,
                normals + other.normals, faces + other.faces,         corners + other.corners};
    }
};

struct GroupChange {
    size_t firstFace = 0;
    uint32_t group = flatGroup;
};

struct ObjBlock {
    std::string_view text;
    ObjCounts own;
    ObjCounts before;
    std::vector<ObjReference> libraries;
    std::vector<ObjReference> materialChanges;
    std::vector<ObjReference> groupNames;
    std::vector<GroupChange> groupChanges;
    int firstShortFace = 0;  ///< A line, or 0.
    int firstUndefinedUv = 0;
};

constexpr size_t wordsWithColor = 6;  // A fourth number alone is a weight for curves.
constexpr Color noColor{-1};

ObjCounts countStatements(std::string_view text) {
    ObjCounts counts;
    StatementReader reader(text);
    while (reader.next()) {
        const size_t words = reader.words().size();
        if (reader.keyword() == "v") {
            ++counts.positions;
            counts.colors += words >= wordsWithColor ? 1 : 0;
        } else if (reader.keyword() == "f" && words >= 3) {
            ++counts.faces;
            counts.corners += words;
        } else {
            counts.uvs += reader.keyword() == "vt" ? 1 : 0;
            counts.normals += reader.keyword() == "vn" ? 1 : 0;
        }
    }
    counts.lines = reader.linesRead();
    return counts;
}

/// Whether the word is how some C library prints a NaN or an infinity: "-nan(ind)", "inf", "1.#QNAN".
bool isUndefinedNumber(std::string_view word) {
    const std::string lower = lowercase(word);
    return lower.find("nan") != std::string::npos || lower.find("inf") != std::string::npos;
}

/// Whether the word is "v", "v/t", "v//n" or "v/t/n". tinyobjloader would take 0 and any other text for "absent".
bool isCorner(std::string_view word) {
    constexpr int64_t largest = std::numeric_limits<int>::max();
    const char* at = word.data();
    const char* end = at + word.size();
    for (int field = 0; field < 3; ++field) {
        const char* start = at;
        if (at != end && (*at == '-' || *at == '+')) ++at;
        int64_t value = 0;
        for (; at != end && *at >= '0' && *at <= '9' && value <= largest; ++at) value = 10 * value + (*at - '0');
        if ((value == 0 && (field == 0 || at != start)) || value > largest) return false;
        if (at == end) return true;
        if (*at++ != '/') return false;
    }
    return false;
}

/// The stream that tinyobjloader reads, and the receiver of what it parses. It is handed one checked and tidied
/// statement at a time, so that whenever it calls back, the line is known.
class ObjBlockParser : private std::streambuf {
public:
    ObjBlockParser(ObjBlock& block, const ObjCounts& totals, Polygons& polygons, const std::string& file)
        : block_(block),
          totals_(totals),
          polygons_(polygons),
          file_(file),
          reader_(block.text, block.before.lines),
          done_(block.before) {}

    void run() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, float x, float y, float z, float) { of(self).addPosition({x, y, z}); };
        callbacks.texcoord_cb = [](void* self, float u, float v, float) { of(self).addUv({u, v}); };
        callbacks.normal_cb = [](void* self, float x, float y, float z) { of(self).addNormal({x, y, z}); };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            of(self).addFace({corners, corners + count});
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit);  // Otherwise it swallows what `underflow` throws.
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
    }

private:
    static ObjBlockParser& of(void* self) { return *static_cast<ObjBlockParser*>(self); }

    [[noreturn]] void fail(std::string message) const { throw InputError({file_, reader_.line()}, std::move(message)); }

    int_type underflow() override {
        tidy_.clear();
        while (tidy_.empty()) {
            if (!reader_.next()) return traits_type::eof();
            takeStatement();
        }
        tidy_.push_back('\n');
        setg(tidy_.data(), tidy_.data(), tidy_.data() + tidy_.size());
        return traits_type::to_int_type(tidy_.front());
    }

    void takeStatement() {
        const std::string_view keyword = reader_.keyword();
        if (keyword == "v" || keyword == "vn") {
            tidyNumbers(3, 3);
        } else if (keyword == "f") {
            tidyFace();
        } else if (keyword == "vt") {
            tidyNumbers(1, 2);
        } else if (keyword == "s") {
            block_.groupChanges.push_back({done_.faces, smoothingGroup()});
        } else if (keyword == "usemtl" || keyword == "mtllib") {
            (keyword == "usemtl" ? block_.materialChanges : block_.libraries).push_back(reference());
        } else if (keyword == "g") {
            block_.groupNames.push_back(reference());
        }
    }

    ObjReference reference() const {
        return {std::string(reader_.rest()), reader_.line(), static_cast<uint32_t>(done_.faces)};
    }

    void tidyNumbers(size_t fewest, size_t most) {
        const std::vector<std::string_view>& words = reader_.words();
        tidy_ = reader_.keyword();
        for (size_t i = 0; i < std::min(words.size(), most); ++i) {
            // The "#" of "1.#QNAN" looks like a comment, and so that word is always the last.
            const bool cutShort = i + 1 == words.size() && words[i].ends_with('.') &&
                                  words[i].end() != reader_.rest().end() && *words[i].end() == '#';
            if (cutShort || !isNumber(words[i])) return tidyUndefined(words[i], cutShort);
            tidy_.append(1, ' ').append(words[i]);
        }
        if (words.size() < fewest) {
            fail(fmt::format("\"{}\" needs {} numbers, but has {}", reader_.keyword(), fewest, words.size()));
        }
        std::ranges::replace(tidy_, ',', '.');
    }

    /// Exporters print NaN for the normals and uvs of faces without area. A zero normal is made anew.
    void tidyUndefined(std::string_view word, bool cutShort) {
        if (reader_.keyword() == "v" || !(cutShort || isUndefinedNumber(word))) {
            fail(fmt::format("\"{}\" is not a number", printable(cutShort ? reader_.rest() : word)));
        }
        if (reader_.keyword() == "vt" && block_.firstUndefinedUv == 0) block_.firstUndefinedUv = reader_.line();
        tidy_ = fmt::format("{} 0 0 0", reader_.keyword());
    }

    void tidyFace() {
        const std::vector<std::string_view>& words = reader_.words();
        if (words.size() < 3) {
            if (block_.firstShortFace == 0) block_.firstShortFace = reader_.line();
            return;
        }
        if (words.size() > mostFaceCorners) {
            fail(fmt::format("the face has {} corners, and the limit is {}", words.size(), mostFaceCorners));
        }
        tidy_.push_back('f');
        for (const std::string_view word : words) {
            if (!isCorner(word)) {
                fail(fmt::format("\"{}\" is not a corner such as 1, 1/2, 1//3 or 1/2/3; indices start at 1",
                                 printable(word)));
            }
            tidy_.append(1, ' ').append(word);
        }
    }

    uint32_t smoothingGroup() const {
        const std::string name = reader_.words().empty() ? "off" : lowercase(reader_.words().front());
        if (name == "off" || name == "0" || name == "null") return flatGroup;
        // Groups only have to differ from each other, which serves "on" and numbers of any size alike.
        return std::clamp(static_cast<uint32_t>(std::hash<std::string>()(name)), flatGroup + 1, creaseAngleGroup - 1);
    }

    void addPosition(const glm::vec3& position) {
        if (!allFinite(position)) fail("the position is too large");
        const std::vector<std::string_view>& words = reader_.words();
        if (words.size() >= wordsWithColor) {
            Color& color = polygons_.colors[done_.positions];
            for (int channel = 0; channel < 3; ++channel) {
                const std::optional<double> value = numberOf(words[3 + channel]);
                if (!value) fail(fmt::format("\"{}\" is not a number", printable(words[3 + channel])));
                color[channel] = static_cast<float>(std::max(*value, 0.0));
            }
        }
        polygons_.positions[done_.positions++] = position;
    }

    void addUv(const glm::vec2& uv) {
        if (!allFinite({uv, 0})) fail("the texture coordinate is too large");
        polygons_.uvs[done_.uvs++] = uv;
    }

    void addNormal(const glm::vec3& normal) { polygons_.normals[done_.normals++] = unitOr(normal, glm::vec3(0)); }

    void addFace(std::span<const tinyobj::index_t> corners) {
        for (const tinyobj::index_t& corner : corners) {
            polygons_.corners[done_.corners++] = {resolve(corner.vertex_index, &ObjCounts::positions, "v"),
                                                  resolve(corner.texcoord_index, &ObjCounts::uvs, "vt"),
                                                  resolve(corner.normal_index, &ObjCounts::normals, "vn")};
        }
        polygons_.faceStarts[++done_.faces] = done_.corners;
    }

    uint32_t resolve(int index, size_t ObjCounts::* kind, const char* keyword) const {
        // Exporters that are told to leave out normals or uvs may still write their indices.
        if (index == 0 || (totals_.*kind == 0 && kind != &ObjCounts::positions)) return Polygons::none;
        const auto available = static_cast<int64_t>(index > 0 ? totals_.*kind : done_.*kind);
        if (std::abs(index) > available) {
            fail(fmt::format("index {} is out of range: the file has {} \"{}\" lines{}", index, available, keyword,
                             index > 0 ? "" : " before this one"));
        }
        return index > 0 ? index - 1 : available + index;
    }

    ObjBlock& block_;
    const ObjCounts& totals_;
    Polygons& polygons_;
    const std::string& file_;
    StatementReader reader_;
    ObjCounts done_;  ///< In the whole file, up to the current statement.
    std::string tidy_;
};

/// With their counts.
std::vector<ObjBlock> cutIntoBlocks(std::string_view text, size_t blockBytes) {
    std::vector<ObjBlock> blocks;
    while (!text.empty()) {
        blocks.push_back({.text = text.substr(0, nextStatementStart(text, blockBytes))});
        text.remove_prefix(blocks.back().text.size());
    }
    forEachInParallel(blocks.size(), [&](size_t i) { blocks[i].own = countStatements(blocks[i].text); });
    for (size_t i = 1; i < blocks.size(); ++i) blocks[i].before = blocks[i - 1].before + blocks[i - 1].own;
    return blocks;
}

ObjCounts totalsOf(const std::vector<ObjBlock>& blocks) {
    return blocks.empty() ? ObjCounts() : blocks.back().before + blocks.back().own;
}

int64_t checkedTriangles(const ObjCounts& totals, const std::string& file) {
    const auto triangles = static_cast<int64_t>(totals.corners - 2 * totals.faces);
    checkTriangleCount(static_cast<double>(triangles), {file});
    return triangles;
}

Polygons allocatePolygons(const ObjCounts& totals, const std::string& file) {
    if (totals.faces == 0) throw InputError({file}, "the file has no faces; points, lines and curves are not drawn");
    checkedTriangles(totals, file);
    Polygons polygons;
    polygons.positions.resize(totals.positions);
    polygons.colors.resize(totals.colors > 0 ? totals.positions : 0, noColor);
    polygons.uvs.resize(totals.uvs);
    polygons.normals.resize(totals.normals);
    polygons.corners.resize(totals.corners);
    polygons.faceStarts.resize(totals.faces + 1);
    return polygons;
}

/// tinyobjloader gives floats, so positions that are far out are read once more, with all their digits.
void measureFromOrigin(const ObjBlock& block, ObjFile& obj) {
    size_t index = block.before.positions;
    for (StatementReader reader(block.text); reader.next();) {
        if (reader.keyword() != "v") continue;
        glm::vec3& position = obj.polygons.positions[index++];
        for (int axis = 0; axis < 3; ++axis) {
            position[axis] =
                static_cast<float>(numberOf(reader.words()[axis]).value_or(position[axis]) - obj.origin[axis]);
        }
    }
}

void finishColors(std::vector<Color>& colors, const std::string& file, Diagnostics& diagnostics) {
    // Scanners overshoot 1 by a little, which is not yet a sign of bytes.
    const bool bytes = std::ranges::any_of(colors, [](const Color& c) { return std::max({c.r, c.g, c.b}) >= 2; });
    if (bytes) diagnostics.note({file}, "vertex colours pass 1, so they are read as 0 to 255");
    for (Color& color : colors) {
        color = color == noColor ? Color(1) : Color(glm::min(glm::vec3(color) / (bytes ? 255.0f : 1.0f), 1.0f), 1);
    }
}

std::vector<uint32_t> groupsOfFaces(const std::vector<ObjBlock>& blocks, size_t faces) {
    std::vector<uint32_t> groups;
    uint32_t current = creaseAngleGroup;
    for (const ObjBlock& block : blocks) {
        for (const GroupChange& change : block.groupChanges) {
            groups.resize(change.firstFace, current);
            current = change.group;
        }
    }
    groups.resize(faces, current);
    return groups;
}

void warnOfFirst(const std::vector<ObjBlock>& blocks, int ObjBlock::* line, const std::string& file,
                 const char* message, Diagnostics& diagnostics) {
    const auto block = std::ranges::find_if(blocks, [&](const ObjBlock& each) { return each.*line > 0; });
    if (block != blocks.end()) diagnostics.warning({file, *block.*line}, message);
}

}  // namespace

ObjFile parseObj(std::string_view text, const std::string& file, Diagnostics& diagnostics, size_t blockBytes) {
    std::vector<ObjBlock> blocks = cutIntoBlocks(text, blockBytes);
    const ObjCounts totals = totalsOf(blocks);
    ObjFile obj{.polygons = allocatePolygons(totals, file)};
    forEachInParallel(blocks.size(), [&](size_t i) { ObjBlockParser(blocks[i], totals, obj.polygons, file).run(); });
    obj.origin = originFor(boundsOfFaces(obj.polygons));
    if (obj.origin != glm::vec3(0))
        forEachInParallel(blocks.size(), [&](size_t i) { measureFromOrigin(blocks[i], obj); });
    for (const ObjBlock& block : blocks) {
        obj.libraries.insert(obj.libraries.end(), block.libraries.begin(), block.libraries.end());
        obj.materialChanges.insert(obj.materialChanges.end(), block.materialChanges.begin(),
                                   block.materialChanges.end());
        obj.groupNames.insert(obj.groupNames.end(), block.groupNames.begin(), block.groupNames.end());
    }
    warnOfFirst(blocks, &ObjBlock::firstShortFace, file, "faces with fewer than three corners are left out",
                diagnostics);
    warnOfFirst(blocks, &ObjBlock::firstUndefinedUv, file, "texture coordinates that are not numbers are read as 0",
                diagnostics);
    finishColors(obj.polygons.colors, file, diagnostics);
    addMissingNormals(obj.polygons, groupsOfFaces(blocks, totals.faces));
    return obj;
}

int64_t countObjTriangles(std::string_view text, const std::string& file) {
    return checkedTriangles(totalsOf(cutIntoBlocks(text, objBlockBytes)), file);
}

}  // namespace wavereel
