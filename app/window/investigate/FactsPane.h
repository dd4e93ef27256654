#pragma once

#include <QWidget>

class QLabel;

namespace lockstep {

class CaseFeed;
class FigureView;

/// What else bears on a case: its sections in words, and the comparison with its peers.
class FactsPane : public QWidget {
    Q_OBJECT

public:
    explicit FactsPane(const CaseFeed& feed);

private:
    void refresh();

    const CaseFeed& m_feed;
    QLabel* m_text;
    FigureView* m_peers;
};

} // namespace lockstep
