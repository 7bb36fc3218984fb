#include "assets/image/exr_file.hpp"

#include <bit>

#include <ImfChannelList.h>
#include <ImfStringAttribute.h>
#include <fmt/format.h>

#include "assets/image/exr_reader.hpp"

namespace wavereel {
namespace {

constexpr size_t mostExrSamples = 1'000'000'000;

std::vector<std::string> exrChannelNames(const Imf::Header& header, bool integers) {
    std::vector<std::string> names;
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
        if ((channel.channel().type == Imf::UINT) == integers) names.emplace_back(channel.name());
    }
    return names;
}

template <class Sample>
void addExrChannels(ExrChannels& channels, const ExrReader& reader, size_t part) {
    const Imf::Header& header = reader.parts()[part];
    const std::vector<std::string> names = exrChannelNames(header, std::is_integral_v<Sample>);
    if (names.empty()) return;
    const std::vector<Sample> samples = reader.read<Sample>(part, names);
    for (size_t i = 0; i < names.size(); ++i) {
        std::vector<uint32_t>& plane = channels[part == 0 ? names[i] : header.name() + '/' + names[i]];
        plane.resize(reader.size().area());
        for (size_t at = 0; at < plane.size(); ++at)
            plane[at] = std::bit_cast<uint32_t>(samples[at * names.size() + i]);
    }
}

}  // namespace

ExrChannels decodeExrChannels(std::string_view bytes, std::string_view name) {
    const EncodedImage file{bytes, name};
    const ExrReader reader(file);
    size_t samples = 0;
    for (size_t part = 0; part < reader.parts().size(); ++part) {
        if (reader.isDeep(part)) file.refuse("it has a deep part, whose samples cannot be compared");
        const Imf::Header& header = reader.parts()[part];
        const Imath::V2i stored = header.dataWindow().size() + Imath::V2i(1);
        samples += std::max(reader.size().area(), Size{stored.x, stored.y}.area()) *
                   (exrChannelNames(header, true).size() + exrChannelNames(header, false).size());
    }
    if (samples > mostExrSamples) {
        file.refuse(fmt::format("its channels have {} samples, and the limit is {}", samples, mostExrSamples));
    }
    ExrChannels channels;
    for (size_t part = 0; part < reader.parts().size(); ++part) {
        addExrChannels<float>(channels, reader, part);
        addExrChannels<uint32_t>(channels, reader, part);
    }
    return channels;
}

std::map<std::string, std::string> readExrText(std::string_view bytes, std::string_view name) {
    const ExrReader reader({bytes, name});
    const Imf::Header& header = reader.parts()[0];
    std::map<std::string, std::string> text;
    for (auto attribute = header.begin(); attribute != header.end(); ++attribute) {
        if (const auto* string = header.findTypedAttribute<Imf::StringAttribute>(attribute.name())) {
            text[attribute.name()] = string->value();
        }
    }
    return text;
}

}  // namespace wavereel
