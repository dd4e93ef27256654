#pragma once

#include "core/casework/Workbench.h"

namespace lockstep {

/// Stand-ins for a project's ids, such as "anon-s12". They are numbered by rank or by first review, so they
/// tell nothing of the ids, and they hold until the ranking changes.
class Pseudonyms {
public:
    /// Throws InputError if the project has not been analysed.
    explicit Pseudonyms(Workbench bench);

    /// The same project with pseudonyms for its ids and kept values, and without its file's name. Its
    /// reviews' texts are still there, and its ids cannot be searched.
    const Workbench& bench() const { return m_disguised; }
    const Workbench& real() const { return m_real; }
    /// A note with a pseudonym for each id that it spells exactly. Kept values, ids of reviews and ids that
    /// are numbers are withheld.
    std::string disguise(std::string_view note) const;

private:
    const std::string* pseudonymOf(std::string_view id) const;

    Workbench m_real;
    Workbench m_disguised;
    std::vector<std::string_view> m_withheld; ///< sorted
};

} // namespace lockstep
