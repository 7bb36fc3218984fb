#include "render/plan/mark_pieces.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <glm/ext/matrix_transform.hpp>

namespace wavereel {
namespace {

/// The room that a name's text takes, in pixels.
struct NameBox {
    glm::vec2 center{0};
    glm::vec2 half{0};
};

// A name that is in the way moves. It starts just before it would touch, and so slides rather than jumps.

/// To the clockwise side of a line, which is the same side however the line turns.
void stepBesideLine(NameBox& name, glm::vec2 from, glm::vec2 to, float gap) {
    const float span = glm::distance(from, to);
    if (!(span > 0)) return;
    const glm::vec2 along = (to - from) / span;
    const glm::vec2 side(-along.y, along.x);
    const float ahead = glm::dot(name.center - from, along);
    const float beside = glm::dot(name.center - from, side);
    const glm::vec2 reach(glm::dot(name.half, glm::abs(along)), glm::dot(name.half, glm::abs(side)));
    const float clearance = std::max({std::abs(beside) - reach.y, -ahead, ahead - span - reach.x});
    name.center += side * std::max(reach.y + gap / 2 - beside, 0.0f) * glm::smoothstep(-gap / 4, 0.0f, -clearance);
}

/// Further along `away`, until it has passed the other.
void stepPastName(NameBox& name, const NameBox& other, glm::vec2 away, float gap) {
    const glm::vec2 reach = name.half + other.half + glm::vec2(gap, 0);
    const glm::vec2 apart = name.center - other.center;
    const glm::vec2 depth = reach - glm::abs(apart);
    const glm::vec2 exits = (reach - glm::sign(away) * apart) / glm::max(glm::abs(away), 1e-3f);
    name.center += away * std::min(exits.x, exits.y) * glm::smoothstep(0.0f, gap, std::min(depth.x, depth.y));
}

class MarkProjector {
public:
    MarkProjector(const ViewCamera& camera, Size size)
        : camera_(camera),
          size_(size.width, size.height),
          // Lines are cut well outside the picture, where their new ends do not show.
          reach_(glm::scale(glm::mat4(1), {0.5f, 0.5f, 1}) * camera.clipFromWorld) {}

    void add(const MarkFan& fan) {
        const glm::vec4 hub = clipOf(fan.hub, 1);
        for (size_t index = 1; index < fan.points.size(); ++index) {
            shader::MarkPiece& piece = start(MARK_TRIANGLE, fan.paint);
            piece.a = hub;
            piece.b = clipOf(fan.points[index - 1], 1);
            piece.c = clipOf(fan.points[index], 1);
        }
        result.pixels += 2 * size_.x * size_.y;
    }

    void add(const MarkLine& line) {
        std::vector<shader::MarkPiece>& pieces = result.pieces;
        const size_t first = pieces.size();
        for (size_t index = 1; index < line.points.size(); ++index) {
            glm::dvec3 from = line.points[index - 1];
            glm::dvec3 to = line.points[index];
            if (!reach_.clip(from, to)) continue;
            const auto placeOfEnd = [&](const glm::vec3& end) { return placeOf(end, line.width / 2 + 1); };
            const glm::vec4 a = placeOfEnd(from);
            glm::vec4 b = placeOfEnd(to);
            const float span = glm::distance(glm::vec2(a), glm::vec2(b));
            if (!std::isfinite(span)) continue;
            if (span < shortestSpan) {
                if (line.points.size() > 2 || from == to) continue;
                b.x = a.x + shortestSpan;  // Seen from its end, it is a dot.
            }

            shader::MarkPiece& piece = start(MARK_SEGMENT, line.paint);
            piece.a = a;
            piece.b = b;
            piece.halfWidth = line.width / 2;
            piece.rim = line.rim;
            const bool keepsEnd = glm::distance(glm::vec3(to), line.points[index]) <= 1e-4 * glm::distance(from, to);
            if (index + 1 == line.points.size() && keepsEnd) piece.head = std::min(line.head, 0.6f * span);
            if (pieces.size() > first + 1) join(pieces[pieces.size() - 2], piece);
            const float breadth = line.width + 2 * line.rim + piece.head + 2;
            result.pixels += (span + breadth) * breadth;
        }
        if (pieces.size() > first + 2) join(pieces.back(), pieces[first]);
    }

    void add(const MarkName& name, std::span<const MarkLine> lines) {
        glm::dvec3 from = name.from;
        glm::dvec3 point = name.point;
        if (!Frustum(camera_.clipFromWorld).holds({name.point, name.point}) || !reach_.clip(from, point)) return;
        const glm::vec4 place = placeOf(name.point, 3);
        // It turns upwards as its direction comes to face the camera, and so does not jump there.
        glm::vec2 away = glm::vec2(place - placeOf(from, 0));
        away.y -= std::max(name.gap - glm::length(away), 0.0f);
        away /= std::max(glm::length(away), shortestSpan);

        const glm::vec2 half = 0.5f * glm::vec2(name.image->size.width, name.image->size.height);
        NameBox box{.half = glm::max(half - name.margin, 0.0f)};
        box.center = glm::vec2(place) + away * (name.gap + box.half);
        for (const auto& [start, end] : sidesAround(name, away, lines)) stepBesideLine(box, start, end, name.gap);
        for (const auto& [other, alpha] : names_) {
            const glm::vec2 before = box.center;
            stepPastName(box, other, away, name.gap);
            box.center = glm::mix(before, box.center, std::min(4 * alpha, 1.0f));  // It makes way as that fades in.
        }
        names_.emplace_back(box, name.paint.color.a);
        const glm::vec2 origin = glm::max(glm::min(box.center - half, size_ - 2.0f * half), 0.0f);
        const glm::vec2 inside = glm::min(glm::vec2(place), size_ - glm::vec2(place));

        shader::MarkPiece& piece = start(MARK_IMAGE, name.paint);
        piece.a = place;
        piece.rim = name.rim;
        piece.c = {origin, 2.0f * half};
        piece.color.a *= glm::smoothstep(0.0f, half.y, std::min(inside.x, inside.y));
        result.images.push_back(name.image);
    }

    MarkPieces result;

private:
    static constexpr float shortestSpan = 0.05f;  // Pixels. Anything shorter has no direction to trust.

    shader::MarkPiece& start(uint32_t kind, const MarkPaint& paint) {
        return result.pieces.emplace_back(
            shader::MarkPiece{.color = paint.color, .through = paint.through, .kind = kind});
    }

    /// Its depth is that of a point `lift` pixels nearer, as on the front of a wire that thick.
    glm::vec4 clipOf(const glm::vec3& point, float lift) const {
        const glm::vec4 seen = camera_.viewFromWorld * glm::vec4(point, 1);
        const float step = lift * 2 * camera_.halfExtent.y / size_.y;
        if (camera_.parallel()) return camera_.clipFromView * (seen - glm::vec4(0, 0, step, 0));
        return camera_.clipFromView * glm::vec4(glm::vec3(seen) / (1 + step), 1);
    }

    glm::vec4 placeOf(const glm::vec3& point, float lift) const {
        const glm::vec4 clip = clipOf(point, lift);
        return {size_ * (0.5f + glm::vec2(0.5f, -0.5f) * glm::vec2(clip) / clip.w), clip.z / clip.w, 0};
    }

    /// The ends of the arrows that start where an angle's name is seen from, in clockwise order. An arrow's has none.
    std::vector<std::pair<glm::vec2, glm::vec2>> sidesAround(const MarkName& name, glm::vec2 away,
                                                             std::span<const MarkLine> lines) const {
        std::vector<std::pair<glm::vec2, glm::vec2>> sides;
        for (const MarkLine& line : lines) {
            if (line.head <= 0 || line.points.front() != name.from) continue;
            if (line.points.back() == name.point) return {};
            glm::dvec3 from = line.points.front();
            glm::dvec3 to = line.points.back();
            if (reach_.clip(from, to)) sides.emplace_back(placeOf(from, 0), placeOf(to, 0));
        }
        std::ranges::stable_sort(sides, {}, [&](const auto& side) {
            const glm::vec2 way = side.second - side.first;
            return std::atan2(away.x * way.y - away.y * way.x, glm::dot(away, way));
        });
        return sides;
    }

    /// Mitres two segments, if one starts where the other ends.
    static void join(shader::MarkPiece& before, shader::MarkPiece& after) {
        if (glm::distance(glm::vec2(before.b), glm::vec2(after.a)) > shortestSpan / 2) return;
        after.a = before.b;
        const glm::vec2 mitre =
            glm::normalize(glm::vec2(before.b - before.a)) + glm::normalize(glm::vec2(after.b - after.a));
        if (glm::length(mitre) < 1) return;  // It doubles back, and a cut would take some of each.
        before.c.z = after.c.x = mitre.x;
        before.c.w = after.c.y = mitre.y;
    }

    const ViewCamera& camera_;
    glm::vec2 size_;
    Frustum reach_;
    std::vector<std::pair<NameBox, float>> names_;  ///< Those placed so far, and their alphas.
};

}  // namespace

bool needsDepth(const Marks& marks) {
    const auto hides = [](const auto& mark) { return mark.paint.through < 1; };
    return std::ranges::any_of(marks.fans, hides) || std::ranges::any_of(marks.lines, hides) ||
           std::ranges::any_of(marks.names, hides);
}

MarkPieces projectMarks(const Marks& marks, const ViewCamera& camera, Size size) {
    MarkProjector projector(camera, size);
    for (const MarkFan& fan : marks.fans) projector.add(fan);
    for (const MarkLine& line : marks.lines) projector.add(line);
    for (const MarkName& name : marks.names) projector.add(name, marks.lines);
    return std::move(projector.result);
}

}  // namespace wavereel
