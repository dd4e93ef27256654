#pragma once

#include <QTableView>

namespace lockstep {

class CaseFeed;
class Document;
class ReviewsModel;

/// A case's reviews. Selecting some marks their accounts.
class ReviewsTable : public QTableView {
    Q_OBJECT

public:
    ReviewsTable(Document& document, const CaseFeed& feed);

private:
    std::vector<int> selectedAccounts() const;
    void showCase();
    void showMarks();

    Document& m_document;
    const CaseFeed& m_feed;
    ReviewsModel* m_reviews;
    bool m_isFollowing = false;
};

} // namespace lockstep
