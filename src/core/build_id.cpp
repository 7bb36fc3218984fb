#include "core/build_id.hpp"

#include <elf.h>
#include <link.h>

#include <cstdint>
#include <cstring>
#include <stdexcept>

#include <fmt/format.h>

namespace wavereel {
namespace {

/// For `dl_iterate_phdr`, which visits the program first.
int appendBuildId(dl_phdr_info* program, size_t /*size*/, void* id) {
    for (int index = 0; index < program->dlpi_phnum; ++index) {
        const auto& segment = program->dlpi_phdr[index];
        if (segment.p_type != PT_NOTE) continue;
        const auto padded = [&](size_t size) { return segment.p_align == 8 ? (size + 7) / 8 * 8 : (size + 3) / 4 * 4; };
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
        const auto* notes = reinterpret_cast<const uint8_t*>(program->dlpi_addr + segment.p_vaddr);
        ElfW(Nhdr) note;
        for (size_t at = 0; at + sizeof note <= segment.p_memsz;) {
            std::memcpy(&note, notes + at, sizeof note);
            const size_t content = padded(at + sizeof note + note.n_namesz);
            for (size_t byte = 0; note.n_type == NT_GNU_BUILD_ID && byte < note.n_descsz; ++byte) {
                *static_cast<std::string*>(id) += fmt::format("{:02x}", notes[content + byte]);
            }
            at = padded(content + note.n_descsz);
        }
    }
    return 1;
}

}  // namespace

const std::string& buildId() {
    static const std::string id = [] {
        std::string digits;
        dl_iterate_phdr(appendBuildId, &digits);
        if (digits.empty()) throw std::logic_error("the program was linked without --build-id");
        return digits;
    }();
    return id;
}

}  // namespace wavereel
