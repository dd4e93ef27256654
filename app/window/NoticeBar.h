#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace lockstep {

class Document;

/// This bar tells the user what to know before trusting the findings: that the data is made up, that rows
/// were left out, or that the analysis was cut short.
class NoticeBar : public QWidget {
    Q_OBJECT

public:
    explicit NoticeBar(Document& document);

private:
    void refresh();

    Document& m_document;
    QLabel* m_text;
    QPushButton* m_reopen;
    QString m_dismissed;
};

} // namespace lockstep
