#include "app/window/dialogs/HistoryDialog.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "core/session/Decisions.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/Phrases.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QTreeWidget>

#include <format>
#include <ranges>

namespace lockstep {
namespace {

constexpr int mostEntries = 20;
constexpr int mostReviews = 300;

void addEntry(const Decision::Entry& entry, QStringList& lines)
{
    lines << usersText(capitalised(keyOf(entry.topic)) + " " + entry.id +
                       (entry.rank > 0 ? ", then at rank " + withCommas(entry.rank) : "") +
                       (entry.topic <= Topic::Ring ? std::format(", score {:.0f}", entry.score) : ""));
    if (!entry.evidence.empty())
        lines << usersText(entry.evidence);
    if (!entry.reviews.empty() && entry.topic != Topic::Review)
        lines << "" << qt(counted(countOf(entry.reviews), "suspect review") + ":");
    for (const FrozenReview& review :
         std::span(entry.reviews).first(std::min(countOf(entry.reviews), mostReviews)))
        lines << usersText(std::format("{}{} {} {}{}{}",
                                       review.time ? dateInWords(dayOf(*review.time)) + ": " : "",
                                       review.reviewer, review.rating ? "rated" : "reviewed", review.product,
                                       review.rating ? std::format(" at {}", *review.rating) : "",
                                       review.reviewId.empty() ? "" : " (" + review.reviewId + ")"));
    if (countOf(entry.reviews) > mostReviews)
        lines << HistoryDialog::tr("The exported table “%1” has the rest.").arg("decision-reviews");
    lines << "";
}

} // namespace

HistoryDialog::HistoryDialog(std::shared_ptr<const FindingsIndex> findings, Subject subject, QWidget* parent)
    : QDialog(parent),
      m_findingsIndex(std::move(findings)),
      m_subject(std::move(subject)),
      m_list(makeTree(tr("Decisions"), {tr("When"), tr("Who"), tr("What"), tr("Note")})),
      m_evidence(new QPlainTextEdit)
{
    setWindowTitle(tr("History"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_evidence->setReadOnly(true);
    m_evidence->setTabChangesFocus(true);
    m_evidence->setAccessibleName(tr("The evidence as it stood"));
    m_evidence->setPlaceholderText(tr("Nothing has been decided yet."));
    auto* all = new QCheckBox(tr("Show the &whole project's"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* foot = new QHBoxLayout;
    foot->addWidget(all);
    foot->addWidget(buttons);
    QVBoxLayout* column = makeColumn(this, 16, 8);
    column->addWidget(m_list, 2);
    column->addWidget(makeLabel(m_evidence->accessibleName(), "heading"));
    column->addWidget(m_evidence, 3);
    column->addLayout(foot);
    resize(820, 540);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item != nullptr)
            showEvidence(item->data(0, Qt::UserRole).toInt());
    });
    all->setChecked(historyOf(*m_findingsIndex, m_subject).empty());
    all->setEnabled(!all->isChecked());
    connect(all, &QCheckBox::toggled, this, &HistoryDialog::list);
    list(all->isChecked());
}

void HistoryDialog::list(bool showsAll)
{
    const Journal& journal = m_findingsIndex->journal();
    m_showsAll = showsAll;
    m_list->clear();
    const std::vector<int> listed = showsAll ? journal.order() : historyOf(*m_findingsIndex, m_subject);
    for (const int index : std::views::reverse(listed)) {
        const Decision& decision = journal[index];
        const bool isUndone = decision.reverses < 0 && !journal.isInForce(index);
        auto* item =
            new QTreeWidgetItem(m_list, {qt(timeInWords(decision.time)), usersText(decision.analyst),
                                         usersText(describeDecision(journal, index, m_findingsIndex->log())) +
                                             (isUndone ? tr(" (undone)") : ""),
                                         usersText(decision.note)});
        item->setData(0, Qt::UserRole, index);
    }
    fitColumns(*m_list);
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

void HistoryDialog::showEvidence(int index)
{
    const Journal& journal = m_findingsIndex->journal();
    const Decision& decision = journal[journal[index].reverses < 0 ? index : journal[index].reverses];
    std::vector<const Decision::Entry*> entries;
    entries.reserve(decision.entries.size());
    for (const Decision::Entry& entry : decision.entries)
        entries.push_back(&entry);
    // Of a verdict in bulk, the subject's own entry comes first.
    if (const std::vector<Subject> judged =
            m_showsAll ? std::vector<Subject>() : judgedIn(*m_findingsIndex, m_subject);
        !judged.empty()) {
        const std::string key = keyOf(judged.front(), *m_findingsIndex);
        std::ranges::stable_partition(entries, [&](const Decision::Entry* entry) {
            return entry->id == key.substr(key.find(':') + 1);
        });
    }
    QStringList lines;
    if (!decision.note.empty())
        lines << tr("Note: %1").arg(usersText(decision.note)) << "";
    for (const Decision::Entry* entry : std::span(entries).first(std::min(countOf(entries), mostEntries)))
        addEntry(*entry, lines);
    if (countOf(entries) > mostEntries)
        lines << tr("The exported table “%1” has the rest.").arg("decisions");
    m_evidence->setPlainText(lines.join('\n'));
}

} // namespace lockstep
