#pragma once

#include <QWidget>

class QLabel;

namespace lockstep {

class CaseFeed;

/// A case's name and standing, and the sentences that say why it is one.
class CaseHeader : public QWidget {
    Q_OBJECT

public:
    explicit CaseHeader(const CaseFeed& feed);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    const CaseFeed& m_feed;
    QLabel* m_title;
    QLabel* m_badge;
    QLabel* m_verdict;
    QLabel* m_standing;
    QLabel* m_reasons;
};

} // namespace lockstep
