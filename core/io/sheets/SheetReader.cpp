#include "core/io/sheets/SheetReader.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/io/ArrowStatus.h"
#include "core/io/Limits.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/Folders.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/TextFile.h"
#include "core/io/sheets/Zip.h"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/memory.h>
#include <arrow/memory_pool.h>
#include <arrow/util/compression.h>

#include <format>
#include <fstream>

namespace lockstep {
namespace {

using namespace std::string_view_literals;

constexpr auto databaseMark = "SQLite format 3\0"sv;

std::string decompressed(const std::string& name, std::string_view bytes, arrow::Compression::type method,
                         const SheetRequest& request)
{
    const auto codec = checked(arrow::util::Codec::Create(method));
    const auto packed = std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(bytes));
    // Arrow's own pool reserves a gigabyte, which counts against a limit on the process.
    const auto stream =
        checked(arrow::io::CompressedInputStream::Make(codec.get(), packed, arrow::system_memory_pool()));
    const std::int64_t most = mostFileBytes();
    std::string plain;
    for (std::string block(1U << 22U, '\0');;) {
        request.progress.checkpoint("Unpacking", static_cast<double>(checked(packed->Tell())) /
                                                     static_cast<double>(bytes.size()));
        const arrow::Result<std::int64_t> size = stream->Read(std::ssize(block), block.data());
        if (!size.ok())
            throw InputError(name + " is cut off or damaged. Copy or pack it again.");
        if (*size == 0)
            return plain;
        if (std::ssize(plain) + *size > most)
            refuseLargeFile(name);
        plain.append(block, 0, *size);
    }
}

class Unpacker {
public:
    Unpacker(const SheetRequest& request, std::vector<std::string>& passedOver)
        : m_request(request), m_passedOver(passedOver)
    {
    }

    std::vector<Sheet> read(const std::string& name, std::string bytes, int wrappers = 0)
    {
        if (wrappers > mostWrappers)
            throw InputError(
                std::format("{} is packed more than {} times over. Unpack it first.", name, mostWrappers));
        for (const auto& [mark, method] : {std::pair{"\x1F\x8B"sv, arrow::Compression::GZIP},
                                           {"\x28\xB5\x2F\xFD"sv, arrow::Compression::ZSTD}})
            if (bytes.starts_with(mark))
                return read(name, decompressed(name, bytes, method, m_request), wrappers + 1);
        if ((bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6")) && !isWorkbook(bytes))
            return readZip(name, unzip(name, std::exchange(bytes, {}), mayHoldData), wrappers + 1);
        std::vector<Sheet> one;
        one.push_back(readUnpacked(name, std::move(bytes)));
        return one;
    }

    std::vector<Sheet> readFile(const std::string& name, const std::filesystem::path& path)
    {
        std::vector<Sheet> sheets;
        if (isDatabase(path))
            sheets.push_back(readDatabase(name, path, m_request));
        else
            sheets = read(name, bytesOf(path));
        return sheets;
    }

    std::vector<Sheet> readFolder(const std::filesystem::path& folder)
    {
        const std::string name = fileNameOf(folder);
        const std::vector<std::filesystem::path> files = filesAt(folder);
        std::int64_t room = mostFileBytes();
        for (const std::filesystem::path& file : files)
            room -= static_cast<std::int64_t>(file_size(file));
        if (room < 0)
            refuseLargeFile(name);
        std::vector<Sheet> sheets;
        for (const std::filesystem::path& file : files)
            gather(sheets, file, [&] {
                return readFile(name + '/' + decodedText(file.lexically_relative(folder).string()), file);
            });
        return withoutStrangers(name, std::move(sheets));
    }

private:
    std::vector<Sheet> readZip(const std::string& name, std::map<std::string, std::string> files,
                               int wrappers)
    {
        if (files.contains("content.xml"))
            throw InputError(name + " is a workbook of a kind that cannot be read. Save it as .xlsx or CSV.");
        std::vector<Sheet> sheets;
        for (auto& file : files)
            gather(sheets, file.first, [&] {
                return read(name + '/' + decodedText(file.first), std::move(file.second), wrappers);
            });
        return withoutStrangers(name, std::move(sheets));
    }

    /// Adds what `read` gives. Among many files, some have no rows: Spark's parts, or products without
    /// reviews.
    static void gather(std::vector<Sheet>& sheets, const std::filesystem::path& file,
                       const std::function<std::vector<Sheet>()>& read)
    {
        try {
            for (Sheet& sheet : read())
                addPartitions(sheets.emplace_back(std::move(sheet)), file);
        } catch (const EmptyFile&) { // NOLINT(bugprone-empty-catch)
        }
    }

    std::vector<Sheet> withoutStrangers(const std::string& name, std::vector<Sheet> sheets)
    {
        if (sheets.empty())
            throw InputError(name + " holds no file of data. Export it again.");
        const auto isBare = [](const Sheet& sheet) { return sheet.rows() == 0 && sheet.misshapen().empty(); };
        if (!std::ranges::all_of(sheets, isBare))
            std::erase_if(sheets, isBare);
        const auto isKnown = [this](const Sheet& sheet) { return m_request.isHeader(sheet.header()); };
        if (std::ranges::any_of(sheets, isKnown)) {
            const auto others = std::ranges::stable_partition(sheets, isKnown);
            std::ranges::transform(others, std::back_inserter(m_passedOver), &Sheet::name);
            sheets.erase(others.begin(), others.end());
        }
        return sheets;
    }

    Sheet readUnpacked(const std::string& name, std::string bytes) const
    {
        if (bytes.starts_with(databaseMark))
            return readDatabaseBytes(name, std::move(bytes), m_request);
        if (!m_request.query.empty())
            throw InputError(name + " is not a SQLite database, so it cannot be queried. Leave out --query.");
        if (bytes.starts_with("PK\3\4"))
            return readWorkbook(name, bytes, m_request);
        if (bytes.starts_with("PAR1\x15") || (bytes.starts_with("PAR1") && bytes.ends_with("PAR1")))
            return readParquet(name, bytes, m_request);
        if (bytes.starts_with("\xD0\xCF\x11\xE0"))
            throw InputError(
                name +
                " is an old .xls workbook, or has a password. Save it as .xlsx without one, or as CSV.");
        std::string text = textOf(name, std::move(bytes), m_request.encoding);
        return readText(name, std::move(text), m_request);
    }

    const SheetRequest& m_request;
    std::vector<std::string>& m_passedOver;
};

} // namespace

Sheet readText(const std::string& name, std::string text, const SheetRequest& request)
{
    if (looksLikeJson(text))
        return readJson(name, std::move(text), request);
    const bool isBlocks = request.delimiter.empty() && looksLikeBlocks(text, request.isHeader);
    return (isBlocks ? readBlocks : readDelimited)(name, std::move(text), request);
}

std::vector<Sheet> readSheets(const std::filesystem::path& path, const SheetRequest& request,
                              std::vector<std::string>& passedOver)
{
    request.pace(0, 0);
    Unpacker unpacker(request, passedOver);
    std::error_code ignored;
    return is_directory(path, ignored) ? unpacker.readFolder(path)
                                       : unpacker.readFile(fileNameOf(path), path);
}

bool isDatabase(const std::filesystem::path& path)
{
    if (std::error_code ignored; is_directory(path, ignored))
        return false;
    requireReadableFile(path);
    std::string start(databaseMark.size(), ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == databaseMark;
}

Sheet readSheet(const std::filesystem::path& path, const SheetRequest& request)
{
    std::vector<std::string> passedOver;
    std::vector<Sheet> sheets;
    try {
        sheets = readSheets(path, request, passedOver);
    } catch (const AmbiguousInput& question) {
        if (question.option() != "--table") // which speaks of the log alone
            throw;
    }

    if (sheets.size() != 1)
        throw InputError(fileNameOf(path) +
                         " holds several tables. Save the one that is meant as a file of its own.");
    return std::move(sheets.front());
}

} // namespace lockstep
