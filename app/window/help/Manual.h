#pragma once

#include <QDialog>
#include <QUrl>

class QListWidget;
class QTextBrowser;

namespace lockstep {

/// This dialog shows the manual: the README and the pages that it lists, which are built into the program.
class Manual : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes.
    explicit Manual(QWidget* parent);

    /// The link is relative to the page on show, and may name a heading, as in "methods.md#rings".
    void follow(const QUrl& link);

private:
    void listPages();
    void find(const QString& text);

    QListWidget* m_pages;
    QTextBrowser* m_browser;
    QUrl m_shown{"qrc:/manual/"};
};

/// What a link calls a heading: "next-weeks-file" for "Next week's file".
QString anchorOf(const QString& heading);

} // namespace lockstep
