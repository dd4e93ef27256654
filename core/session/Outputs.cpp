#include "core/session/Outputs.h"

#include "core/base/Random.h"
#include "core/io/sheets/FileBytes.h"
#include "core/io/sheets/SheetReader.h"
#include "core/store/ProjectFile.h"

#include <format>

namespace lockstep {
namespace {

namespace fs = std::filesystem;

bool hasImported(const fs::path& project, const fs::path& file)
{
    std::set<std::string> marks;
    try {
        marks = ProjectFile(project).inputMarks();
    } catch (const Error&) {
        return false; // it is damaged, or another program holds it
    }
    // Projects of format 1 know only the name and the contents of a log.
    const std::string name = fileNameOf(file) + "/";
    const auto named = marks.lower_bound(name);
    return std::ranges::any_of(marksOfInput(file),
                               [&](const std::string& mark) { return marks.contains(mark); }) ||
           (named != marks.end() && named->starts_with(name) &&
            marks.contains(name + sha256OfFiles({&file, 1})));
}

std::string withoutDigits(std::string_view text)
{
    std::string rest(text);
    std::erase_if(rest, [](char letter) { return letter >= '0' && letter <= '9'; });
    return rest;
}

bool looksLike(const fs::path& file, const Table& table)
{
    const Sheet sheet = readSheet(file, {[](const std::vector<std::string>&) { return true; }});
    const auto* ids = std::get_if<Table::Texts>(&table.columns.front().cells);
    return std::ranges::equal(sheet.header(), table.columns, {}, {}, &Table::Column::name) &&
           (ids == nullptr || ids->empty() || sheet.rows() == 0 ||
            withoutDigits(sheet.cell(0, 0)) == withoutDigits(ids->front()));
}

} // namespace

std::set<std::string> marksOfInput(const fs::path& file)
{
    std::error_code ignored;
    const std::uintmax_t size = fs::file_size(file, ignored);
    std::set<std::string> marks;
    for (const std::string& trait :
         {fs::weakly_canonical(file, ignored).string(), std::format("{} {}", size, file.filename().string()),
          std::format("{} at {}", size, fs::last_write_time(file, ignored).time_since_epoch().count())})
        marks.insert(std::format("{:016x}", RandomKey().fork(trait).bits(0)));
    return marks;
}

void requireNotImported(const fs::path& output, const fs::path& project)
{
    std::error_code ignored;
    if (!fs::is_regular_file(output, ignored))
        return;
    std::set<fs::path> projects;
    if (!project.empty())
        projects.insert(project);
    for (const fs::path& folder : std::set{fs::canonical(output).parent_path(), fs::current_path(ignored)})
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
            if (entry.path().extension() == ".lockstep" && entry.is_regular_file(ignored) &&
                ProjectFile(entry.path()).isProject())
                projects.insert(entry.path());
    for (const fs::path& one : projects)
        if (hasImported(one, output))
            throw InputError(
                std::format("{} was imported into {}, so it stays as it is. Choose another name.",
                            output.string(), one.filename().string()));
}

void requireReplaceable(const fs::path& output, const fs::path& project)
{
    if (ProjectFile(output).isProject())
        throw InputError(output.string() + " is a project, so it stays as it is. Choose another name.");
    requireNotImported(output, project);
}

void requireReplaceableByMadeUp(const fs::path& output, const Table& table)
{
    if (!fs::exists(output) || fs::is_empty(output) || holdsTable(output, table))
        return;
    requireReplaceable(output);
    try {
        if (looksLike(output, table))
            return;
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): what cannot be read was not made here
    }
    throw InputError(output.string() +
                     " exists, and does not hold made-up data. Choose another name, or delete it first.");
}

} // namespace lockstep
