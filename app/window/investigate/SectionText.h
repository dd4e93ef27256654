#pragma once

#include "core/wording/Sections.h"

#include <QString>

namespace lockstep {

class Document;

/// Sets a case's sections as rich text, in which users' text stays text, and remembers where each link leads.
class SectionText {
public:
    using Link = decltype(Section::Row::link);

    QString htmlOf(const Section& section);
    QString anchor(const std::string& text, Link link);
    /// Goes where one of its anchors leads.
    void follow(const QString& address, Document& document) const;

private:
    QString tableOf(const Section& section);

    std::vector<Link> m_links;
};

} // namespace lockstep
