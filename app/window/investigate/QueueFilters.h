#pragma once

#include "core/casework/Queue.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDateEdit;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace lockstep {

class Document;

/// The controls that filter and order a queue.
class QueueFilters : public QWidget {
    Q_OBJECT

public:
    explicit QueueFilters(Document& document);

    /// Without its list or shortlist.
    QueueQuery query() const;

signals:
    void changed();
    /// A status was chosen that is about the team's cases.
    void casesWanted();

private:
    QWidget* makeMore();
    void reset(const Document& document);

    QComboBox* m_show;
    QComboBox* m_order;
    QPushButton* m_moreButton;
    QComboBox* m_column;
    QLineEdit* m_id;
    QSpinBox* m_leastScore;
    QCheckBox* m_hasPeriod;
    QDateEdit* m_from;
    QDateEdit* m_to;
};

} // namespace lockstep
