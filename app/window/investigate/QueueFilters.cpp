#include "app/window/investigate/QueueFilters.h"

#include "app/common/QtText.h"
#include "app/window/Preferences.h"
#include "app/window/Widgets.h"
#include "app/window/state/Document.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QDateEdit>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace lockstep {

QueueFilters::QueueFilters(Document& document)
    : m_show(makeKeyedList(tr("Status"), {{"all", tr("All")},
                                          {"flagged", tr("Flagged")},
                                          {"to-do", tr("To do")},
                                          {"abusive", tr("Abusive")},
                                          {"cleared", tr("Cleared")},
                                          {"needs-more", tr("Needs more")},
                                          {"allow-listed", tr("Allow-listed")},
                                          {"changed", tr("New or grown")},
                                          {"mine", tr("Mine")},
                                          {"waiting", tr("Waiting for review")},
                                          {"appeals", tr("Appeals")},
                                          {"conflicts", tr("Conflicts")}})),
      m_order(makeKeyedList(tr("Order"), {{"score", tr("By score")},
                                          {"newest", tr("Newest")},
                                          {"busiest", tr("Busiest")},
                                          {"id", tr("By id")}})),
      m_moreButton(makeChoice(tr("Filter"), tr("Filter by id, name, an attached column, score and date"))),
      m_column(makeList(tr("Column to filter by"), {})),
      m_id(new QLineEdit),
      m_leastScore(new QSpinBox),
      m_hasPeriod(new QCheckBox(tr("Only these dates"))),
      m_from(makeDateEdit(tr("From"))),
      m_to(makeDateEdit(tr("To")))
{
    m_show->setToolTip(
        tr("“To do” is flagged and without a verdict. There, a verdict moves on to the next."));
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(m_show, 3);
    row->addWidget(m_order, 2);
    row->addWidget(m_moreButton);
    QVBoxLayout* column = makeColumn(this, 0, 6);
    column->setContentsMargins(10, 8, 10, 0);
    column->addLayout(row);
    column->addWidget(makeMore());

    m_show->setMaxVisibleItems(m_show->count());
    m_show->view()->setMinimumWidth(150);
    connect(m_show, &QComboBox::activated, this, [this](int index) {
        if (index >= static_cast<int>(QueueQuery::Show::Mine))
            emit casesWanted();
    });
    for (QComboBox* box : {m_show, m_order, m_column})
        connect(box, &QComboBox::currentIndexChanged, this, &QueueFilters::changed);
    connect(&document, &Document::replaced, this, [this, &document] { reset(document); });
    connect(&document, &Document::collectingViewState, this, [this](ViewState& state) {
        state["queue.status"] = chosenKey(*m_show);
        state["queue.order"] = chosenKey(*m_order);
    });
    connect(&document, &Document::restoringViewState, this, [this](const ViewState& state) {
        chooseKey(*m_show, valueOf(state, "queue.status"));
        chooseKey(*m_order, valueOf(state, "queue.order"));
    });
}

QWidget* QueueFilters::makeMore()
{
    m_id->setPlaceholderText(tr("contains…"));
    m_id->setAccessibleName(tr("Id contains"));
    m_id->setClearButtonEnabled(true);
    m_leastScore->setRange(0, 100);
    m_leastScore->setSingleStep(5);
    m_leastScore->setPrefix(tr("Score ≥ "));
    m_leastScore->setAccessibleName(tr("Least score"));
    m_hasPeriod->setAccessibleName(m_hasPeriod->text());
    m_hasPeriod->setToolTip(tr("With a review by a ring in these dates or, if in no ring, with any review"));
    auto* more = new QWidget;
    auto* grid = new QGridLayout(more);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    grid->addWidget(m_column, 0, 0);
    grid->addWidget(m_id, 0, 1);
    grid->addWidget(m_hasPeriod, 1, 0);
    grid->addWidget(m_leastScore, 1, 1);
    grid->addWidget(m_from, 2, 0);
    grid->addWidget(m_to, 2, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    more->hide();

    connect(m_moreButton, &QPushButton::toggled, more, &QWidget::setVisible);
    connect(m_moreButton, &QPushButton::toggled, this, &QueueFilters::changed);
    connect(m_id, &QLineEdit::textChanged, this, &QueueFilters::changed);
    connect(m_leastScore, &QSpinBox::valueChanged, this, &QueueFilters::changed);
    connect(m_hasPeriod, &QCheckBox::toggled, this, &QueueFilters::changed);
    for (QDateEdit* edit : {m_from, m_to}) {
        edit->setEnabled(false);
        connect(m_hasPeriod, &QCheckBox::toggled, edit, &QWidget::setEnabled);
        connect(edit, &QDateEdit::dateChanged, this, &QueueFilters::changed);
    }
    return more;
}

void QueueFilters::reset(const Document& document)
{
    const QSignalBlocker quiet(this);
    m_show->setCurrentIndex(0);
    m_order->setCurrentIndex(0);
    m_moreButton->setChecked(false);
    m_id->clear();
    m_leastScore->setValue(0);
    m_hasPeriod->setChecked(false);
    if (!document.hasLog())
        return;
    const ReviewLog& log = document.project().log();
    m_hasPeriod->setEnabled(log.hasDates());
    setDay(*m_from, log.day(0));
    setDay(*m_to, log.day(log.size() - 1));
    m_column->clear();
    m_column->addItem(log.sides.tables().empty() ? tr("Id") : tr("Id or name"));
    for (const auto& table : log.sides.tables())
        for (const SideColumn& column : table->columns)
            if (m_column->findData(qt(column.name)) < 0)
                m_column->addItem(usersText(capitalised(column.name)), qt(column.name));
}

QueueQuery QueueFilters::query() const
{
    QueueQuery query{.show = static_cast<QueueQuery::Show>(m_show->currentIndex()),
                     .order = static_cast<QueueQuery::Order>(m_order->currentIndex()),
                     .analyst = analystName().toStdString(),
                     .column = chosenKey(*m_column)};
    if (!m_moreButton->isChecked()) // what is out of sight filters nothing
        return query;
    query.leastScore = static_cast<float>(m_leastScore->value());
    if (m_hasPeriod->isChecked())
        query.period = {std::min(dayIn(*m_from), dayIn(*m_to)), std::max(dayIn(*m_from), dayIn(*m_to))};
    if (const QString wanted = m_id->text().trimmed(); !wanted.isEmpty())
        query.matches = [wanted](const std::string& id) {
            return qt(id).contains(wanted, Qt::CaseInsensitive);
        };
    return query;
}

} // namespace lockstep
