#include "regression/report/junit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "regression/report/report_json.hpp"

namespace wavereel {
namespace {

/// Text for an element or an attribute. XML has no way to write most control characters, or U+FFFE and U+FFFF.
std::string xmlText(const std::string& text) {
    const std::string valid = validUtf8(text);
    std::string xml;
    for (std::string_view rest = valid; !rest.empty();) {
        const bool noncharacter = rest.starts_with("\uFFFE") || rest.starts_with("\uFFFF");
        const auto byte = static_cast<unsigned char>(rest.front());
        if (std::string_view("&<>\"\t\n\r").find(rest.front()) != std::string_view::npos) {
            xml += fmt::format("&#{};", byte);
        } else if (noncharacter || byte < ' ') {
            xml += "\uFFFD";
        } else {
            xml += rest.front();
        }
        rest.remove_prefix(noncharacter ? 3 : 1);
    }
    return xml;
}

struct JunitCase {
    std::string name;
    Verdict verdict = Verdict::Passed;
    std::string message;
};

std::vector<JunitCase> casesOf(const SceneResult& scene) {
    std::vector<JunitCase> cases;
    if (scene.hasErrors()) cases.push_back({"scene", Verdict::Broken, scene.log()});
    for (const FrameResult& frame : scene.frames) {
        cases.push_back({fmt::format("frame {}", frame.frame), frame.verdict, frame.message});
    }
    return cases;
}

std::string totalsOf(const std::vector<JunitCase>& cases, double seconds) {
    const auto count = [&](Verdict verdict) { return std::ranges::count(cases, verdict, &JunitCase::verdict); };
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", cases.size(),
                       count(Verdict::Changed) + count(Verdict::Missing), count(Verdict::Broken), seconds);
}

std::string suiteElement(const SceneResult& scene) {
    const Origin& origin = scene.origin;
    const std::string file = xmlText(scene.file.string());
    const std::vector<JunitCase> cases = casesOf(scene);
    std::string xml = fmt::format(R"( <testsuite name="{}" {}>
  <properties><property name="device" value="{}"/><property name="driver" value="{}"/></properties>
)",
                                  file, totalsOf(cases, scene.seconds), xmlText(origin.device), xmlText(origin.driver));
    for (const JunitCase& each : cases) {
        xml += fmt::format(R"(  <testcase classname="{0}" name="{1}" file="{0}" time="{2:.3f}">)", file, each.name,
                           scene.seconds / static_cast<double>(cases.size()));
        if (each.verdict != Verdict::Passed) {
            xml += fmt::format(R"(<{0} type="{1}" message="{2}">{2}</{0}>)",
                               each.verdict == Verdict::Broken ? "error" : "failure", toString(each.verdict),
                               xmlText(each.message));
        }
        xml += "</testcase>\n";
    }
    return xml + " </testsuite>\n";
}

}  // namespace

std::string toJunit(const SuiteResult& suite) {
    std::vector<JunitCase> all;
    std::string suites;
    for (const SceneResult& scene : suite.scenes) {
        for (JunitCase& each : casesOf(scene)) all.push_back(std::move(each));
        suites += suiteElement(scene);
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- {} -->
<testsuites name="wavereel" {}>
{}</testsuites>
)",
                       reportFormat, totalsOf(all, suite.seconds), suites);
}

}  // namespace wavereel
