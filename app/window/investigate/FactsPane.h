#pragma once

#include "core/log/Entity.h"

#include <QWidget>

class QLabel;

namespace lockstep {

class CaseFeed;
class FigureView;

/// This pane shows a case's supporting evidence in words, and compares the subject with its peers.
class FactsPane : public QWidget {
    Q_OBJECT

public:
    explicit FactsPane(const CaseFeed& feed);

signals:
    void sellerChosen(lockstep::Entity seller);

private:
    void refresh();

    const CaseFeed& m_feed;
    QLabel* m_text;
    FigureView* m_peers;
    FigureView* m_neighbours;
};

} // namespace lockstep
