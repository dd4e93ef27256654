#pragma once

#include "app/window/investigate/SectionText.h"

#include <QWidget>

class QLabel;

namespace lockstep {

class CaseFeed;
class FigureView;

/// This pane shows a case's supporting evidence in words, and compares the subject with its peers.
class FactsPane : public QWidget {
    Q_OBJECT

public:
    FactsPane(Document& document, const CaseFeed& feed);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    const CaseFeed& m_feed;
    SectionText m_sections;
    QLabel* m_text;
    FigureView* m_peers;
    FigureView* m_neighbours;
};

} // namespace lockstep
