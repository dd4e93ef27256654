#pragma once

// Statements and arrays on an open project. For this layer's sources only.

#include "core/base/Calendar.h"
#include "core/base/Matrix.h"
#include "core/base/Sequences.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/VariadicBind.h>

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>

namespace lockstep {

/// The file's contents contradict each other.
class Damaged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline void expect(bool condition, const std::string& what)
{
    if (!condition)
        throw Damaged(what);
}

std::int64_t checksumOf(std::span<const std::byte> bytes);

/// Adds the triggers that let these tables of decisions only grow.
void forbidChanges(SQLite::Database& database, std::initializer_list<const char*> tables);

// A clue's counts, and a list of ids, are stored as JSON. Reading throws Damaged.
std::string toJson(const std::map<std::string, double>& counts);
std::string toJson(const std::vector<std::string>& texts);
std::map<std::string, double> countsFromJson(const std::string& json);
std::vector<std::string> textsFromJson(const std::string& json);

/// A statement that is prepared once and run for many rows.
class Insert {
public:
    Insert(SQLite::Database& database, const char* sql) : m_statement(database, sql) {}

    template <typename... Values>
    void operator()(const Values&... values)
    {
        int place = 0;
        (bind(++place, values), ...);
        m_statement.exec();
        m_statement.reset();
    }

private:
    template <typename T>
    void bind(int place, const T& value)
    {
        m_statement.bind(place, value);
    }
    template <typename T>
    void bind(int place, const std::optional<T>& value)
    {
        if (value)
            m_statement.bind(place, *value);
        else
            m_statement.bind(place);
    }

    SQLite::Statement m_statement;
};

/// The columns of one result row, taken from left to right.
class ResultRow {
public:
    explicit ResultRow(SQLite::Statement& statement) : m_statement(statement) {}

    int whole() { return next().getInt(); }
    std::int64_t large() { return next().getInt64(); }
    bool flag() { return whole() != 0; }
    // These four throw Damaged for what no project holds.
    int count() { return within(large(), 0, 1'000'000'000); }
    int day() { return within(large(), -dayOf(endOfTime), 2 * dayOf(endOfTime)); }
    Time time()
    {
        const Time time = large();
        expect(time >= 0 && time < endOfTime, "a time is out of range");
        return time;
    }
    double real()
    {
        const double number = next().getDouble();
        expect(std::abs(number) < 1e15, "a number is out of range");
        return number;
    }
    std::string text() { return next().getString(); }
    /// A number that may be null.
    template <typename T>
    std::optional<T> maybe()
    {
        if (!m_statement.isColumnNull(m_column))
            return static_cast<T>(real());
        ++m_column;
        return std::nullopt;
    }
    SQLite::Column next() { return m_statement.getColumn(m_column++); }

private:
    static int within(std::int64_t number, int low, int high)
    {
        expect(number >= low && number <= high, "a number is out of range");
        return static_cast<int>(number);
    }

    SQLite::Statement& m_statement;
    int m_column = 0;
};

template <typename Visit, typename... Values>
void forEachRow(SQLite::Database& database, const char* sql, Visit visit, const Values&... values)
{
    SQLite::Statement statement(database, sql);
    SQLite::bind(statement, values...);
    while (statement.executeStep())
        visit(ResultRow(statement));
}

/// Named arrays in chunked blobs, each with a checksum. An empty array is not stored, and a missing one reads
/// as empty.
class Arrays {
public:
    /// Every name is taken to start with `prefix`.
    Arrays(SQLite::Database& database, std::string prefix);

    template <typename T>
    void write(const std::string& name, const std::vector<T>& values)
    {
        writeBytes(name, typeName<T>(), std::ssize(values), 1, std::as_bytes(std::span(values)));
    }
    void write(const std::string& name, const Matrix& matrix);
    /// As the bytes of all the texts, and where each ends.
    void write(const std::string& name, const std::vector<std::string>& texts);

    template <typename T>
    void read(const std::string& name, std::vector<T>& values)
    {
        const auto [rows, columns] = shape(name, typeName<T>(), sizeof(T));
        values.resize(rows * columns);
        readBytes(name, std::as_writable_bytes(std::span(values)));
    }
    void read(const std::string& name, Matrix& matrix);
    void read(const std::string& name, std::vector<std::string>& texts);

    std::vector<std::string> names();
    void removeAll();

private:
    template <typename T>
    static const char* typeName()
    {
        static_assert(std::is_same_v<T, float> || std::is_integral_v<T>);
        if (std::is_same_v<T, float>)
            return "f32";
        return sizeof(T) == 1 ? "u8" : (sizeof(T) == 4 ? "i32" : "i64");
    }

    void writeBytes(const std::string& name, const char* type, std::int64_t rows, int columns,
                    std::span<const std::byte> bytes);
    /// Throws Damaged unless the type is this one and the chunks have the declared size.
    std::pair<std::int64_t, std::int64_t> shape(const std::string& name, const char* type, int entrySize);
    void readBytes(const std::string& name, std::span<std::byte> bytes);

    SQLite::Database& m_database;
    std::string m_prefix;
};

} // namespace lockstep
