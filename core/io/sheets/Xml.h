#pragma once

// This file is a streaming XML reader, for the parts of an .xlsx workbook, and for graphs.

#include <functional>
#include <string>
#include <string_view>

namespace lockstep {

/// An element that has just opened. Names are without their prefixes.
struct XmlElement {
    std::string_view name;
    const char** attributes = nullptr;

    /// Empty if it has no such attribute.
    std::string_view operator[](std::string_view attribute) const;
};

/// Goes through a document without holding it. `onClose` gets an element's name, and the text since the last
/// tag. Throws InputError, naming `file`, if it is not well formed, and whatever the handlers throw.
void walkXml(const std::string& file, std::string_view xml,
             const std::function<void(const XmlElement&)>& onOpen,
             const std::function<void(std::string_view name, const std::string& text)>& onClose = {});

} // namespace lockstep
