#include "app/window/investigate/CaseHeader.h"

#include "app/common/QtText.h"
#include "app/figures/EntityLooks.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/CaseFeed.h"
#include "core/wording/DecisionWords.h"
#include "views/FigureView.h"

#include <QEvent>

namespace lockstep {

CaseHeader::CaseHeader(const CaseFeed& feed)
    : m_feed(feed),
      m_title(makeLabel({}, "title")),
      m_badge(makeLabel({}, "badge")),
      m_verdict(makeLabel({}, "badge")),
      m_standing(makeLabel({}, "faint")),
      m_reasons(makeParagraph())
{
    m_title->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_title->setMinimumWidth(1); // a long id must not widen the window
    m_standing->setMinimumWidth(1);
    m_reasons->setAlignment(Qt::AlignTop);
    m_reasons->setContentsMargins(10, 0, 12, 4);

    auto* heading = new QWidget;
    QHBoxLayout* row = makeRow(heading, 0, 8);
    row->setContentsMargins(12, 8, 12, 4);
    row->addWidget(m_title);
    row->addWidget(m_badge, 0, Qt::AlignVCenter);
    row->addWidget(m_verdict, 0, Qt::AlignVCenter);
    row->addStretch();
    row->addWidget(m_standing);
    makeColumn(this)->addWidget(makePanel({heading, makeScroller(m_reasons, tr("Reasons"))}));
    connect(&feed, &CaseFeed::changed, this, &CaseHeader::refresh);
}

void CaseHeader::refresh()
{
    const Case none;
    const Case& shown = m_feed.shown() ? *m_feed.shown() : none;
    m_title->setText(m_title->fontMetrics().elidedText(shown.title, Qt::ElideMiddle, 340));
    m_title->setToolTip(m_title->text() == shown.title ? QString() : plainTooltip({shown.title}));
    m_standing->setText(shown.standing);
    setBadge(*m_badge, shown.badge, shown.badgeInk);
    const bool isJudgeable = m_feed.shown() && !std::holds_alternative<ProductIndex>(shown.subject);
    const Status status = isJudgeable ? statusOf(*shown.bench.findingsIndex(), shown.subject) : Status::Open;
    setBadge(*m_verdict, status == Status::Open ? "" : qt(nameOf(status)), statusInk(status));
    setSentences(*m_reasons, shown.evidence.reasons);
}

void CaseHeader::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        refresh();
}

} // namespace lockstep
