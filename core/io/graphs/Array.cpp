#include "core/io/graphs/Array.h"

#include "core/base/Error.h"
#include "core/base/Text.h"

#include <cmath>
#include <unicode/unistr.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <format>

namespace lockstep {
namespace {

std::uint64_t bitsOf(std::string_view bytes, bool bigEndian)
{
    std::uint64_t bits = 0;
    for (std::size_t place = 0; place < bytes.size(); ++place)
        bits = bits << 8U | static_cast<unsigned char>(bytes[bigEndian ? place : bytes.size() - 1 - place]);
    return bits;
}

double fromHalf(std::uint64_t bits)
{
    const auto exponent = static_cast<int>(bits >> 10U & 0x1FU);
    const auto fraction = static_cast<double>(bits & 0x3FFU);
    const double size = exponent == 0x1F ? (fraction == 0 ? INFINITY : NAN)
                        : exponent == 0  ? std::ldexp(fraction, -24)
                                         : std::ldexp(fraction + 1024, exponent - 25);
    return (bits & 0x8000U) != 0 ? -size : size;
}

std::int64_t withSign(std::uint64_t bits, std::int64_t bytes)
{
    const std::int64_t unused = 64 - 8 * bytes;
    return static_cast<std::int64_t>(bits << unused) >> unused;
}

InputError damagedNpy(const std::string& name)
{
    return InputError(name + " is cut off, or is not a NumPy array. Save it again with numpy.savez.");
}

/// What follows a key in the header, which is a Python dictionary.
std::string_view valueIn(std::string_view header, std::string_view key, const std::string& name)
{
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos)
        throw damagedNpy(name);
    return trimmed(header.substr(colon + 1));
}

/// −1 unless the text is one. Python 2 wrote "12L".
std::int64_t countIn(std::string_view text)
{
    std::int64_t count = -1;
    const char* last = std::to_address(text.end()) - (text.ends_with('L') ? 1 : 0);
    return std::from_chars(std::to_address(text.begin()), last, count).ptr == last ? count : -1;
}

/// From a description such as '<f4'.
void readType(std::string_view value, Array& array)
{
    const std::string_view code = value.substr(0, value.find_first_of("'\"", 1));
    const char letter = code.size() > 2 ? code[2] : '?';
    if (letter == 'O')
        throw InputError(array.name + " holds pickled Python objects, which are not safe to read. Save it as "
                                      "plain numbers or text, with .astype(float) or .astype(str).");
    const std::size_t place = std::string_view("iufSUb").find(letter);
    const std::int64_t size = code.size() > 3 ? countIn(code.substr(3)) : -1;
    array.type = letter == 'b' || place == std::string_view::npos ? Array::Type::Unsigned
                                                                  : static_cast<Array::Type>(place);
    const bool usual = array.isText() ? size > 0 && size < 1 << 20
                                      : size == 2 || size == 4 || size == 8 || (size == 1 && letter != 'f');
    if (place == std::string_view::npos || !usual)
        throw InputError(array.name +
                         " holds neither plain numbers nor text. Convert it with .astype(float).");
    array.itemSize = letter == 'U' ? 4 * size : size;
    array.bigEndian = code[1] == '>';
}

} // namespace

bool Array::isList() const
{
    return std::ranges::count_if(shape, [](std::int64_t side) { return side > 1; }) <= 1;
}

std::string Array::shapeInWords() const
{
    std::vector<std::string> sides(shape.size());
    std::ranges::transform(shape, sides.begin(), withCommas);
    return shape.size() < 2 ? "a list of " + withCommas(size()) : join(sides, " × ");
}

double Array::number(std::int64_t index) const
{
    if (isText())
        throw InputError(name + " holds text, not numbers. Convert it with .astype(float).");
    const std::uint64_t bits = bitsOf(std::string_view(bytes).substr(index * itemSize, itemSize), bigEndian);
    if (type != Type::Float)
        return type == Type::Signed ? static_cast<double>(withSign(bits, itemSize))
                                    : static_cast<double>(bits);
    return itemSize == 8   ? std::bit_cast<double>(bits)
           : itemSize == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : fromHalf(bits);
}

double Array::number(std::int64_t row, std::int64_t column) const
{
    return number(columnMajor ? column * shape[0] + row : row * shape[1] + column);
}

std::string Array::text(std::int64_t index) const
{
    const std::string_view item = std::string_view(bytes).substr(index * itemSize, itemSize);
    if (type == Type::Float) {
        const double value = number(index) + 0.0;
        return value == std::floor(value) ? std::format("{:.0f}", value) : std::format("{}", value);
    }
    // Not through a double, which would round a long id.
    if (!isText())
        return type == Type::Signed ? std::to_string(withSign(bitsOf(item, bigEndian), itemSize))
                                    : std::to_string(bitsOf(item, bigEndian));
    const char* encoding = type == Type::Bytes ? "UTF-8" : bigEndian ? "UTF-32BE" : "UTF-32LE";
    std::string decoded;
    icu::UnicodeString(item.data(), static_cast<int>(item.size()), encoding).toUTF8String(decoded);
    return decoded.substr(0, decoded.find('\0'));
}

Array parseNpy(std::string bytes, const std::string& name)
{
    const std::string_view file = bytes;
    if (file.size() < 12 || !file.starts_with("\x93NUMPY"))
        throw damagedNpy(name);
    const std::size_t start = file[6] == 1 ? 10 : 12;
    const std::uint64_t length = bitsOf(file.substr(8, start - 8), false);
    if (length > file.size() - start)
        throw damagedNpy(name);
    const std::string_view header = file.substr(start, length);

    Array array{.name = name};
    readType(valueIn(header, "descr", name), array);
    array.columnMajor = valueIn(header, "fortran_order", name).starts_with("True");
    const std::string_view shape = valueIn(header, "shape", name);
    if (!shape.starts_with('(') || shape.find(')') == std::string_view::npos)
        throw damagedNpy(name);
    // In a double, where no product overflows unseen.
    auto size = static_cast<double>(array.itemSize);
    for (const std::string& side : split(shape.substr(1, shape.find(')') - 1), ','))
        if (!trimmed(side).empty())
            size *= static_cast<double>(array.shape.emplace_back(countIn(trimmed(side))));
    if (std::ranges::any_of(array.shape, [](std::int64_t side) { return side < 0; }) ||
        size != static_cast<double>(file.size() - start - length))
        throw damagedNpy(name);
    array.bytes = std::move(bytes.erase(0, start + length));
    return array;
}

} // namespace lockstep
