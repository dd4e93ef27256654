#pragma once

#include <QTableView>

namespace lockstep {

class CaseFeed;
class Document;
class ReviewsModel;

/// A case's reviews. Selecting some marks their accounts, and selecting one opens it.
class ReviewsTable : public QTableView {
    Q_OBJECT

public:
    ReviewsTable(Document& document, const CaseFeed& feed);

    /// Takes the keyboard, and opens the first review unless one is open.
    void startReading();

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
