#include "app/window/SearchBox.h"

#include "app/common/QtText.h"
#include "app/window/dialogs/Failures.h"
#include "core/casework/Queue.h"
#include "core/casework/Shortlists.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>
#include <QStandardItemModel>

namespace lockstep {
namespace {

/// Each one's name and key: the exact ones first, then the most suspicious of each kind.
std::vector<std::pair<std::string, std::string>> matchesOf(const FindingsIndex& findings,
                                                           const QString& wanted)
{
    constexpr int mostOfAKind = 20;
    const ReviewLog& log = findings.log();
    std::vector<std::pair<std::string, std::string>> matches;
    std::ptrdiff_t exact = 0;
    const auto search = [&](int count, const std::string& noun, const auto& idOf, const auto& subjectOf) {
        int found = 0;
        for (int index = 0; index < count; ++index) {
            const QString id = qt(idOf(index));
            const bool isExact = id.compare(wanted, Qt::CaseInsensitive) == 0;
            const bool isPartial =
                !isExact && found < mostOfAKind && id.contains(wanted, Qt::CaseInsensitive);
            found += isPartial ? 1 : 0;
            if (isExact || isPartial)
                matches.emplace(isExact ? matches.begin() + (id == wanted ? 0 : exact) : matches.end(),
                                idOf(index) + "  ·  " + noun, keyOf(subjectOf(index), findings));
            exact += isExact ? 1 : 0;
        }
    };
    for (const Kind kind : allKinds) {
        const auto entityAt = [&](int place) { return Entity{kind, findings.order(kind)[place]}; };
        search(log.count(kind), log.noun(kind), [&](int place) { return log.id(entityAt(place)); }, entityAt);
    }
    search(
        log.hasSellers ? countOf(log.productIds) : 0, "product",
        [&](int index) { return log.productIds[index]; }, [](int index) { return ProductIndex{index}; });
    for (const bool isExplained : {false, true}) {
        const std::vector<Ring>& groups = isExplained ? findings.values().explained : findings.values().rings;
        search(
            countOf(groups), isExplained ? "pattern" : "ring", [&](int index) { return groups[index].id; },
            [&](int index) { return RingIndex{index, isExplained}; });
    }
    return matches;
}

} // namespace

SearchBox::SearchBox(Document& document)
    : m_document(document),
      m_matches(new QStandardItemModel(this)),
      m_completer(new QCompleter(m_matches, this))
{
    setPlaceholderText(tr("Search ids, or paste a list…"));
    setAccessibleName(tr("Search ids"));
    setClearButtonEnabled(true);
    setMaxLength(std::numeric_limits<int>::max()); // a pasted list must not be cut short
    m_completer->setWidget(this);
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setMaxVisibleItems(12);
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
    });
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
        [this, findings = m_document.findingsIndex(), wanted](const WorkerQueue::Job& job) {
            job.deliver([this, matches = matchesOf(*findings, wanted)] { showMatches(matches); });
        },
        reportFailure(this, tr("Search")));
}

void SearchBox::showMatches(const std::vector<std::pair<std::string, std::string>>& matches)
{
    static const QRegularExpression separator("[,; ]");
    m_isSearching = false;
    m_matches->clear();
    for (const auto& [name, key] : matches) {
        m_matches->appendRow(new QStandardItem(usersText(name)));
        m_matches->item(m_matches->rowCount() - 1)->setData(QByteArray::fromStdString(key), Qt::UserRole);
    }
    if (matches.empty()) {
        const bool isList = text().trimmed().contains(separator);
        m_matches->appendRow(
            new QStandardItem(isList ? tr("Take these as a list of ids") : tr("No id contains this")));
        m_matches->item(0)->setEnabled(isList);
    }
    m_completer->complete();
    if (std::exchange(m_takesFirst, false))
        choose(m_matches->index(0, 0));
}

void SearchBox::choose(const QModelIndex& match)
{
    if (!match.flags().testFlag(Qt::ItemIsEnabled) || !m_document.findingsIndex())
        return;
    m_completer->popup()->hide();
    const QVariant key = match.data(Qt::UserRole);
    if (!key.isValid()) {
        selectListed(text());
        return;
    }
    selectAll();
    m_document.selection().select(
        subjectFromKey(key.toByteArray().toStdString(), *m_document.findingsIndex()));
    emit chosen();
}

} // namespace lockstep
