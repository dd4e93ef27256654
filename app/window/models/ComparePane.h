#pragma once

#include "app/figures/RunNames.h"

#include <QWidget>

class QTreeWidget;

namespace lockstep {

class Document;
class FigureView;

/// A table of runs, and the heatmap of their sweep if they belong to one.
class ComparePane : public QWidget {
    Q_OBJECT

public:
    explicit ComparePane(Document& document);

    /// The table has the chosen runs. With only one, it has that one's sweep or else all runs.
    void showRuns(const Runs& chosen);

signals:
    void picked(const std::vector<int>& ids);

private:
    Document& m_document;
    FigureView* m_heatmap;
    QTreeWidget* m_table;
    std::vector<std::vector<int>> m_cells; ///< the ids of the runs in each of the heatmap's cells
    std::vector<std::vector<int>> m_rows;
    std::vector<std::pair<const Run*, int>>
        m_shown; ///< with their ids, so that epochs of a live run redraw nothing
};

} // namespace lockstep
