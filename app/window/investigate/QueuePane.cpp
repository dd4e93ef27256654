#include "app/window/investigate/QueuePane.h"

#include "app/common/QtText.h"
#include "app/window/RowDelegate.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/investigate/QueueFilters.h"
#include "core/wording/Summaries.h"

#include <QAction>
#include <QHeaderView>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QShortcut>
#include <QTabBar>
#include <QTableView>

namespace lockstep {
namespace {

using List = QueueQuery::List;

} // namespace

QueuePane::QueuePane(Document& document, QAction& learn)
    : m_document(document),
      m_model(new QueueModel(this)),
      m_tabs(new QTabBar),
      m_filters(new QueueFilters(document)),
      m_onlyButton(makeChoice({}, tr("List all again"))),
      m_summary(makeParagraph({}, "small")),
      m_table(new QTableView)
{
    setAccessibleName(tr("Queue"));
    for (const QString& name : {tr("Sellers"), tr("Rings"), tr("Products"), tr("Reviewers"), tr("Cases")})
        m_tabs->addTab(name);
    m_tabs->setObjectName("lists");
    m_tabs->setAccessibleName(tr("What to list"));
    m_tabs->setUsesScrollButtons(false);
    // A list view would lay out every row.
    m_table->setModel(m_model);
    m_table->setObjectName("queue");
    m_table->setAccessibleName(tr("Ranked list"));
    m_table->setItemDelegate(new RowDelegate(m_table));
    m_table->setMouseTracking(true);
    styleAsList(*m_table, RowDelegate::rowHeight);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->horizontalHeader()->hide();
    m_onlyButton->setAccessibleName(tr("List all again"));
    auto* status = new QWidget;
    QVBoxLayout* lines = makeColumn(status, 0, 4);
    lines->setContentsMargins(12, 6, 12, 4);
    lines->addWidget(m_onlyButton, 0, Qt::AlignLeft);
    lines->addWidget(m_summary);
    makeColumn(this)->addWidget(makePanel({m_tabs, m_filters, status, m_table, makeFooter(learn)}));

    for (const int way : {-1, 1}) {
        const auto turn = [this, way] {
            m_tabs->setCurrentIndex(m_tabs->currentIndex() +
                                    (m_tabs->isTabVisible(m_tabs->currentIndex() + way) ? way : 2 * way));
        };
        new QShortcut(way < 0 ? Qt::Key_Left : Qt::Key_Right, m_table, turn, Qt::WidgetShortcut);
        new QShortcut(
            way < 0 ? Qt::Key_Home : Qt::Key_End, m_table, [this, way] { setRow(way * m_model->rowCount()); },
            Qt::WidgetShortcut);
    }
    connect(&document, &Document::replaced, this, [this] {
        m_lastRows = {};
        m_only = nullptr;
        m_model->show(nullptr);
        const bool hasSellers = !m_document.hasLog() || m_document.project().log().hasSellers;
        const QScopedValueRollback following(m_isFollowing, true);
        m_tabs->setTabText(0, hasSellers ? tr("Sellers") : tr("Products"));
        m_tabs->setTabVisible(static_cast<int>(List::Products), hasSellers);
    });
    connect(&document.selection(), &Selection::changed, this, &QueuePane::followSelection);
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        if (!m_isFollowing)
            request(true);
    });
    connect(m_filters, &QueueFilters::changed, this, [this] { request(); });
    connect(m_filters, &QueueFilters::casesWanted, this,
            [this] { m_tabs->setCurrentIndex(static_cast<int>(List::Cases)); });
    connect(m_onlyButton, &QPushButton::clicked, this, [this] {
        m_only = nullptr;
        request();
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &QueuePane::selectRows);
}

QWidget* QueuePane::makeFooter(QAction& learn)
{
    auto* footer = new QWidget;
    QPushButton* button = makeButton(learn, "verdict");
    makeColumn(footer, 8)->addWidget(button);
    footer->hide();
    connect(&m_document, &Document::findingsChanged, footer, [this, footer] {
        const Project& project = m_document.project();
        footer->setVisible(project.findings && project.journal.size() > project.findings->decisionsLearnt);
    });
    return footer;
}

QueueQuery::List QueuePane::list() const
{
    return static_cast<List>(m_tabs->currentIndex());
}

void QueuePane::followSelection()
{
    const Subject& subject = m_document.subject();
    const auto* shortlist = std::get_if<ShortlistPointer>(&subject);
    bool isStale = m_requested != m_document.findingsIndex();
    const std::string key = m_document.findingsIndex() ? keyOf(subject, *m_document.findingsIndex()) : "";
    const bool isNewSubject = std::exchange(m_followed, key) != key;
    if (m_only && m_requested && m_document.findingsIndex())
        m_only = std::get<ShortlistPointer>(carriedOver(m_only, *m_requested, *m_document.findingsIndex()));
    const bool narrows =
        shortlist != nullptr && (*shortlist)->narrowsQueue && *shortlist != m_only && !isStale;
    if (narrows)
        m_only = *shortlist;
    else if (isNewSubject && ownCaseIn(subject) != nullptr)
        m_only = nullptr; // it was the way to the case
    if (m_document.hasLog() && (isNewSubject || narrows || !m_model->queue())) {
        const QScopedValueRollback following(m_isFollowing, true);
        const List wanted = listOf(subject, m_document.project().log());
        isStale |= narrows || wanted != list();
        m_takesRow = false;
        m_tabs->setCurrentIndex(static_cast<int>(wanted));
    }
    if (isStale)
        request(m_takesRow);
    else
        markSubject();
}

void QueuePane::request(bool takesRow)
{
    m_worker.abandon();
    m_takesRow = takesRow;
    m_requested = m_document.findingsIndex();
    m_onlyButton->setText(m_only ? usersText(shortened(m_only->title, 24)).replace('&', "&&") + "  ×" : "");
    m_onlyButton->setChecked(true);
    const bool isNarrowed = m_only != nullptr && list() != List::Cases;
    m_onlyButton->setVisible(isNarrowed);
    if (!m_requested)
        return;
    QueueQuery query = m_filters->query();
    query.list = list();
    query.only = isNarrowed ? m_only : nullptr;
    m_worker.start(
        [this, findings = m_requested, query](const WorkerQueue::Job& job) {
            job.deliver([this, queue = std::make_shared<const Queue>(findings, query)] { showQueue(queue); });
        },
        reportFailure(this, tr("List")));
}

void QueuePane::showQueue(std::shared_ptr<const Queue> queue)
{
    const std::shared_ptr<const Queue> before = m_model->queue();
    const bool isSameList = before && before->list() == queue->list();
    const bool hasRow = queue->rowOf(m_document.subject()).has_value();
    // The analyst's own verdict has taken the subject out of a filtered list, so the next one moves up.
    const std::vector<int>& own = m_document.state().decidedHere;
    const bool hasLeft =
        isSameList && !hasRow && !own.empty() && own.back() >= before->findingsIndex().journal().size() &&
        &before->findingsIndex().log() == &queue->findingsIndex().log() &&
        before->rowOf(carriedOver(m_document.subject(), queue->findingsIndex(), before->findingsIndex()));
    const int scrolled = m_table->verticalScrollBar()->value();
    m_summary->setText(qt(describeQueue(*queue)));
    {
        const QScopedValueRollback following(m_isFollowing, true);
        m_model->show(std::move(queue));
        m_table->doItemsLayout();
        m_table->verticalScrollBar()->setValue(isSameList ? scrolled : 0);
    }
    markSubject();
    if ((std::exchange(m_takesRow, false) && !hasRow) || hasLeft)
        setRow(m_lastRows.at(m_tabs->currentIndex()));
}

void QueuePane::markSubject()
{
    const Queue* queue = m_model->queue().get();
    if (queue == nullptr || m_isFollowing || &queue->findingsIndex() != m_document.findingsIndex().get())
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    const Subject& subject = m_document.subject();
    if (const std::optional<int> row = queue->rowOf(subject)) {
        m_lastRows.at(static_cast<std::size_t>(queue->list())) = *row;
        m_table->selectionModel()->setCurrentIndex(m_model->index(*row), QItemSelectionModel::ClearAndSelect);
    } else if (const auto* shortlist = std::get_if<ShortlistPointer>(&subject);
               shortlist == nullptr || !(*shortlist)->isPick()) {
        m_table->selectionModel()->clear();
        if (shortlist != nullptr)
            m_lastRows = {};
    }
}

void QueuePane::selectRows()
{
    const std::shared_ptr<const Queue> queue = m_model->queue();
    const QItemSelection ranges = m_table->selectionModel()->selection();
    if (m_isFollowing || ranges.empty())
        return;
    Subject subject = queue->subjectAt(ranges.front().top());
    if (ranges.size() > 1 || ranges.front().height() > 1) {
        Shortlist picked{.title = tr("Chosen in the queue").toStdString(), .narrowsQueue = false};
        for (const QItemSelectionRange& range : ranges) {
            for (int row = range.top(); row <= range.bottom(); ++row) {
                if (const Subject one = queue->subjectAt(row);
                    const auto* ring = std::get_if<RingIndex>(&one))
                    picked.rings.push_back(*ring);
                else
                    append(picked.nodes, nodesOf(one, queue->findingsIndex().log(), &queue->findingsIndex()));
            }
        }
        sortUnique(picked.nodes);
        subject = std::make_shared<const Shortlist>(std::move(picked));
    }
    m_lastRows.at(static_cast<std::size_t>(queue->list())) = ranges.front().top();
    const QScopedValueRollback following(m_isFollowing, true);
    m_followed = keyOf(subject, queue->findingsIndex());
    m_document.selection().select(carriedOver(subject, queue->findingsIndex(), *m_document.findingsIndex()));
}

void QueuePane::setRow(int row)
{
    if (m_model->rowCount() > 0)
        m_table->selectionModel()->setCurrentIndex(
            m_model->index(std::clamp(row, 0, m_model->rowCount() - 1)), QItemSelectionModel::ClearAndSelect);
}

void QueuePane::step(int rows)
{
    const QModelIndex current = m_table->currentIndex();
    setRow(current.isValid() ? current.row() + rows : m_lastRows.at(m_tabs->currentIndex()));
}

} // namespace lockstep
