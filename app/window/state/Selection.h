#pragma once

#include "core/casework/Subject.h"

#include <QObject>

namespace lockstep {

/// The selection is what all views show: a subject, the dates that are brushed and the accounts that are
/// marked in its case. It keeps a history, for Back and Forward.
class Selection : public QObject {
    Q_OBJECT

public:
    const Subject& subject() const { return now().subject; }
    const std::optional<Period>& period() const { return now().period; }
    /// Indices of reviewers, sorted.
    const std::vector<int>& marked() const { return now().marked; }
    /// The one that is being read.
    std::optional<int> review() const { return now().review; }
    /// Whether the subject is the user's choice, and not just the first in the queue.
    bool isChosen() const { return m_isChosen; }

    /// Another subject starts without a brush or marks.
    void select(const Subject& subject);
    void brush(std::optional<Period> period);
    void mark(std::vector<int> accounts);
    void toggleMark(int account);
    /// Clearing the marks closes it too.
    void read(std::optional<int> review);

    bool canGoBack() const { return m_index > 0; }
    bool canGoForward() const { return m_index + 1 < countOf(m_places); }
    void goBack();
    void goForward();

    /// Forgets where it has been, without a signal. Without a subject, it takes the first seller.
    /// `findings` may be null.
    void start(std::shared_ptr<const FindingsIndex> findings, const Subject& subject,
               std::optional<Period> period);
    /// Follows its rings into new findings of the same log, without a signal. What has gone gives way to what
    /// came before it.
    void follow(std::shared_ptr<const FindingsIndex> findings);

signals:
    /// The subject or the period, or the findings that they refer to.
    void changed();
    void marksChanged();
    void reviewChanged();

private:
    struct Place {
        Subject subject;
        std::optional<Period> period;
        std::vector<int> marked;
        std::optional<int> review;
    };

    const Place& now() const { return m_places[m_index]; }

    std::shared_ptr<const FindingsIndex> m_findingsIndex;
    std::vector<Place> m_places{1};
    int m_index = 0;
    bool m_isChosen = false;
};

} // namespace lockstep
