#include "app/window/investigate/SectionText.h"

#include "app/common/QtText.h"
#include "app/window/state/Document.h"
#include "views/Theme.h"

namespace lockstep {

QString SectionText::anchor(const std::string& text, Link link)
{
    if (link == Link())
        return usersText(text).toHtmlEscaped();
    m_links.push_back(std::move(link));
    return QString("<a href='%1' style='color:%2; text-decoration:none'>%3</a>")
        .arg(QString::number(m_links.size() - 1), Theme::current().accent.name(),
             usersText(text).toHtmlEscaped());
}

QString SectionText::tableOf(const Section& section)
{
    const bool hasHeader = !section.header.empty();
    QString html = "<table width='100%' cellspacing='0' style='margin:2px 0 9px 0'>";
    const auto addRow = [&](const std::vector<std::string>& cells, const Link& link, bool isHeader) {
        html += "<tr>";
        for (int column = 0; column < countOf(cells); ++column) {
            const bool isMain = column == (hasHeader ? 0 : 1);
            const bool isFaint = isHeader || (!hasHeader && !isMain);
            html += QString("<td %1 style='padding:1px 0 1px %2px; color:%3; white-space:%4'>%5</td>")
                        .arg(hasHeader ? (isMain ? "width='56%'" : "width='22%' align='right'")
                             : isMain  ? "width='100%'"
                                       : "",
                             column > 0 ? "10" : "0",
                             (isFaint ? Theme::current().faintText : Theme::current().text).name(),
                             isMain ? "normal" : "nowrap",
                             anchor(isMain ? cells[column] : shortened(cells[column], 28),
                                    isMain ? link : Link()));
        }
        html += "</tr>";
    };
    if (hasHeader)
        addRow(section.header, {}, true);
    for (const Section::Row& row : section.rows)
        addRow(row.cells, row.link, false);
    return html + "</table>";
}

QString SectionText::htmlOf(const Section& section)
{
    const QString title = "<span style='font-weight:500'>" + usersText(section.title).toHtmlEscaped();
    if (!section.rows.empty())
        return (section.title.empty() ? "" : "<p style='margin:0'>" + title + "</span></p>") +
               tableOf(section);
    if (section.sentences.empty())
        return {};
    return "<p style='margin:0 0 7px 0'>" + title + ".</span> " + anchor(join(section.sentences, " "), {}) +
           "</p>";
}

void SectionText::follow(const QString& address, Document& document) const
{
    const Link link = m_links.at(address.toInt()); // a copy, since going there renews this text
    if (const auto* pivot = std::get_if<Pivot>(&link))
        emit document.pivotWanted(*pivot);
    else
        document.selection().select(std::get<Entity>(link));
}

} // namespace lockstep
