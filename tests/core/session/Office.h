#pragma once

// A saved project in which named analysts decide by ids.

#include "../casework/Desk.h"
#include "core/session/Opening.h"
#include "core/session/TeamDecisions.h"
#include "tests/support/Support.h"

namespace lockstep {

struct Office {
    Session session;

    explicit Office(const std::filesystem::path& path, const Project& project = analysedMarket())
        : session(saveCopy(project, path))
    {
    }

    Workbench bench() const { return session.state().bench; }
    /// It lasts until the next change.
    const FindingsIndex& findings() const { return *bench().findingsIndex(); }
    Entity seller(std::string_view id) const { return entityIn(findings().log(), Kind::Seller, id); }
    Entity account(std::string_view id) const { return entityIn(findings().log(), Kind::Reviewer, id); }
    Shortlist listOf(std::initializer_list<Entity> entities) const
    {
        Shortlist list;
        for (const Entity entity : entities)
            list.nodes.push_back(findings().log().nodeOf(entity));
        sortUnique(list.nodes);
        return list;
    }

    void record(const Decision& decision, const std::string& analyst = "first") const
    {
        session.decide(bench(), decision, analyst);
    }
    void judge(const Subject& subject, Status status, const std::string& analyst = "first") const
    {
        record(verdictOn(bench(), subject, status), analyst);
    }
    Merged merge(const Office& other) const { return session.merge({other.session.path()}, {}); }
};

} // namespace lockstep
