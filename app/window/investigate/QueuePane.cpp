#include "app/window/investigate/QueuePane.h"

#include "app/QtText.h"
#include "app/window/RowDelegate.h"
#include "app/window/Widgets.h"
#include "app/window/state/Document.h"
#include "core/base/Text.h"

#include <QListView>
#include <QScopedValueRollback>
#include <QShortcut>
#include <QTabBar>

namespace lockstep {
namespace {

std::string summaryOf(const Casebook& casebook, QueueModel::List list)
{
    const Findings& findings = casebook.findings();
    if (list == QueueModel::List::Rings && findings.explained.empty())
        return findings.rings.empty()
                   ? "No rings were found: no group of accounts acts together more than chance allows."
                   : counted(countOf(findings.rings), "ring") + ", strongest evidence first";
    if (list == QueueModel::List::Rings)
        return (findings.rings.empty() ? "No rings, but "
                                       : counted(countOf(findings.rings), "ring") + ", then ") +
               counted(countOf(findings.explained), "explained pattern");
    const Kind kind = list == QueueModel::List::Sellers ? Kind::Seller : Kind::Reviewer;
    const int flagged = casebook.flaggedCount(kind);
    const std::optional<Lesson>& lesson = findings.rankings[kind].lesson;
    return (flagged == 0 ? "None" : withCommas(flagged)) + " of " +
           counted(casebook.log().count(kind), casebook.log().noun(kind)) + " flagged" +
           (lesson && lesson->isUsed() ? "; ranked by what the labels teach" : "");
}

} // namespace

QueuePane::QueuePane(Document& document)
    : m_document(document),
      m_model(new QueueModel(this)),
      m_tabs(new QTabBar),
      m_list(RowDelegate::makeList(m_model, tr("Ranked list"))),
      m_summary(makeParagraph({}, "faint"))
{
    for (const QString& name : {tr("Sellers"), tr("Rings"), tr("Reviewers")})
        m_tabs->addTab(name);
    m_tabs->setAccessibleName(tr("What to list"));
    m_tabs->setUsesScrollButtons(false);
    m_summary->setContentsMargins(12, 8, 12, 6);
    makeColumn(this)->addWidget(makePanel({m_tabs, m_summary, m_list}));
    for (const int step : {-1, 1})
        new QShortcut(
            step < 0 ? Qt::Key_Left : Qt::Key_Right, m_list,
            [this, step] { m_tabs->setCurrentIndex(m_tabs->currentIndex() + step); }, Qt::WidgetShortcut);

    connect(&document, &Document::replaced, this, [this] {
        m_lastRows = {};
        if (m_document.isOpen())
            m_tabs->setTabText(0, m_document.project().log().hasSellers ? tr("Sellers") : tr("Products"));
    });
    connect(&document, &Document::selectionChanged, this, &QueuePane::followSelection);
    connect(m_tabs, &QTabBar::currentChanged, this, &QueuePane::chooseList);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid() && !m_isFollowing)
                    m_document.select(m_model->subjectAt(index.row()));
            });
}

void QueuePane::showList(QueueModel::List list)
{
    const QScopedValueRollback following(m_isFollowing, true);
    m_model->show(m_document.casebook(), list);
    m_tabs->setCurrentIndex(static_cast<int>(list));
    m_summary->setText(m_document.casebook() ? qt(summaryOf(*m_document.casebook(), list)) : QString());
}

void QueuePane::followSelection()
{
    showList(QueueModel::listOf(m_document.selection()));
    const QScopedValueRollback following(m_isFollowing, true);
    const QModelIndex index = m_model->indexOf(m_document.selection());
    m_list->setCurrentIndex(index);
    m_lastRows[m_tabs->currentIndex()] = std::max(index.row(), 0);
}

void QueuePane::chooseList(int tab)
{
    if (m_isFollowing)
        return;
    showList(static_cast<QueueModel::List>(tab));
    if (m_model->rowCount() > 0)
        m_list->setCurrentIndex(m_model->index(std::min(m_lastRows[tab], m_model->rowCount() - 1)));
}

} // namespace lockstep
