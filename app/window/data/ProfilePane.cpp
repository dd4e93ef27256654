#include "app/window/data/ProfilePane.h"

#include "app/common/QtText.h"
#include "app/window/Actions.h"
#include "app/window/Widgets.h"
#include "app/window/data/Profile.h"
#include "app/window/dialogs/Failures.h"
#include "core/base/Text.h"
#include "views/FigureView.h"

#include <QEvent>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QTreeWidget>

namespace lockstep {
namespace {

void empty(QGridLayout& grid)
{
    while (const std::unique_ptr<QLayoutItem> item{grid.takeAt(0)})
        delete item->widget();
}

QWidget* makeBar(const Profile::Share& part)
{
    auto* bar = new QProgressBar;
    bar->setAccessibleName(part.name);
    bar->setRange(0, 1000);
    bar->setValue(qRound(1000 * part.share));
    bar->setTextVisible(false);
    bar->setFixedHeight(10);
    bar->setStyleSheet("QProgressBar::chunk { background: " + Theme::current().colour(part.ink).name() +
                       " }");
    return bar;
}

void fill(QTreeWidget& tree, const Profile::Rows& rows)
{
    tree.clear();
    for (const QStringList& row : rows)
        new QTreeWidgetItem(&tree, row);
    fitColumns(tree);
}

} // namespace

ProfilePane::ProfilePane(Document& document, Actions& actions)
    : m_document(document),
      m_worker(new WorkerQueue(this)),
      m_title(makeLabel({}, "title")),
      m_mixTitle(makeLabel({}, "heading")),
      m_counts(new QGridLayout),
      m_mix(new QGridLayout),
      m_timeline(new FigureView),
      m_tabs(new QTabBar),
      m_imports(makeTree(tr("Imports"), {tr("File"), tr("Added"), tr("Rows"), tr("Kept"), tr("Merged"),
                                         tr("Of those, edits"), tr("Rejected")})),
      m_leftOut(makeTree(tr("Left out"), {tr("File"), tr("Line"), tr("Reason"), tr("Row")})),
      m_settings(makeTree(tr("Read with"), {tr("Setting"), tr("Value")})),
      m_features(makeTree(tr("Features"), {tr("Feature"), tr("Not 0"), tr("Least"), tr("Median"), tr("Mean"),
                                           tr("Most"), tr("Deviation")})),
      m_attached(makeTree(tr("Attached tables"), {tr("File"), tr("Covers")}))
{
    m_timeline->setObjectName("volume");
    QWidget* mix = makePanel();
    QVBoxLayout* column = makeColumn(mix, 16, 12);
    column->addWidget(m_mixTitle);
    column->addLayout(m_mix);
    column->addStretch();
    m_mix->setSpacing(10);
    m_mix->setColumnStretch(1, 1);
    QSplitter* figures = makeSplitter(Qt::Horizontal, "profile", {{m_timeline, 1000, 1}, {mix, 340, 0}});
    makeColumn(this, 0, 1)->addWidget(makeHeading(actions));
    layout()->addWidget(makeSplitter(Qt::Vertical, "data", {{figures, 290}, {makeLists(), 200}}));
    static_cast<QVBoxLayout*>(layout())->setStretch(1, 1);
    connect(&document, &Document::findingsChanged, this, &ProfilePane::refresh);
}

QWidget* ProfilePane::makeHeading(Actions& actions)
{
    m_title->setMinimumWidth(1);
    QHBoxLayout* row = makeRow(nullptr, 0, 8);
    row->addWidget(m_title, 1);
    for (QAction* action : actions.additions())
        row->addWidget(makeButton(*action, "verdict"));
    auto* findings = new QPushButton(tr("See the findings"));
    findings->setAccessibleName(findings->text());
    findings->setProperty("look", "primary");
    row->addWidget(findings);
    connect(findings, &QPushButton::clicked, this, &ProfilePane::findingsWanted);
    connect(&m_document, &Document::replaced, findings,
            [this, findings] { findings->setVisible(m_document.hasLog()); });

    m_counts->setHorizontalSpacing(44);
    m_counts->setVerticalSpacing(0);
    QHBoxLayout* counts = makeRow(nullptr);
    counts->addLayout(m_counts);
    counts->addStretch();
    QWidget* heading = makePanel();
    QVBoxLayout* column = makeColumn(heading, 16, 12);
    column->addLayout(row);
    column->addLayout(counts);
    return heading;
}

QWidget* ProfilePane::makeLists()
{
    auto* lists = new QStackedWidget;
    for (QTreeWidget* list : {m_imports, m_leftOut, m_settings, m_features, m_attached}) {
        lists->addWidget(list);
        m_tabs->addTab(list->accessibleName());
    }
    m_tabs->setAccessibleName(tr("What to list about the data"));
    m_tabs->setExpanding(false);
    connect(m_tabs, &QTabBar::currentChanged, lists, &QStackedWidget::setCurrentIndex);
    return makePanel({m_tabs, lists});
}

void ProfilePane::refresh()
{
    const std::shared_ptr<const Dataset> dataset = isVisible() ? m_document.project().dataset : nullptr;
    if (std::exchange(m_dataset, dataset) == dataset || !dataset)
        return;
    m_title->setText(usersText(m_document.path().stem().string()));
    m_mixTitle->setText(dataset->log ? tr("Ratings") : tr("Classes"));
    m_worker->abandon();
    m_worker->start(
        [this, dataset](const WorkerQueue::Job& job) {
            job.deliver([this, profile = std::make_shared<const Profile>(*dataset)] {
                m_profile = profile;
                showFigures();
                showLists();
            });
        },
        reportFailure(this, tr("Describe the data")));
}

void ProfilePane::showFigures()
{
    empty(*m_counts);
    for (int column = 0; const Profile::Count& count : m_profile->counts) {
        m_counts->addWidget(makeLabel(count.figure, "title"), 0, column);
        m_counts->addWidget(makeLabel(count.noun, "faint"), 1, column++);
    }
    empty(*m_mix);
    for (int row = 0; const Profile::Share& part : m_profile->mix) {
        m_mix->addWidget(makeLabel(part.name), row, 0);
        m_mix->addWidget(makeBar(part), row, 1);
        m_mix->addWidget(makeLabel(qt(percentOf(part.share)), "faint"), row++, 2, Qt::AlignRight);
    }
    if (m_profile->mix.empty())
        m_mix->addWidget(makeLabel(tr("The data has none."), "faint"), 0, 0, 1, 3);
    m_timeline->setFigure(m_profile->overview);
}

void ProfilePane::showLists()
{
    fill(*m_imports, m_profile->imports);
    fill(*m_leftOut, m_profile->leftOut);
    fill(*m_settings, m_profile->settings);
    const int count = m_profile->leftOutCount;
    m_tabs->setTabText(1,
                       count == 0 ? tr("Nothing left out") : tr("Left out (%1)").arg(qt(withCommas(count))));
    fill(*m_features, m_profile->features);
    const bool gainsTable = countOf(m_profile->attached) > m_attached->topLevelItemCount();
    fill(*m_attached, m_profile->attached);
    m_tabs->setTabVisible(4, !m_profile->attached.empty());
    if (gainsTable)
        m_tabs->setCurrentIndex(4);
    const bool isGraph = !m_profile->features.empty();
    for (const int tab : {0, 1, 3})
        m_tabs->setTabVisible(tab, isGraph == (tab == 3));
    if (isGraph)
        m_tabs->setCurrentIndex(3);
    m_tabs->setTabEnabled(1, count > 0);
    if (count > Profile::mostListed)
        (new QTreeWidgetItem(m_leftOut, {tr("File › Export Table › Reviews › Rejected lists them all.")}))
            ->setFirstColumnSpanned(true);
}

void ProfilePane::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void ProfilePane::changeEvent(QEvent* event)
{
    // The bars have the theme's colours. Widgets must not be deleted while the style is applied to them.
    if (event->type() == QEvent::StyleChange && m_profile)
        QMetaObject::invokeMethod(this, &ProfilePane::showFigures, Qt::QueuedConnection);
}

} // namespace lockstep
