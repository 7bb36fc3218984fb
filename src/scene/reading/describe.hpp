#pragma once

#include <string>
#include <string_view>

#include "scene/reading/table.hpp"

namespace wavereel {

/// A whole JSON Schema (draft 7) for documents of a kind, indented.
std::string jsonSchemaOf(const AnyKind& document, std::string_view title);

/// Brings a page of the manual up to date. What lies between the lines `<!-- table NAME -->` and `<!-- end -->` is
/// replaced by the Markdown table of the `Table` called NAME, which must be reachable from `document`; another name
/// throws InputError.
std::string fillTables(std::string_view page, const AnyKind& document);

}  // namespace wavereel
