#include "app/window/SearchBox.h"

#include "app/common/QtText.h"
#include "app/window/dialogs/Failures.h"
#include "core/casework/Queue.h"
#include "core/casework/Shortlists.h"
#include "core/wording/Phrases.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>
#include <QStandardItemModel>

namespace lockstep {
namespace {

/// The exact ones first, then the reviews that have it, then the most suspicious of each kind.
std::vector<SearchBox::Match> matchesOf(const Workbench& bench, const std::string& wanted)
{
    constexpr int mostOfAKind = 20;
    const FindingsIndex& findings = *bench.findingsIndex();
    const ReviewLog& log = findings.log();
    std::vector<SearchBox::Match> exact;
    std::vector<SearchBox::Match> others;
    if (const auto list = std::make_shared<const Shortlist>(bench.search().find(wanted));
        !list->nodes.empty())
        others.push_back(
            {SearchBox::tr("%1 with %2")
                 .arg(qt(list->reviews.empty() ? nEntities(countOf(list->nodes), log, Kind::Seller)
                                               : nReviews(countOf(list->reviews))),
                      qt(list->title))
                 .toStdString(),
             "", list});
    const auto subjectOf = [&](const Search::Match& match) -> Subject {
        if (match.about == About::Products && log.hasSellers)
            return ProductIndex{match.index};
        return Entity{match.about == About::Reviewers ? Kind::Reviewer : Kind::Seller, match.index};
    };
    const auto placeOf = [&](const Search::Match& match) {
        const Subject subject = subjectOf(match);
        const auto* entity = std::get_if<Entity>(&subject);
        return std::pair(!match.isExact, entity != nullptr ? findings.rank(*entity) : match.index);
    };
    forEachRun(bench.search().named(wanted), std::mem_fn(&Search::Match::about),
               [&](std::span<const Search::Match> all) {
                   std::vector<Search::Match> best(std::min(countOf(all), mostOfAKind));
                   std::ranges::partial_sort_copy(all, best, {}, placeOf, placeOf);
                   for (const Search::Match& match : best) {
                       const std::string noun =
                           match.about == About::Products
                               ? "product"
                               : log.noun(match.about == About::Sellers ? Kind::Seller : Kind::Reviewer);
                       std::vector<SearchBox::Match>& list = match.isExact ? exact : others;
                       list.insert(log.idsAbout(match.about)[match.index] == wanted ? list.begin()
                                                                                    : list.end(),
                                   {nameWithId(log, match.about, match.index) + "  ·  " + noun,
                                    keyOf(subjectOf(match), findings)});
                   }
               });
    const auto offer = [&, part = folded(wanted)](const std::string& name, const std::string& noun,
                                                  const Subject& subject) {
        if (folded(name).find(part) != std::string::npos && countOf(others) < 4 * mostOfAKind)
            (folded(name) == part ? exact : others)
                .push_back({name + "  ·  " + noun, keyOf(subject, findings)});
    };
    for (const ShortlistPointer& own : findings.ownCases())
        offer(own->title + " (" + own->caseId + ")", "case", own);
    for (const bool isExplained : {false, true})
        for (int index = 0;
             const Ring& group : isExplained ? findings.values().explained : findings.values().rings)
            offer(group.id, isExplained ? "pattern" : "ring", RingIndex{index++, isExplained});
    append(exact, others);
    return exact;
}

} // namespace

SearchBox::SearchBox(Document& document)
    : m_document(document),
      m_matches(new QStandardItemModel(this)),
      m_completer(new QCompleter(m_matches, this))
{
    setPlaceholderText(tr("Search words, names and ids…"));
    setAccessibleName(tr("Search"));
    setClearButtonEnabled(true);
    setMaxLength(std::numeric_limits<int>::max()); // a pasted list must not be cut short
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(12);
    m_completer->popup()->setObjectName("matches");
    m_completer->popup()->setTextElideMode(Qt::ElideMiddle);

    connect(this, &QLineEdit::textEdited, this, &SearchBox::findMatches);
    connect(this, &QLineEdit::returnPressed, this, [this] {
        const QModelIndex pointedAt = m_completer->popup()->currentIndex();
        m_takesFirst = m_isSearching;
        if (!m_isSearching)
            choose(pointedAt.isValid() ? pointedAt : m_matches->index(0, 0));
    });
    connect(m_completer, qOverload<const QModelIndex&>(&QCompleter::activated), this, &SearchBox::choose);
    connect(&document, &Document::replaced, this, [this] {
        clear();
        findMatches({});
        // So that the first search is as quick as any.
        if (m_document.hasLog())
            m_worker.start(
                [bench = m_document.bench()](const WorkerQueue::Job&) { bench.search().prepare(); },
                reportFailure(this, tr("Search")));
    });
    connect(&document, &Document::pivotWanted, this, &SearchBox::pivot);
    connect(&document, &Document::findingsChanged, this,
            [this] { setEnabled(m_document.findingsIndex() != nullptr); });
}

void SearchBox::selectListed(const QString& ids)
{
    clear();
    findMatches({});
    if (ids.trimmed().isEmpty() || !m_document.findingsIndex())
        return;
    const Kind likelier =
        listOf(m_document.subject(), m_document.project().log()) == QueueQuery::List::Reviewers
            ? Kind::Reviewer
            : Kind::Seller;
    m_worker.start(
        [this, findings = m_document.findingsIndex(), text = ids.toStdString(),
         likelier](const WorkerQueue::Job& job) {
            job.deliver([this, findings,
                         list = std::make_shared<const Shortlist>(shortlistOf(*findings, text, likelier))] {
                if (m_document.findingsIndex())
                    m_document.selection().select(carriedOver(list, *findings, *m_document.findingsIndex()));
                emit chosen();
            });
        },
        reportFailure(this, tr("Paste ids")));
}

void SearchBox::findMatches(const QString& text)
{
    const QString wanted = text.trimmed();
    if (wanted.contains('\n') || wanted.contains('\t') || wanted.size() > 500) {
        selectListed(wanted);
        return;
    }
    m_worker.abandon();
    m_takesFirst = false;
    m_isSearching = !wanted.isEmpty() && m_document.findingsIndex();
    if (!m_isSearching) {
        m_matches->clear();
        m_completer->popup()->hide();
        return;
    }
    m_worker.start(
        [this, bench = m_document.bench(), wanted](const WorkerQueue::Job& job) {
            job.deliver([this, matches = matchesOf(bench, wanted.toStdString())] { showMatches(matches); });
        },
        reportFailure(this, tr("Search")));
}

void SearchBox::pivot(const Pivot& pivot)
{
    findMatches({});
    m_worker.start(
        [this, bench = m_document.bench(), pivot](const WorkerQueue::Job& job) {
            job.deliver([this, list = std::make_shared<const Shortlist>(bench.search().pivot(pivot))] {
                m_document.selection().select(list);
                emit chosen();
            });
        },
        reportFailure(this, tr("Search")));
}

void SearchBox::showMatches(std::vector<Match> matches)
{
    static const QRegularExpression separator("[,; ]");
    m_isSearching = false;
    m_matches->clear();
    m_found = std::move(matches);
    for (const Match& match : m_found)
        m_matches->appendRow(new QStandardItem(usersText(match.text)));
    if (m_found.empty()) {
        const bool isList = text().trimmed().contains(separator);
        m_matches->appendRow(new QStandardItem(isList ? tr("No review has this. Take it as a list of ids")
                                                      : tr("No review, name or id has this")));
        m_matches->item(0)->setEnabled(isList);
    }
    if (std::exchange(m_takesFirst, false) && m_matches->item(0)->isEnabled())
        choose(m_matches->index(0, 0));
    else
        m_completer->complete(QRect(width() - 380, 0, 380, height()));
}

void SearchBox::choose(const QModelIndex& match)
{
    if (!match.flags().testFlag(Qt::ItemIsEnabled) || !m_document.findingsIndex())
        return;
    m_completer->popup()->hide();
    if (m_found.empty()) {
        selectListed(text());
        return;
    }
    const Match& found = m_found.at(match.row());
    m_document.selection().select(found.list ? Subject(found.list)
                                             : subjectFromKey(found.key, *m_document.findingsIndex()));
    emit chosen();
}

} // namespace lockstep
