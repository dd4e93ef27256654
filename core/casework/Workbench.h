#pragma once

#include "core/casework/Examiner.h"
#include "core/data/Project.h"
#include "core/rings/Casebook.h"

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
    const std::shared_ptr<const Casebook>& casebook() const { return m_casebook; }
    /// Throws InputError if the project has not been analysed.
    const Casebook& requireCasebook() const;
    const Examiner& examiner() const { return *m_examiner; }

    /// The same, speaking of a log that differs only in its ids and texts.
    Workbench retold(std::shared_ptr<const Dataset> dataset) const;

private:
    Project m_project;
    std::shared_ptr<const Findings> m_corrected;
    std::shared_ptr<const Casebook> m_casebook;
    std::shared_ptr<const Examiner> m_examiner;
};

} // namespace lockstep
