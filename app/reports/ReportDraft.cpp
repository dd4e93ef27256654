#include "app/reports/ReportDraft.h"

#include "app/common/QtText.h"
#include "core/wording/Phrases.h"

#include <format>

namespace lockstep {
namespace {

QStringList textsOf(const ReportDraft::Cells& cells)
{
    QStringList texts;
    std::ranges::transform(cells, std::back_inserter(texts), usersText);
    return texts;
}

} // namespace

void ReportDraft::heading(const std::string& text, bool isMinor)
{
    m_blocks.emplace_back(Report::Heading{usersText(text), isMinor});
}

void ReportDraft::say(const std::string& text, bool isQuiet)
{
    m_blocks.emplace_back(Report::Paragraph{usersText(text), isQuiet});
}

void ReportDraft::say(std::span<const std::string> sentences)
{
    if (!sentences.empty())
        say(join(sentences, " "));
}

void ReportDraft::table(const Cells& header, const std::vector<Cells>& rows, int total,
                        const std::string& fullTable)
{
    Report::Table table{textsOf(header)};
    std::ranges::transform(rows, std::back_inserter(table.rows), textsOf);
    for (qsizetype column = table.header.size() - 1; column >= 0; --column) {
        if (std::ranges::any_of(rows, [&](const Cells& row) { return !row[column].empty(); }))
            continue;
        table.header.removeAt(column);
        for (QStringList& row : table.rows)
            row.removeAt(column);
    }
    if (!rows.empty())
        m_blocks.emplace_back(std::move(table));
    if (total > countOf(rows))
        say(std::format("These are {} of {}. The exported table “{}” has them all.",
                        withCommas(countOf(rows)), withCommas(total), fullTable),
            true);
}

void ReportDraft::section(const Section& section)
{
    if (section.sentences.empty() && section.rows.empty())
        return;
    heading(section.title, true);
    std::vector<Cells> rows(section.rows.size());
    std::ranges::transform(section.rows, rows.begin(), &Section::Row::cells);
    if (rows.empty())
        say(section.sentences);
    table(section.header, rows);
}

void ReportDraft::picture(const FigurePointer& figure, int height, std::vector<int> selection)
{
    if (figure && dynamic_cast<const EmptyFigure*>(figure.get()) == nullptr)
        m_blocks.emplace_back(Report::Picture{figure, height, std::move(selection)});
}

Report ReportDraft::finish(const std::string& title, Time time) &&
{
    const std::string& source = m_bench.project().dataset->source.name;
    return {
        usersText(title),
        usersText(
            isDisguised()
                ? std::format("Lockstep report, {}. Names are pseudonyms, and texts and notes are withheld.",
                              timeInWords(time))
                : std::format("Lockstep report on {}, {}", source, timeInWords(time))),
        std::move(m_blocks)};
}

} // namespace lockstep
