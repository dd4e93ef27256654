#include "core/casework/Workbench.h"

#include "core/casework/Corrections.h"

namespace lockstep {

void Workbench::set(Project project)
{
    const std::shared_ptr<const ReviewLog> log = project.dataset ? project.dataset->log : nullptr;
    if (!m_tester || &m_tester->log() != log.get() || project.findings != m_project.findings)
        m_tester = log ? std::make_shared<const GroupTester>(log, project.findings, m_tester.get()) : nullptr;
    if (!m_search || &m_search->log() != log.get())
        m_search = log ? std::make_shared<const Search>(log) : nullptr;
    if (!project.findings) {
        m_corrected = nullptr;
        m_findingsIndex = nullptr;
    } else if (project.findings != m_project.findings || project.dataset != m_project.dataset ||
               project.journal.size() != m_project.journal.size()) {
        m_corrected = std::make_shared<const Findings>(
            correct(*project.findings, *project.dataset, project.journal, *m_tester));
        m_findingsIndex = std::make_shared<const FindingsIndex>(project.dataset, m_corrected, project.journal,
                                                                m_findingsIndex.get());
    }
    m_project = std::move(project);
}

Project Workbench::corrected() const
{
    Project project = m_project;
    project.findings = m_corrected;
    return project;
}

const FindingsIndex& Workbench::requireFindingsIndex() const
{
    m_project.requireFindings();
    return *m_findingsIndex;
}

const Search& Workbench::search() const
{
    m_project.log();
    return *m_search;
}

Workbench Workbench::retold(Project project) const
{
    Workbench copy = *this;
    if (m_findingsIndex)
        copy.m_findingsIndex =
            std::make_shared<const FindingsIndex>(m_findingsIndex->retold(project.dataset, project.journal));
    copy.m_project = std::move(project);
    return copy;
}

Workbench Workbench::withoutLearning() const
{
    if (!m_project.findings || m_project.findings->decisionsLearnt == 0)
        return *this;
    auto findings = std::make_shared<Findings>(*m_project.findings);
    for (const Kind kind : allKinds)
        findings->rankings[kind].feedback = {};
    Project project = m_project;
    project.findings = std::move(findings);
    Workbench copy = *this;
    copy.set(std::move(project));
    return copy;
}

} // namespace lockstep
