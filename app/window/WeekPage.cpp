#include "app/window/WeekPage.h"

#include "app/common/QtText.h"
#include "app/figures/WeekFigures.h"
#include "app/window/Exports.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/investigate/QueueModel.h"
#include "core/wording/Phrases.h"
#include "core/wording/TeamWords.h"
#include "views/FigureView.h"

#include <QDateEdit>
#include <QListView>
#include <QPushButton>
#include <QStandardItemModel>

namespace lockstep {

WeekPage::WeekPage(Document& document, Exports& exports)
    : m_document(document),
      m_worker(new WorkerQueue(this)),
      m_title(makeLabel({}, "title")),
      m_since(makeDateEdit(tr("Since"), dayOf(timeNow()) - 6)),
      m_counts(new QGridLayout),
      m_noCases(makeParagraph(tr("None. A case is new when it was started in these days, or came with "
                                 "reviews that were added in them."),
                              "faint")),
      m_cases(new QStandardItemModel(this))
{
    auto* grid = new QGridLayout;
    grid->setSpacing(1);
    for (int place = 0; FigureView*& chart : m_charts) {
        chart = new FigureView;
        chart->setObjectName(std::array{"analysts", "backlog", "outcomes", "removed"}.at(place));
        grid->addWidget(chart, place / 2, place % 2);
        grid->setRowStretch(place / 2, 1);
        grid->setColumnStretch(place++ % 2, 1);
    }
    QHBoxLayout* body = makeRow(nullptr, 0, 1);
    body->addWidget(makeCases());
    body->addLayout(grid, 1);
    QVBoxLayout* column = makeColumn(this, 0, 1);
    column->addWidget(makeHeading(exports));
    column->addLayout(body, 1);
    setTabOrder(findChild<QListView*>(), m_since);
    connect(&document, &Document::findingsChanged, this, &WeekPage::request);
    connect(m_since, &QDateEdit::dateChanged, this, &WeekPage::request);
}

QWidget* WeekPage::makeHeading(Exports& exports)
{
    auto* report = new QPushButton(tr("Save the summary…"));
    report->setAccessibleName(tr("Save the summary"));
    report->setProperty("look", "verdict");
    connect(report, &QPushButton::clicked, this, [this, &exports] {
        exports.writeReport({.time = timeNow(), .isSummary = true, .since = dayIn(*m_since)},
                            tr("Summary %1").arg(qt(isoDate(dayOf(timeNow())))));
    });
    QHBoxLayout* row = makeRow(nullptr, 0, 8);
    row->addWidget(m_title, 1);
    row->addWidget(makeLabel(tr("Since"), "faint"));
    row->addWidget(m_since);
    row->addWidget(report);
    m_counts->setVerticalSpacing(0);
    for (int place = 0; place < countOf(headlinesOf({})); ++place) {
        m_counts->addWidget(makeLabel({}, "title"), 0, place);
        m_counts->addWidget(makeLabel({}, "faint"), 1, place);
    }
    QWidget* heading = makePanel();
    QVBoxLayout* column = makeColumn(heading, 16, 12);
    column->addLayout(row);
    column->addLayout(m_counts);
    return heading;
}

QWidget* WeekPage::makeCases()
{
    QListView* list = RowDelegate::makeList(m_cases, tr("New and grown cases"));
    const auto open = [this](const QModelIndex& index) {
        if (!m_document.findingsIndex())
            return;
        m_document.selection().select(subjectFromKey(m_keys.at(index.row()), *m_document.findingsIndex()));
        emit caseWanted();
    };
    connect(list, &QListView::clicked, this, open);
    connect(list, &QListView::activated, this, open);
    QLabel* title = makeLabel(list->accessibleName(), "heading");
    title->setContentsMargins(14, 10, 12, 6);
    m_noCases->setContentsMargins(14, 0, 12, 0);
    QWidget* panel = makePanel({title, m_noCases, list});
    panel->setFixedWidth(300);
    return panel;
}

void WeekPage::request()
{
    m_worker->abandon();
    if (!isVisible())
        return;
    if (!m_document.findingsIndex()) {
        m_title->setText(tr("The summary follows once the project is analysed"));
        return;
    }
    m_worker->start(
        [this, bench = m_document.bench(), since = dayIn(*m_since)](const WorkerQueue::Job& job) {
            job.deliver([this, bench, week = weekOf(bench, timeNow(), since)] {
                showWeek(week, *bench.findingsIndex());
            });
        },
        reportFailure(this, tr("Sum up the week")));
}

void WeekPage::showWeek(const Week& week, const FindingsIndex& findings)
{
    m_title->setText(qt(spanInWords(week.days)));
    for (int place = 0; const auto& [count, noun] : headlinesOf(week)) {
        qobject_cast<QLabel*>(m_counts->itemAtPosition(0, place)->widget())->setText(qt(withCommas(count)));
        qobject_cast<QLabel*>(m_counts->itemAtPosition(1, place++)->widget())->setText(qt(noun));
    }
    for (int place = 0; const FigurePointer& figure : drawWeek(week))
        m_charts.at(place++)->setFigure(figure);
    m_cases->clear();
    m_keys.clear();
    for (const auto& [cases, tag] : {std::pair{&week.newCases, tr("new")}, {&week.grownCases, tr("grown")}}) {
        for (const Subject& subject : *cases) {
            Row row = caseRow(findings, subject);
            row.figure = tag;
            row.tag = statusOf(findings, subject) == Status::Open ? briefTeamwork(findings, subject).c_str()
                                                                  : row.tag;
            auto* item = new QStandardItem;
            for (const int role : {Qt::DisplayRole, Qt::AccessibleTextRole, Qt::UserRole})
                item->setData(row.data(role), role);
            m_cases->appendRow(item);
            m_keys.push_back(keyOf(subject, findings));
        }
    }
    m_noCases->setVisible(m_keys.empty());
}

void WeekPage::showEvent(QShowEvent* /*event*/)
{
    request();
}

} // namespace lockstep
