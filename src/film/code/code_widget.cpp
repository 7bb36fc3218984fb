#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "film/code/code_focus.hpp"
#include "film/code/live_value.hpp"
#include "film/layout/free_room.hpp"
#include "film/loading/frame_span.hpp"
#include "film/marks/pointing.hpp"

namespace wavereel {
namespace {

constexpr Color gainedCodeColor{0.3f, 0.85f, 0.5f, 1};
constexpr Color lostCodeColor{1, 0.36f, 0.4f, 1};
constexpr double markedSeconds = 3;  // From a step's start until what it brought looks like the rest.

/// It leaves room for captions, and in a portrait frame fits between a margin and the picture's middle.
float tallestPanel(const WidgetSetting& setting) {
    const float tallest = 0.82f * setting.room.size.y;
    if (!isPortrait(setting.frame)) return tallest;
    const float band = std::floor(middleOf(setting.frame).origin.y - roomOf(setting.frame).origin.y) - 1;
    return std::min(tallest, band * setting.unit / look::unitOf(setting.frame));
}

/// A panel at one moment.
struct PanelPose {
    size_t step = 0;
    double progress = 1;  ///< Of the step's arrival, from 0 to 1.
    float slid = 1;       ///< How far what stays has got to its new place.
    float marked = 0;     ///< How strongly what is new is marked.
    CodeFocus focus;
    float rows = 0;         ///< That there are.
    float visibleRows = 0;  ///< Of those, in sight.
    Box card;
    glm::vec2 body{0};  ///< The top left of the gutter.

    /// What goes has faded before anything else gets there, and what comes waits for its room.
    float opacityOf(const CodeMove& move) const {
        if (move.fate == Fate::Stays) return 1;
        if (move.crossFades) return move.fate == Fate::Comes ? slid : 1 - slid;
        if (move.fate == Fate::Goes) return 1 - eased(progress / 0.3);
        return eased((progress - 0.45 - 0.2 * move.delay) / 0.35);
    }

    /// In pixels from the gutter's left, and rows from the first in sight.
    glm::vec2 placeOf(const CodeMove& move) const {
        return move.to + (1 - slid) * (move.from - move.to) - glm::vec2(0, focus.scroll);
    }

    /// A row fades as it scrolls out of sight.
    float sightOf(float row) const { return eased(1 - 2 * std::max(-row, row + 1 - visibleRows)); }
};

class CodeWidget final : public Widget {
public:
    CodeWidget(const CodeOverlay& code, const WidgetSetting& setting)
        : code_(code),
          typesetter_(setting.typesetter),
          unit_(setting.unit),
          padding_(std::round(14 * unit_)),
          anchor_(setting.anchor) {
        const bool spans = isPortrait(setting.frame) && !code.width;
        const glm::vec2 room(
            std::floor(std::min(setting.widthOf(code.width.value_or(spans ? 1 : 0.46f)), setting.room.size.x)),
            tallestPanel(setting));
        const Listings listings = readListings(code, setting.inputs);
        layOutTitles(room.x - 2 * padding_);
        metrics_ =
            fitCode(code, listings.steps,
                    {room - glm::vec2(2 * padding_, header_ + 2 * padding_), unit_, emsOfCode("0", typesetter_)});
        pages_ = typesetPages(code, listings.steps, metrics_, typesetter_);
        focus_ = FocusTrack(code, listings, pages_, metrics_.rows);

        hash_ = focus_.hash().then(hashNumbers(metrics_.size, metrics_.rows));
        for (size_t step = 0; step < pages_.size(); ++step) {
            width_ = std::max({width_, pages_[step].width, static_cast<float>(titles_[step].size.x)});
            hash_ = hash_.then(pages_[step].hash).then(titles_[step].hash).then(hashNumbers(code.steps[step].at));
        }
        width_ = spans ? room.x : width_ + 2 * padding_;
        for (const CodeValue& value : code_.values) {
            values_.emplace_back(value);
            hash_ = hash_.then(hashNumbers(value.least, value.most));
            hash_ = hash_.then(typesetter_.layOut({.spans = {{"−#0123456789abcdef.,", {}, Typeface::Code}}}).hash);
        }
        for (const CodePointer& pointer : code.pointers)
            hash_ = hash_.then(hashNumbers(pointer.showing.period.from, pointer.showing.period.to));
    }

    glm::vec2 size() const override { return {width_, heightWith(static_cast<float>(metrics_.rows))}; }
    Hash hash() const override { return hash_; }
    bool changesWithTime() const override { return focus_.moves() || !values_.empty() || !code_.pointers.empty(); }

    void draw(const Canvas& canvas, glm::vec2 origin, const Moment& moment) const override {
        const PanelPose pose = poseAt(origin, moment.time);
        const CodePage& page = pages_[pose.step];
        canvas.card(pose.card, unit_);
        drawHeader(canvas, pose);
        drawBand(canvas.faded(pose.focus.strength), pose, pose.focus.top - pose.focus.scroll,
                 pose.focus.bottom - pose.focus.top, code_.accent);
        for (const CodeMark& mark : page.marks) drawMark(canvas, pose, mark);
        drawScrollBar(canvas, pose);
        for (const CodeSpot& token : page.tokens) drawPointer(canvas, pose, token, moment);
        for (const CodeRun& run : pose.progress < 1 ? page.arrival : page.still)
            canvas.faded(inkOf(pose, run.move)).text(run.text, pixelOf(pose, run.move));
        for (const CodeSpot& spot : page.values) {
            const float ink = inkOf(pose, spot.move);
            if (ink <= 0) continue;
            const glm::vec2 rounding(std::round(spot.move.to.x) - spot.move.to.x, 0);
            const Box room{pixelOf(pose, spot.move) + rounding, {spot.width, metrics_.pitch}};
            // One that goes keeps its last number, which the next shader may not have.
            constexpr double instant = 1e-6;
            const double time = spot.move.fate == Fate::Goes ? code_.steps[pose.step].at - instant : moment.time;
            values_[spot.index].draw(canvas.faded(ink), typesetter_, room, metrics_.size, code_.accent, time);
        }
    }

private:
    void layOutTitles(float width) {
        for (const CodeStep& step : code_.steps) {
            const std::string title = code_.title.value_or(step.file.filename().string());
            TextBlock block{.spans = {{title, look::mutedText}}, .size = 18 * unit_, .align = TextAlign::Left};
            titles_.push_back(title.empty() ? TextLayout() : layOutToFit(block, {width, 50 * unit_}, typesetter_));
            if (!title.empty())
                header_ = std::max(header_, static_cast<float>(titles_.back().size.y) + std::round(18 * unit_));
        }
    }

    float heightWith(float rows) const { return header_ + metrics_.pitch * rows + 2 * padding_; }

    PanelPose poseAt(glm::vec2 origin, double time) const {
        const std::vector<CodeStep>& steps = code_.steps;
        PanelPose pose{.step = static_cast<size_t>(inForceAt(steps, time, &CodeStep::at) - steps.begin()),
                       .focus = focus_.at(time)};
        if (pose.step > 0) {
            const double since = time - steps[pose.step].at;
            const bool isLast = pose.step + 1 == steps.size();
            const double marked =
                isLast ? markedSeconds : std::min(markedSeconds, steps[pose.step + 1].at - steps[pose.step].at);
            pose.progress = std::min(1.0, since / arrivalSeconds(steps, pose.step));
            pose.slid = eased(pose.progress / slidingShare);
            pose.marked = eased(pose.progress / 0.3) * eased((marked - since) / (0.3 * marked));
        }
        const int rows = pages_[pose.step].rows();
        const int oldRows = pose.step > 0 ? pages_[pose.step - 1].rows() : rows;
        const auto slide = [&](int from, int to) {
            return static_cast<float>(to) + (1 - pose.slid) * static_cast<float>(from - to);
        };
        pose.rows = slide(oldRows, rows);
        pose.visibleRows = slide(std::min(oldRows, metrics_.rows), std::min(rows, metrics_.rows));

        // The card is as tall as its rows, and keeps to its anchor's side of the room for the most of them.
        const auto dropWith = [&](int count) {
            const int spare = metrics_.rows - std::min(count, metrics_.rows);
            return static_cast<int>(metrics_.pitch) * spare * rowOf(anchor_) / 2;
        };
        pose.card = {origin + glm::vec2(0, slide(dropWith(oldRows), dropWith(rows))),
                     {width_, heightWith(pose.visibleRows)}};
        pose.body = pose.card.origin + glm::vec2(padding_, header_ + padding_);
        return pose;
    }

    glm::vec2 pixelOf(const PanelPose& pose, const CodeMove& move) const {
        return pose.body + pose.placeOf(move) * glm::vec2(1, metrics_.pitch);
    }

    /// The opacity of something in a row, which is less outside the highlight.
    static float inkOf(const PanelPose& pose, const CodeMove& move) {
        const CodeFocus& focus = pose.focus;
        const float place = pose.placeOf(move).y;
        const float row = place + focus.scroll;
        const float lit = std::clamp(std::min(row + 1, focus.bottom) - std::max(row, focus.top), 0.0f, 1.0f);
        return pose.opacityOf(move) * pose.sightOf(place) * (1 - 0.25f * focus.strength * (1 - lit));
    }

    void drawHeader(const Canvas& canvas, const PanelPose& pose) const {
        if (header_ == 0) return;
        const auto drawTitle = [&](const TextLayout& title, Fate fate) {
            const glm::vec2 inset(padding_, std::round((header_ - static_cast<float>(title.size.y)) / 2));
            canvas.faded(pose.opacityOf({.fate = fate})).text(title, pose.card.origin + inset);
        };
        const bool changes = pose.step > 0 && titles_[pose.step - 1].hash != titles_[pose.step].hash;
        if (changes) drawTitle(titles_[pose.step - 1], Fate::Goes);
        drawTitle(titles_[pose.step], changes ? Fate::Comes : Fate::Stays);
        canvas.fill({pose.card.origin + glm::vec2(0, header_), {width_, std::ceil(unit_)}}, {1, 1, 1, 0.12f});
    }

    /// Across the card. `top` is counted from the first row in sight.
    void drawBand(const Canvas& canvas, const PanelPose& pose, float top, float rows, const Color& color) const {
        const glm::vec2 ends = metrics_.pitch * glm::clamp(glm::vec2(top, top + rows), 0.0f, pose.visibleRows);
        const Box band{{pose.card.origin.x, pose.body.y + ends.x}, {width_, ends.y - ends.x}};
        canvas.fill(band, color * Color(1, 1, 1, 0.15f));
        canvas.fill({band.origin, {std::ceil(4 * unit_), band.size.y}}, color);
    }

    Box plateOf(const PanelPose& pose, const CodeMove& move, float width) const {
        const glm::vec2 rim(0.12f * metrics_.size, -0.08f * metrics_.size);
        return {pixelOf(pose, move) - rim, glm::vec2(width, metrics_.pitch) + 2.0f * rim};
    }

    void drawMark(const Canvas& canvas, const PanelPose& pose, const CodeMark& mark) const {
        const bool comes = mark.move.fate == Fate::Comes;
        const Color color = comes ? gainedCodeColor : lostCodeColor;
        const float strength = comes ? pose.marked : eased(pose.progress / 0.1) * eased((0.6 - pose.progress) / 0.4);
        const float top = pose.placeOf(mark.move).y;
        if (mark.width) {
            const float shown = strength * pose.sightOf(top) * pose.opacityOf(mark.move);
            canvas.fill(plateOf(pose, mark.move, *mark.width), color * Color(1, 1, 1, 0.24f * shown), 4 * unit_);
        } else {  // It opens and closes with the gap that its rows have.
            const float open = comes ? pose.slid : 1 - pose.slid;
            drawBand(canvas.faded(strength), pose, top, open * static_cast<float>(mark.rows), color);
        }
    }

    /// It shows that there are more rows than are in sight, and where among them a step has brought something.
    void drawScrollBar(const Canvas& canvas, const PanelPose& pose) const {
        const Canvas faded = canvas.faded(eased(pose.rows - pose.visibleRows));
        const float width = std::ceil(4 * unit_);
        const Box track{{pose.card.end().x - width - std::round(4 * unit_), pose.body.y},
                        {width, metrics_.pitch * pose.visibleRows}};
        const auto partFor = [&](float top, float rows) {
            const float length = std::min(std::max(track.size.y * rows / pose.rows, 2 * width), track.size.y);
            const float start = std::clamp(track.size.y * top / pose.rows, 0.0f, track.size.y - length);
            return Box{track.origin + glm::vec2(0, start), {width, length}};
        };
        if (pose.rows <= pose.visibleRows) return;
        faded.fill(track, {1, 1, 1, 0.08f}, width / 2);
        for (const CodeMark& mark : pages_[pose.step].marks) {
            if (mark.move.fate != Fate::Comes) continue;
            const Box part = partFor(pose.placeOf(mark.move).y + pose.focus.scroll, static_cast<float>(mark.rows));
            faded.faded(0.6f * pose.marked).fill(part, gainedCodeColor, width / 2);
        }
        faded.fill(partFor(pose.focus.scroll, pose.visibleRows), {1, 1, 1, 0.4f}, width / 2);
    }

    /// The line runs between two rows to the card's side, and from there as a string would that is pulled tight.
    void drawPointer(const Canvas& canvas, const PanelPose& pose, const CodeSpot& token, const Moment& moment) const {
        const CodePointer& pointer = code_.pointers[token.index];
        const float presence = presenceAt(pointer.showing, moment.time);
        const float shown = presence * pose.opacityOf(token.move) * pose.sightOf(pose.placeOf(token.move).y);
        if (shown <= 0) return;
        const Canvas faded = canvas.faded(shown * pointer.showing.opacity.at({moment.time}));
        const Color accent = pointer.accent.value_or(code_.accent);
        const Box plate = plateOf(pose, token.move, token.width);
        faded.fill(plate, accent * Color(1, 1, 1, 0.26f), 4 * unit_);
        const std::optional<Sighting> seen = sightingOf(pointer.target, moment, unit_);
        if (!seen) return;

        const glm::vec2 target = seen->pixel;
        const Box around = pose.card.grown(look::gap * unit_);
        const glm::vec2 outside = glm::max(around.origin - target, target - around.end());
        const bool isBeside = outside.x > std::min(outside.y, 0.0f);
        const bool goesLeft = isBeside ? target.x < around.center().x : columnOf(anchor_) == 2;
        const float side = goesLeft ? around.origin.x : around.end().x;
        std::vector<glm::vec2> path{target};
        if (!isBeside) path.emplace_back(side, target.y < around.center().y ? around.origin.y : around.end().y);
        path.emplace_back(side, plate.end().y);
        path.emplace_back(goesLeft ? pose.card.origin.x : pose.card.end().x, plate.end().y);

        // It fades as its place goes behind the card. Inside the card it is thin, so as to cover no letter.
        const Canvas line = faded.faded(seen->opacity * eased(std::max(outside.x, outside.y) / (8 * unit_) + 1));
        drawLeader(line, path, presence, accent, unit_);
        line.faded(eased(4 * presence - 3))
            .line(path.back(), {goesLeft ? plate.end().x : plate.origin.x, plate.end().y}, 1.5f * unit_, accent);
    }

    CodeOverlay code_;
    const Typesetter& typesetter_;
    float unit_;
    float padding_;
    Anchor anchor_;
    float header_ = 0;
    float width_ = 0;
    CodeMetrics metrics_;
    std::vector<TextLayout> titles_;  ///< For each step, as are the pages.
    std::vector<CodePage> pages_;
    std::vector<LiveValue> values_;
    FocusTrack focus_;
    Hash hash_;
};

}  // namespace

std::unique_ptr<Widget> makeWidget(const CodeOverlay& code, const WidgetSetting& setting) {
    return std::make_unique<CodeWidget>(code, setting);
}

}  // namespace wavereel
