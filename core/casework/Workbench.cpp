#include "core/casework/Workbench.h"

#include "core/casework/Corrections.h"

namespace lockstep {

void Workbench::set(Project project)
{
    const std::shared_ptr<const ReviewLog> log = project.dataset ? project.dataset->log : nullptr;
    if (!m_examiner || &m_examiner->log() != log.get() || project.findings != m_project.findings)
        m_examiner =
            log ? std::make_shared<const Examiner>(log, project.findings, m_examiner.get()) : nullptr;
    if (!project.findings) {
        m_corrected = nullptr;
        m_casebook = nullptr;
    } else if (project.findings != m_project.findings || project.dataset != m_project.dataset ||
               project.journal.size() != m_project.journal.size()) {
        m_corrected =
            std::make_shared<const Findings>(correct(*project.findings, project.journal, *m_examiner));
        m_casebook =
            std::make_shared<const Casebook>(project.dataset, m_corrected, project.journal, m_casebook.get());
    }
    m_project = std::move(project);
}

Project Workbench::corrected() const
{
    Project project = m_project;
    project.findings = m_corrected;
    return project;
}

const Casebook& Workbench::requireCasebook() const
{
    m_project.requireFindings();
    return *m_casebook;
}

Workbench Workbench::retold(std::shared_ptr<const Dataset> dataset) const
{
    Workbench copy = *this;
    if (m_casebook)
        copy.m_casebook = std::make_shared<const Casebook>(m_casebook->retold(dataset));
    copy.m_project.dataset = std::move(dataset);
    return copy;
}

} // namespace lockstep
