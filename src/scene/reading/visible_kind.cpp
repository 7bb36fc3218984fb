#include <cmath>

#include "scene/animation/keys.hpp"
#include "scene/reading/kinds.hpp"
#include "scene/reading/scene_tables.hpp"

namespace wavereel {
namespace {

struct VisiblePeriod {
    Period period;
};

/// 1 in the period and 0 outside.
AnimatedNumber switchedOnIn(const Period& period) {
    Keys keys{.ease = {Ease::Family::Step}};
    const auto jumpTo = [&](double time, double value) {
        if (!std::isfinite(time)) return;
        keys.times.insert(keys.times.end(), {time, time});
        keys.values.insert(keys.values.end(), {1 - value, value});
    };
    jumpTo(period.from, 1);
    jumpTo(period.to, 0);
    return keys.times.empty() ? AnimatedNumber(1) : animate(std::move(keys));
}

}  // namespace

Kind<AnimatedNumber> visibleKind() {
    Table<VisiblePeriod> rows("period");
    rows.splice(&VisiblePeriod::period, periodTable());
    const Kind<VisiblePeriod> period = rows.kind();
    const Kind<AnimatedNumber> onOrOff = kinds::animatedSwitch();
    return {kinds::anyOf({onOrOff.schema(), period.schema()}),
            [period, onOrOff](Reader& reader, const Json& value, AnimatedNumber& visible) {
                if (!value.isObject() || value.find("keys") != nullptr) {
                    onOrOff.read(reader, value, visible);
                } else if (VisiblePeriod written; period.read(reader, value, written)) {
                    visible = switchedOnIn(written.period);
                }
            }};
}

}  // namespace wavereel
