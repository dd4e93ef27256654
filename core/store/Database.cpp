#include "core/store/Database.h"

#include <zlib.h>

#include <bit>
#include <format>
#include <limits>
#include <nlohmann/json.hpp>

namespace lockstep {

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

std::int64_t checksumOf(std::span<const std::byte> bytes)
{
    return static_cast<std::int64_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Arrays::Arrays(SQLite::Database& database, std::string prefix)
    : m_database(database), m_prefix(std::move(prefix))
{
}

void Arrays::writeBytes(const std::string& name, const char* type, std::int64_t rows, int columns,
                        std::span<const std::byte> bytes)
{
    constexpr std::size_t chunkSize = 1U << 20U;
    if (bytes.empty())
        return;
    Insert(m_database, "INSERT INTO arrays VALUES (?, ?, ?, ?)")(m_prefix + name, type, rows, columns);
    SQLite::Statement insert(m_database, "INSERT INTO array_chunks VALUES (?, ?, ?, ?)");
    for (std::size_t start = 0; start < bytes.size(); start += chunkSize) {
        const std::span<const std::byte> chunk =
            bytes.subspan(start, std::min(chunkSize, bytes.size() - start));
        SQLite::bind(insert, m_prefix + name, static_cast<int>(start / chunkSize), checksumOf(chunk));
        insert.bindNoCopy(4, chunk.data(), countOf(chunk));
        insert.exec();
        insert.reset();
    }
}

void Arrays::write(const std::string& name, const Matrix& matrix)
{
    writeBytes(name, typeName<float>(), matrix.rows, matrix.columns, std::as_bytes(std::span(matrix.values)));
}

void Arrays::write(const std::string& name, const std::vector<std::string>& texts)
{
    std::vector<char> bytes;
    std::vector<std::int64_t> ends;
    for (const std::string& text : texts) {
        bytes.insert(bytes.end(), text.begin(), text.end());
        ends.push_back(std::ssize(bytes));
    }
    write(name + "/bytes", bytes);
    write(name + "/ends", ends);
}

std::pair<std::int64_t, std::int64_t> Arrays::shape(const std::string& name, const char* type, int entrySize)
{
    std::pair<std::int64_t, std::int64_t> result;
    forEachRow(
        m_database,
        "SELECT type, rows, columns, (SELECT sum(length(bytes)) FROM array_chunks WHERE array = name) FROM "
        "arrays WHERE name = ?",
        [&](ResultRow row) {
            const bool typed = row.text() == type;
            const std::int64_t rows = row.large();
            const std::int64_t columns = row.large();
            const std::int64_t bytes = row.large();
            expect(typed && rows > 0 && rows <= (entrySize == 1 ? bytes : std::numeric_limits<int>::max()) &&
                       columns > 0 && columns <= 1'000'000 && rows * columns * entrySize == bytes,
                   m_prefix + name + " does not have its declared shape");
            result = {rows, columns};
        },
        m_prefix + name);
    return result;
}

void Arrays::readBytes(const std::string& name, std::span<std::byte> bytes)
{
    forEachRow(
        m_database, "SELECT bytes, crc FROM array_chunks WHERE array = ? ORDER BY position",
        [&](ResultRow row) {
            const SQLite::Column chunk = row.next();
            const auto* data = static_cast<const std::byte*>(chunk.getBlob());
            expect(chunk.getBytes() <= std::ssize(bytes), m_prefix + name + " is too long");
            std::copy_n(data, chunk.getBytes(), bytes.begin());
            expect(checksumOf(bytes.first(chunk.getBytes())) == row.large(),
                   m_prefix + name + " fails its checksum");
            bytes = bytes.subspan(chunk.getBytes());
        },
        m_prefix + name);
}

void Arrays::read(const std::string& name, Matrix& matrix)
{
    const auto [rows, columns] = shape(name, typeName<float>(), sizeof(float));
    matrix = Matrix(static_cast<int>(rows), static_cast<int>(columns));
    readBytes(name, std::as_writable_bytes(std::span(matrix.values)));
}

void Arrays::read(const std::string& name, std::vector<std::string>& texts)
{
    std::vector<char> bytes;
    std::vector<std::int64_t> ends;
    read(name + "/bytes", bytes);
    read(name + "/ends", ends);
    texts.reserve(ends.size());
    std::int64_t begin = 0;
    for (const std::int64_t end : ends) {
        expect(end >= begin && end <= std::ssize(bytes), m_prefix + name + " has a text out of bounds");
        texts.emplace_back(bytes.begin() + begin, bytes.begin() + end);
        begin = end;
    }
}

std::vector<std::string> Arrays::names()
{
    std::vector<std::string> found;
    forEachRow(
        m_database, "SELECT name FROM arrays WHERE name GLOB ?",
        [&](ResultRow row) { found.push_back(row.text().substr(m_prefix.size())); }, m_prefix + "*");
    return found;
}

void Arrays::removeAll()
{
    Insert(m_database, "DELETE FROM arrays WHERE name GLOB ?")(m_prefix + "*");
}

void forbidChanges(SQLite::Database& database, std::initializer_list<const char*> tables)
{
    for (const char* table : tables)
        for (const char* change : {"update", "delete"})
            database.exec(std::format("CREATE TRIGGER {0}_no_{1} BEFORE {1} ON {0} BEGIN "
                                      "SELECT RAISE(ABORT, 'decisions are only added to'); END",
                                      table, change));
}

std::string toJson(const std::map<std::string, double>& counts)
{
    // JSON would hold it as null, and the project could not be read again.
    for (const auto& [name, count] : counts)
        if (!std::isfinite(count))
            throw std::logic_error("A clue's count is not finite: " + name);
    return nlohmann::json(counts).dump();
}

std::string toJson(const std::vector<std::string>& texts)
{
    return nlohmann::json(texts).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::map<std::string, double> countsFromJson(const std::string& json)
{
    const auto counts = nlohmann::json::parse(json, nullptr, false);
    expect(counts.is_object() && std::ranges::all_of(counts, &nlohmann::json::is_number),
           "a clue's counts are not numbers");
    return counts.get<std::map<std::string, double>>();
}

std::vector<std::string> textsFromJson(const std::string& json)
{
    const auto texts = nlohmann::json::parse(json, nullptr, false);
    expect(texts.is_array() && std::ranges::all_of(texts, &nlohmann::json::is_string),
           "a clue's products are not ids");
    return texts.get<std::vector<std::string>>();
}

} // namespace lockstep
