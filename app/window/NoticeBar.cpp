#include "app/window/NoticeBar.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/window/Widgets.h"
#include "app/window/state/Document.h"
#include "core/base/Text.h"
#include "core/wording/Summaries.h"

#include <QToolButton>

namespace lockstep {

NoticeBar::NoticeBar(Document& document) : m_document(document), m_text(makeParagraph())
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
    row->addWidget(dismiss, 0, Qt::AlignTop);

    connect(dismiss, &QToolButton::clicked, this, [this] {
        m_dismissed = m_text->text();
        hide();
    });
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
    if (m_document.isReadOnly())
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
    setVisible(!notices.empty() && m_text->text() != m_dismissed);
}

} // namespace lockstep
