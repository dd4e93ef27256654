#pragma once

// A trace is a value that tells who was behind a review, such as a device or an address. This file knows the
// kinds of trace, the names that their columns go by, and when two spellings are one value.

#include <cstdint>
#include <string>
#include <string_view>

namespace lockstep {

/// Project files hold these numbers.
enum class Trace : std::uint8_t { None, Device, Address, Ip, Email, Phone, Payment, Other };

/// The kind that a column of this name holds: "device_id" has one, and "device_type" and "shop_address" have
/// none.
Trace traceOfName(std::string_view name);

/// One spelling for each value, without what differs between two entries of it, such as case and punctuation.
/// It is empty for a placeholder, such as "unknown" or "0.0.0.0", and for a value that is masked or damaged.
std::string canonicalTrace(Trace kind, std::string_view value);

} // namespace lockstep
