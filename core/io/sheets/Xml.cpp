#include "core/io/sheets/Xml.h"

#include "core/base/Error.h"
#include "core/io/Limits.h"

#include <expat.h>

#include <format>
#include <memory>

namespace lockstep {
namespace {

std::string_view withoutPrefix(std::string_view name)
{
    return name.substr(name.find(':') + 1);
}

struct Walk {
    const std::string& file;
    const std::function<void(const XmlElement&)>& onOpen;
    const std::function<void(std::string_view, const std::string&)>& onClose;
    XML_Parser parser = nullptr;
    std::string text;
    int depth = 0;
    std::exception_ptr failure;

    /// An exception must not pass through the parser, which is C.
    template <typename Step>
    static void take(void* self, Step step)
    {
        Walk& walk = *static_cast<Walk*>(self);
        try {
            if (!walk.failure)
                step(walk);
        } catch (...) {
            walk.failure = std::current_exception();
            XML_StopParser(walk.parser, XML_FALSE);
        }
    }
};

void open(void* self, const char* name, const char** attributes)
{
    Walk::take(self, [&](Walk& walk) {
        if (++walk.depth > deepestNesting)
            throw InputError(
                std::format("{} nests deeper than the limit of {} levels. Save it again, or as CSV.",
                            walk.file, deepestNesting));
        walk.text.clear();
        walk.onOpen({withoutPrefix(name), attributes});
    });
}

void close(void* self, const char* name)
{
    Walk::take(self, [&](Walk& walk) {
        --walk.depth;
        if (walk.onClose)
            walk.onClose(withoutPrefix(name), walk.text);
        walk.text.clear();
    });
}

void gather(void* self, const char* text, int size)
{
    Walk::take(self, [&](Walk& walk) { walk.text.append(text, size); });
}

} // namespace

std::string_view XmlElement::operator[](std::string_view attribute) const
{
    for (const char** pair = attributes; *pair != nullptr; pair += 2)
        if (withoutPrefix(pair[0]) == attribute)
            return pair[1];
    return {};
}

void walkXml(const std::string& file, std::string_view xml,
             const std::function<void(const XmlElement&)>& onOpen,
             const std::function<void(std::string_view, const std::string&)>& onClose)
{
    constexpr std::size_t blockSize = 1U << 20U;
    const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(XML_ParserCreate(nullptr),
                                                                              XML_ParserFree);
    Walk walk{file, onOpen, onClose, parser.get()};
    XML_SetUserData(parser.get(), &walk);
    XML_SetElementHandler(parser.get(), open, close);
    XML_SetCharacterDataHandler(parser.get(), gather);
    for (std::size_t start = 0; start < xml.size(); start += blockSize) {
        const std::string_view block = xml.substr(start, blockSize);
        const bool isLast = start + blockSize >= xml.size();
        if (XML_Parse(parser.get(), block.data(), static_cast<int>(block.size()), isLast ? 1 : 0) ==
            XML_STATUS_OK)
            continue;
        if (walk.failure)
            std::rethrow_exception(walk.failure);
        throw InputError(std::format("{} is damaged: {}. Save it again, or as CSV.", file,
                                     XML_ErrorString(XML_GetErrorCode(parser.get()))));
    }
}

} // namespace lockstep
