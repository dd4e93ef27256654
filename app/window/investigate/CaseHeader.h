#pragma once

#include <QWidget>

class QLabel;

namespace lockstep {

class CaseFeed;

/// This header shows a case's name and standing, and the sentences that give the reasons for it.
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
