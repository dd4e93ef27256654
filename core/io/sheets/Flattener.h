#pragma once

// One JSON object as a row of keys and values. For JsonRecords.cpp only.

#include "core/base/Sequences.h"
#include "core/io/Limits.h"
#include "core/io/sheets/CellValues.h"

#include <nlohmann/json.hpp>

#include <istream>

namespace lockstep {

/// Lets the parser read text in place, and tells how far it has.
class TextBuffer : public std::streambuf {
public:
    explicit TextBuffer(std::string_view text)
    {
        auto* start =
            const_cast<char*>(text.data()); // NOLINT(cppcoreguidelines-pro-type-const-cast): only read
        setg(start, start, start + text.size());
    }
    std::size_t taken() const { return gptr() - eback(); }
};

/// Parses one object into its keys and values.
class Flattener final : public nlohmann::json::json_sax_t {
public:
    struct Field {
        std::string key;
        std::string value;
        bool isNested = false;
        std::string_view list; ///< in place of a value: a list of objects, as it is written
    };

    std::vector<Field> fields;
    std::size_t size = 0; ///< up to the object's end, or the fault
    bool isTooDeep = false;

    /// Of the object at the start of the text. Returns whether it is sound and no longer than a row may be.
    bool parse(std::string_view text)
    {
        fields.clear();
        m_starts.clear();
        m_path.clear();
        m_lists = 0;
        TextBuffer buffer(text.substr(0, mostRowBytes));
        m_stream.rdbuf(m_buffer = &buffer);
        m_text = text;
        const bool isSound =
            nlohmann::json::sax_parse(m_stream, this, nlohmann::json::input_format_t::json, false);
        size = buffer.taken();
        m_stream.rdbuf(m_buffer = nullptr);
        return isSound;
    }

    std::vector<std::string> keys() const
    {
        std::vector<std::string> names(fields.size());
        std::ranges::transform(fields, names.begin(), &Field::key);
        return names;
    }

    bool null() override { return take({}); }
    bool boolean(bool value) override { return take(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return take(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return take(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& written) override
    {
        return take(plainNumber(written, exactInDoubles));
    }
    bool string(string_t& value) override { return take(value); }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override
    {
        m_starts.push_back(m_path.size());
        return isWithinDepth();
    }
    bool key(string_t& name) override
    {
        m_path.resize(m_starts.back());
        m_path.append(m_starts.size() > 1 ? "." : "").append(name, 0, longestKey);
        return true;
    }
    bool end_object() override
    {
        m_path.resize(m_starts.back());
        m_starts.pop_back();
        return true;
    }
    bool start_array(std::size_t /*size*/) override
    {
        if (m_lists++ == 0)
            m_listStart = m_buffer->taken() - 1;
        return isWithinDepth();
    }
    bool end_array() override
    {
        const std::string_view list = m_text.substr(m_listStart, m_buffer->taken() - m_listStart);
        return --m_lists > 0 || !isListOfObjects(list) || take({}, list);
    }
    bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) override
    {
        return false;
    }

private:
    static constexpr std::size_t longestKey = 200;

    bool take(std::string value, std::string_view list = {})
    {
        if (m_lists == 0 && countOf(fields) < mostColumns)
            fields.push_back(
                {m_path.size() <= 2 * longestKey ? m_path : "", std::move(value), m_starts.size() > 1, list});
        return true;
    }
    bool isWithinDepth()
    {
        isTooDeep = countOf(m_starts) + m_lists > deepestNesting;
        return !isTooDeep;
    }

    std::string_view m_text;
    TextBuffer* m_buffer = nullptr;
    std::istream m_stream{nullptr};
    std::string m_path;
    std::vector<std::size_t> m_starts; ///< the path's length at each open object
    int m_lists = 0;
    std::size_t m_listStart = 0;
};

} // namespace lockstep
