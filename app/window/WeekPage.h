#pragma once

#include "core/casework/Week.h"

#include <QWidget>

class QDateEdit;
class QGridLayout;
class QLabel;
class QListView;
class QStandardItemModel;

namespace lockstep {

class Document;
class Exports;
class FigureView;
class WorkerQueue;

/// The workspace that sums up the team's work: figures, charts, and the cases that are new or have grown.
class WeekPage : public QWidget {
    Q_OBJECT

public:
    WeekPage(Document& document, Exports& exports);

signals:
    /// One of its cases is now the selection.
    void caseWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeHeading(Exports& exports);
    QWidget* makeCases();
    void request();
    void showWeek(const Week& week, const FindingsIndex& findings);

    Document& m_document;
    WorkerQueue* m_worker;
    QLabel* m_title;
    QDateEdit* m_since;
    QGridLayout* m_counts;
    std::array<FigureView*, 4> m_charts{};
    QLabel* m_noCases;
    QStandardItemModel* m_cases;
    std::vector<std::string> m_keys; ///< of the cases' subjects
};

} // namespace lockstep
