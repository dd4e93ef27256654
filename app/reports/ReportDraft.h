#pragma once

// A ReportDraft collects a report's headings, paragraphs, tables and figures, and the functions after it
// write the sections. Only this folder's sources include it.

#include "app/reports/Reports.h"
#include "core/casework/Week.h"
#include "core/wording/Sections.h"

namespace lockstep {

class ReportDraft {
public:
    using Cells = std::vector<std::string>;

    /// A workbench that is disguised comes from withPseudonyms().
    ReportDraft(Workbench bench, bool isDisguised) : m_bench(std::move(bench)), m_isDisguised(isDisguised) {}

    const Workbench& bench() const { return m_bench; }
    const FindingsIndex& findingsIndex() const { return m_bench.requireFindingsIndex(); }
    const ReviewLog& log() const { return m_bench.log(); }
    bool isDisguised() const { return m_isDisguised; }

    void heading(const std::string& text, bool isMinor = false);
    void say(const std::string& text, bool isQuiet = false);
    void say(std::span<const std::string> sentences);
    /// The rows are some of `total`. For any others, it names the table that has them all. A column that
    /// is blank throughout is left out.
    void table(const Cells& header, const std::vector<Cells>& rows, int total = 0,
               const std::string& fullTable = {});
    /// Under a minor heading, unless it is empty.
    void section(const Section& section);
    /// An empty figure is left out.
    void picture(const FigurePointer& figure, int height, std::vector<int> selection = {});

    Report finish(const std::string& title, Time time) &&;

private:
    Workbench m_bench;
    bool m_isDisguised;
    std::vector<Report::Block> m_blocks;
};

/// Each writes a report's body.
void writeCase(ReportDraft& draft, const Subject& subject);
void writeProject(ReportDraft& draft);
void writeRun(ReportDraft& draft, const Run& run);
void writeGraph(ReportDraft& draft, const std::vector<const Run*>& runs);

/// Returns its title. The week is that of `real`, which the draft may have in disguise.
std::string writeWeek(ReportDraft& draft, Week week, const Workbench& real);
/// It has nothing of the other reports' frame, which names the source and the method.
Report makeLetter(const Workbench& bench, const ReportOptions& options);

/// What a reader must know before trusting anything: that a flag is no proof, made-up data,
/// unfinished findings.
void writeReservations(ReportDraft& draft, bool isOfFindings = true);
/// The method and its limits, and what it takes to repeat these runs.
void writeMethod(ReportDraft& draft, std::span<const Run* const> runs);
/// Only the last of those, with these rows about the data.
void writeSource(ReportDraft& draft, std::span<const Run* const> runs,
                 const std::vector<ReportDraft::Cells>& about);
/// A table of these decisions, by their indices.
void writeHistory(ReportDraft& draft, std::span<const int> decisions);

} // namespace lockstep
