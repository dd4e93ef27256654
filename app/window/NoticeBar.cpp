#include "app/window/NoticeBar.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/state/Document.h"
#include "core/base/Text.h"
#include "core/wording/Summaries.h"

#include <QPushButton>
#include <QToolButton>

namespace lockstep {

NoticeBar::NoticeBar(Document& document)
    : m_document(document), m_text(makeParagraph()), m_reopen(new QPushButton(tr("Open It Again")))
{
    setObjectName("notice");
    hide();
    setAttribute(Qt::WA_StyledBackground);
    auto* dismiss = new QToolButton;
    dismiss->setText("×");
    dismiss->setAccessibleName(tr("Dismiss the notice"));
    QHBoxLayout* row = makeRow(this, 0, 8);
    row->setContentsMargins(12, 3, 6, 3);
    row->addWidget(m_text, 1);
    m_reopen->setProperty("look", "link");
    row->addWidget(m_reopen, 0, Qt::AlignTop);
    row->addWidget(dismiss, 0, Qt::AlignTop);

    connect(dismiss, &QToolButton::clicked, this, [this] {
        m_dismissed = m_text->text();
        hide();
        m_document.forgetInterruptions();
    });
    connect(m_reopen, &QPushButton::clicked, this,
            [this] { m_document.open({m_document.path()}, {}, reportFailure(window(), tr("Open"))); });
    connect(&document, &Document::fileChanged, this, &NoticeBar::refresh);
    connect(&document, &Document::replaced, this, [this] { m_dismissed.clear(); });
    connect(&document, &Document::findingsChanged, this, &NoticeBar::refresh);
    connect(&document, &Document::deviceChanged, this, &NoticeBar::refresh);
    connect(&document.work(), &WorkerQueue::busyChanged, this, &NoticeBar::refresh);
}

void NoticeBar::refresh()
{
    if (!m_document.isOpen()) {
        hide();
        return;
    }
    const Project& project = m_document.project();
    std::vector<std::string> notices = dataNotices(*project.dataset);
    append(notices, projectNotices(project));
    m_reopen->setVisible(m_document.state().isCutOff);
    if (m_document.state().isCutOff)
        notices = {tr("This project’s file was replaced, moved or deleted, so nothing more can be saved in "
                      "it. File › Save "
                      "a Copy keeps what you see.")
                       .toStdString()};
    else if (m_document.isReadOnly())
        notices.push_back(tr("This project is read-only, so nothing can be changed in it. File › Save a Copy "
                             "makes one that can.")
                              .toStdString());
    if (m_document.findingsIndex() && hasChanges(*project.dataset))
        notices.push_back(describeChanges(*m_document.findingsIndex()));
    if (project.findings && !project.findings->complete)
        notices.push_back((m_document.work().isBusy()
                               ? tr("These are first findings; they may change while the models train.")
                               : tr("%1 Press F5 to analyse again.").arg(qt(outdatedFindings())))
                              .toStdString());
    if (!m_document.deviceNotice().empty())
        notices.push_back(m_document.deviceNotice());
    m_text->setText(qt(join(notices, "\n")));
    setVisible(std::ranges::any_of(
        notices, [&](const std::string& notice) { return !m_dismissed.contains(qt(notice)); }));
}

} // namespace lockstep
