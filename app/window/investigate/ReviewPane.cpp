#include "app/window/investigate/ReviewPane.h"

#include "app/common/QtText.h"
#include "app/figures/EntityLooks.h"
#include "app/window/Widgets.h"
#include "app/window/investigate/TeamActions.h"
#include "app/window/state/Document.h"
#include "core/wording/DateWords.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"

#include <QAction>
#include <QEvent>
#include <QPushButton>
#include <QTextBrowser>

namespace lockstep {

ReviewPane::ReviewPane(Document& document, TeamActions& actions)
    : m_document(document), m_title(makeLabel({}, "heading")), m_text(new QTextBrowser)
{
    setAccessibleName(tr("Review"));
    setProperty("isPictured", true);
    m_title->setMinimumWidth(1);
    m_text->setObjectName("review");
    m_text->setAccessibleName(tr("The whole review"));
    m_text->setOpenLinks(false);
    m_text->setTabChangesFocus(true);
    m_text->document()->setDocumentMargin(0);
    auto* close = new QPushButton("×");
    close->setProperty("look", "way");
    close->setAccessibleName(tr("Close the review"));
    close->setToolTip(tr("Close the review (Esc)"));
    QHBoxLayout* top = makeRow(nullptr);
    top->addWidget(m_title, 1);
    top->addWidget(close);
    QHBoxLayout* buttons = makeRow(nullptr, 0, 4);
    buttons->addWidget(makeLabel(tr("This review alone"), "small"), 1);
    for (const Status status : {Status::Abusive, Status::Cleared}) {
        const QAction& action = actions.onReview(status);
        QPushButton* button = m_buttons[status] =
            makeChoice(qt(nameOf(status)),
                       action.iconText() + " (" + action.shortcut().toString(QKeySequence::NativeText) + ")");
        button->setAccessibleName(action.iconText());
        connect(button, &QPushButton::clicked, this, [this, &actions, status](bool isChecked) {
            actions.onReview(isChecked ? status : Status::Open).trigger();
            refresh(); // it is checked once it is recorded
        });
        buttons->addWidget(button);
    }
    QWidget* panel = makePanel();
    QVBoxLayout* column = makeColumn(panel, 0, 4);
    column->setContentsMargins(12, 4, 8, 6);
    column->addLayout(top);
    column->addWidget(m_text, 1);
    column->addLayout(buttons);
    makeColumn(this)->addWidget(panel);

    connect(close, &QPushButton::clicked, this, [this] { m_document.selection().mark({}); });
    connect(m_text, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& address) { m_sections.follow(address.toString(), m_document); });
    for (const auto signal : {&Selection::changed, &Selection::reviewChanged})
        connect(&document.selection(), signal, this, &ReviewPane::refresh);
}

void ReviewPane::refresh()
{
    const std::optional<int> review = m_document.selection().review();
    if (!review || !m_document.findingsIndex())
        return;
    const FindingsIndex& findings = *m_document.findingsIndex();
    const ReviewLog& log = findings.log();
    QStringList title{tr("Review")};
    if (const int stars = log.wholeStars(*review); stars > 0)
        title << (log.scale.isFiveStars() && log.rating[*review] == static_cast<float>(stars)
                      ? starsInWords(log, stars)
                      : tr("rated %1").arg(log.rating[*review]));
    if (log.hasDates())
        title << qt(log.time[*review] % secondsPerDay == 0 ? dateOfReview(log, *review)
                                                           : timeInWords(log.time[*review]));
    m_title->setText(title.join(" · "));

    m_sections = {};
    QString html;
    if (!log.text.empty() && !log.text[*review].empty()) {
        QStringList lines;
        for (const std::string& line : split(log.text[*review], '\n'))
            lines << usersText(line).toHtmlEscaped();
        html =
            "<p style='margin:0'>" + lines.join("<br>") + "</p><p style='margin:2px 0 4px 0'>" +
            m_sections.anchor(tr("All with this text").toStdString(), Pivot{Pivot::text, log.text[*review]}) +
            "</p>";
    }
    Section details = detailsOfReview(log, *review);
    const auto verdict = findings.reviewVerdicts().find(*review);
    const Decision* decision =
        verdict != findings.reviewVerdicts().end() ? verdict->second.decision : nullptr;
    if (decision != nullptr)
        details.rows.insert(details.rows.begin(), {{nameOf(decision->status), signatureOf(*decision)}});
    m_text->setHtml(html + m_sections.htmlOf(details));
    for (const auto& [status, button] : m_buttons)
        button->setChecked(decision != nullptr && decision->status == status);
}

void ReviewPane::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange)
        refresh();
}

} // namespace lockstep
