#pragma once

#include "core/casework/FindingsIndex.h"
#include "core/casework/GroupTester.h"
#include "core/casework/Search.h"
#include "core/project/Project.h"

namespace lockstep {

/// A project as analysts see it: the detectors' findings, corrected by the decisions in force and shifted by
/// what was learnt from the verdicts. The corrections are made anew whenever either changes, so none is lost
/// to retraining, and any can be undone. A copy is cheap, and safe to hand to another thread.
class Workbench {
public:
    Workbench() = default;
    explicit Workbench(Project project) { set(std::move(project)); }

    /// Keeps whatever still fits.
    void set(Project project);

    /// With the findings as the detectors left them, which is how they are stored.
    const Project& project() const { return m_project; }
    /// With the corrected findings.
    Project corrected() const;
    const ReviewLog& log() const { return m_project.log(); }
    /// Of the corrected findings. Null until there are any.
    const std::shared_ptr<const FindingsIndex>& findingsIndex() const { return m_findingsIndex; }
    /// Throws InputError if the project has not been analysed.
    const FindingsIndex& requireFindingsIndex() const;
    const GroupTester& tester() const { return *m_tester; }
    /// Throws InputError for a graph.
    const Search& search() const;

    /// The same, for a project that differs only in its ids and texts.
    Workbench retold(Project project) const;
    /// The same with the scores that the evidence gives, before anything was learnt from verdicts.
    Workbench withoutLearning() const;

private:
    Project m_project;
    std::shared_ptr<const Findings> m_corrected;
    std::shared_ptr<const FindingsIndex> m_findingsIndex;
    std::shared_ptr<const GroupTester> m_tester;
    std::shared_ptr<const Search> m_search;
};

} // namespace lockstep
