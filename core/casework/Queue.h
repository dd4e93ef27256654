#pragma once

// The queue is the list of sellers, rings, products, reviewers or cases that an analyst works through. This
// file filters and orders it.

#include "core/casework/Subject.h"

namespace lockstep {

struct QueueQuery {
    enum class List { Sellers, Rings, Products, Reviewers, Cases };
    enum class Show {
        All,
        Flagged,
        ToDo,
        Abusive,
        Cleared,
        NeedsMore,
        Allowed,
        Changed,
        Mine,
        AwaitingReview,
        Appeals,
        Disputed
    };
    enum class Order { Score, Newest, MostReviews, Id };

    List list = List::Sellers;
    Show show = Show::All; ///< "to do" is flagged and without a verdict; a product has its seller's verdict
    Order order = Order::Score;
    float leastScore = 0;         ///< a ring has that of its highest account
    std::optional<Period> period; ///< of a review that a ring wrote or, for one in no ring, of any
    std::string analyst;          ///< whose "mine" is
    /// It tests the id and the name or, if a side table's column is named, the values there. A seller has
    /// those of its products too.
    std::function<bool(const std::string&)> matches;
    std::string column;
    ShortlistPointer only; ///< those on it, their products, and their rings
};

/// The list that holds a subject or, of a shortlist, most of it.
QueueQuery::List listOf(const Subject& subject, const ReviewLog& log);

/// Those that a query asks for, in its order. The explained patterns follow the rings.
class Queue {
public:
    /// It takes time on a large log, so call it off the window's thread.
    Queue(std::shared_ptr<const FindingsIndex> findings, const QueueQuery& query);

    const FindingsIndex& findingsIndex() const { return *m_findingsIndex; }
    QueueQuery::List list() const { return m_list; }
    int size() const { return countOf(m_items); }
    int unfilteredSize() const { return countOf(m_rows); }
    bool hasSameRows(const Queue& other) const { return m_list == other.m_list && m_items == other.m_items; }

    Subject subjectAt(int row) const { return subjectOf(m_items[row]); }
    std::optional<int> rowOf(const Subject& subject) const;

    /// Only in a list of products: scored as sellers are, by the rings' evidence or else by a burst.
    float score(ProductIndex product) const { return m_productScores[product.index]; }
    bool isFlagged(ProductIndex product) const { return score(product) >= Ranking::ringScore; }
    int flaggedCount() const { return m_flagged; }

private:
    struct Item;

    Subject subjectOf(int index) const;
    Item itemOf(int index) const;
    std::vector<int> byScore();
    bool matches(const Subject& subject, const Item& item, const QueueQuery& query) const;
    bool passes(const Subject& subject, const Item& item, const QueueQuery& query,
                const std::vector<bool>& listed) const;

    std::shared_ptr<const FindingsIndex> m_findingsIndex;
    QueueQuery::List m_list;
    std::vector<float> m_productScores;
    std::vector<Subject> m_cases;
    std::vector<std::vector<int>> m_reviewsOfCases;
    std::vector<int> m_items;
    std::vector<int> m_rows; ///< of each item, or −1
    int m_flagged = 0;
};

} // namespace lockstep
