#pragma once

#include "app/window/investigate/SectionText.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTextBrowser;

namespace lockstep {

class TeamActions;

/// The whole of the review that is being read, with links to all who share its values, and its own verdict.
class ReviewPane : public QWidget {
    Q_OBJECT

public:
    ReviewPane(Document& document, TeamActions& actions);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    Document& m_document;
    SectionText m_sections;
    QLabel* m_title;
    QTextBrowser* m_text;
    std::map<Status, QPushButton*> m_buttons;
};

} // namespace lockstep
