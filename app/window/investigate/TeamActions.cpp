#include "app/window/investigate/TeamActions.h"

#include "app/common/QtText.h"
#include "app/window/Actions.h"
#include "app/window/Exports.h"
#include "app/window/Preferences.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/dialogs/FormDialog.h"
#include "app/window/investigate/CaseActions.h"
#include "core/casework/Takedowns.h"
#include "core/session/Decisions.h"
#include "core/session/Outputs.h"
#include "core/session/TeamDecisions.h"
#include "core/wording/DecisionWords.h"
#include "core/wording/SubjectWords.h"
#include "views/FileDialogs.h"

#include <QComboBox>
#include <QDateEdit>
#include <QFileDialog>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>

namespace lockstep {
namespace {

/// One's own name, and then all that the project has.
QStringList analystsIn(const Journal& journal)
{
    QStringList names;
    for (const int index : journal.order())
        names << qt(journal[index].analyst)
              << qt(journal[index].action == Action::Assign ? journal[index].detail : "");
    names.sort(Qt::CaseInsensitive);
    names.prepend(analystName());
    names.removeDuplicates();
    names.removeAll("");
    return names;
}

Decision withNote(Decision decision, const QString& note)
{
    decision.note = note.trimmed().toStdString();
    return decision;
}

} // namespace

TeamActions::TeamActions(Document& document, CaseActions& decisions, Actions& actions, QMainWindow& window)
    : QObject(&window),
      m_document(document),
      m_decisions(decisions),
      m_window(window),
      m_assign(new QAction(tr("Assi&gn…"), this)),
      m_confirm(new QAction(tr("Conf&irm"), this)),
      m_return(new QAction(tr("Re&turn…"), this)),
      m_reviewMenu(new QMenu(tr("Thi&s Review"), &window)),
      m_appealMenu(new QMenu(tr("Appea&l"), &window)),
      m_filesMenu(new QMenu(tr("Files"), &window)),
      m_attach(m_filesMenu->addAction(tr("&Attach a File…"), QKeySequence("Ctrl+Shift+A"), this,
                                      &TeamActions::askForFile))
{
    m_assign->setShortcut(Qt::Key_G);
    m_confirm->setShortcut(Qt::Key_Y);
    m_confirm->setAutoRepeat(false);
    m_return->setShortcut(Qt::Key_R);
    connect(m_assign, &QAction::triggered, this, &TeamActions::askForAssignee);
    connect(m_return, &QAction::triggered, this, &TeamActions::askWhyItGoesBack);
    connect(m_confirm, &QAction::triggered, this, [this] {
        m_decisions.decide([subject = m_document.subject(), analyst = analystName().toStdString()](
                               const Workbench& bench) { return reviewing(bench, subject, true, analyst); });
    });
    for (const auto& [status, name, key] :
         {std::tuple{Status::Abusive, tr("The Review Is &Abusive"), "Shift+A"},
          {Status::Cleared, tr("The Review Is &Cleared"), "Shift+C"},
          {Status::Open, tr("Re&open the Review"), "Shift+O"}}) {
        m_onReview[status] = m_reviewMenu->addAction(name, QKeySequence(key), this, [this, chosen = status] {
            if (const std::optional<int> review = m_document.selection().review())
                m_decisions.decide([index = *review, chosen](const Workbench& bench) {
                    return verdictOnReview(bench, index, chosen);
                });
        });
        m_onReview[status]->setAutoRepeat(false);
    }
    addAppealActions(actions);
    connect(m_filesMenu, &QMenu::aboutToShow, this, &TeamActions::offerFiles);
    connect(&decisions, &CaseActions::refreshed, this, &TeamActions::refresh);
    connect(&document.selection(), &Selection::reviewChanged, this, &TeamActions::refresh);
    connect(&decisions, &CaseActions::recorded, this, [this](const Decision& decision) {
        if (decision.action == Action::Overturn && decision.entries.size() > 1)
            showRestored();
    });
    refresh();
}

void TeamActions::addAppealActions(Actions& actions)
{
    m_letter = m_appealMenu->addAction(tr("Write the &Letter…"), Qt::Key_L, this, [this, &actions] {
        actions.exports().writeReport(
            {.subject = m_document.subject(), .time = timeNow(), .isLetter = true},
            tr("Letter to %1").arg(qt(nameOf(m_document.subject(), m_document.bench().log()))));
    });
    m_appealMenu->addSeparator();
    for (const auto& [stage, name] : {std::pair{Action::Notify, tr("&Notified…")},
                                      {Action::Appeal, tr("&Appealed…")},
                                      {Action::Uphold, tr("&Upheld…")},
                                      {Action::Overturn, tr("&Overturned…")}})
        m_stages[stage] = m_appealMenu->addAction(name, this, [this, chosen = stage] {
            askForStage(chosen, m_stages[chosen]->iconText().remove(u'…'));
        });
    m_appealMenu->addSeparator();
    m_restored = m_appealMenu->addAction(tr("Reviews to &Restore"), this, &TeamActions::showRestored);
}

void TeamActions::askForAssignee()
{
    auto* dialog = new FormDialog(tr("Assign"), tr("Assign"), &m_window);
    QComboBox* name = dialog->add(tr("&To"), makeList({}, analystsIn(m_document.project().journal)));
    name->setEditable(true);
    name->lineEdit()->selectAll();
    dialog->explain(tr("Use the name that is in their Preferences. They will find it under Cases, in “Mine”. "
                       "Leave it blank for nobody."));
    dialog->ask([=, this, subject = m_document.subject(), seen = m_document.bench()] {
        m_decisions.decide([subject, analyst = name->currentText().toStdString()](
                               const Workbench& bench) { return assigning(bench, subject, analyst); },
                           seen);
    });
}

void TeamActions::askWhyItGoesBack()
{
    auto* dialog = new FormDialog(tr("Return the verdict"), tr("Return It"), &m_window);
    QLineEdit* reason = dialog->add(tr("&Why"), new QLineEdit);
    dialog->explain(tr("The verdict no longer stands, and the case goes back to its analyst."));
    dialog->require(reason);
    dialog->ask([=, this, subject = m_document.subject(), seen = m_document.bench()] {
        m_decisions.decide(
            [subject, note = reason->text(), analyst = analystName().toStdString()](const Workbench& bench) {
                return withNote(reviewing(bench, subject, false, analyst), note);
            },
            seen);
    });
}

void TeamActions::askForStage(Action stage, const QString& title)
{
    if (const std::string obstacle =
            obstacleToAppeal(*m_document.findingsIndex(), m_document.subject(), stage);
        !obstacle.empty()) {
        showError(&m_window, title, qt(obstacle));
        return;
    }
    auto* dialog = new FormDialog(title, tr("Record It"), &m_window);
    QLineEdit* note = dialog->add(tr("&Note"), new QLineEdit);
    QDateEdit* date = dialog->add(tr("&Date"), makeDateEdit({}, dayOf(timeNow())));
    if (stage == Action::Overturn)
        dialog->explain(tr("This clears the seller, and lists the reviews to restore. Verdicts on their "
                           "accounts stand, for what else those wrote."));
    dialog->ask([=, this, seller = m_document.subject(), seen = m_document.bench()] {
        m_decisions.decide(
            [seller, stage, day = dayIn(*date), text = note->text()](const Workbench& bench) {
                return withNote(appealing(bench, seller, stage, day), text);
            },
            seen);
    });
}

void TeamActions::showRestored()
{
    const FindingsIndex& findings = *m_document.findingsIndex();
    const auto* seller = std::get_if<Entity>(&m_document.subject());
    if (seller == nullptr || seller->kind != Kind::Seller)
        return;
    Shortlist list{.title = tr("To restore: %1").arg(qt(findings.log().nameOf(*seller))).toStdString(),
                   .nodes = {findings.log().nodeOf(*seller)},
                   .narrowsQueue = false,
                   .reviews = filtered(restoredReviews(findings), [&](int review) {
                       return findings.log().seller[review] == seller->index;
                   })};
    if (!list.reviews.empty())
        m_document.selection().select(std::make_shared<const Shortlist>(std::move(list)));
}

void TeamActions::askForFile()
{
    const Subject subject = m_document.subject();
    const Workbench seen = m_document.bench();
    const QString path = QFileDialog::getOpenFileName(
        &m_window, tr("Attach a file of up to %1 MB").arg(mostAttachedBytes / 1'000'000),
        qt(m_document.path().parent_path().string()));
    if (!path.isEmpty())
        m_decisions.decide([subject, file = pathOf(path)](
                               const Workbench& bench) { return attaching(bench, subject, file); },
                           seen);
}

void TeamActions::offerFiles()
{
    qDeleteAll(m_filesMenu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    if (!m_attach->isEnabled())
        return;
    // The journal keeps each decision alive.
    const Journal& journal = m_document.findingsIndex()->journal();
    for (const Decision* file : teamworkOn(*m_document.findingsIndex(), m_document.subject()).files) {
        QMenu* menu = m_filesMenu->addMenu(menuText(file->detail));
        menu->addAction(menuText(signatureOf(*file)) + ", " +
                        m_window.locale().formattedDataSize(std::ssize(file->file)))
            ->setEnabled(false);
        menu->addAction(tr("&Save As…"), this, [this, journal, file] { save(journal, file); });
        menu->addAction(tr("&Take Off"), this, [this, journal, file] {
            m_decisions.decide([journal, file](const Workbench&) { return detaching(*file); });
        });
    }
}

void TeamActions::save(const Journal& journal, const Decision* attachment)
{
    const QString name =
        QFileInfo(usersText(attachment->detail)).fileName(); // a project from elsewhere may name a folder
    const QString path = QFileDialog::getSaveFileName(
        &m_window, tr("Save the attached file"), qt(m_document.path().parent_path().string()) + '/' + name);
    if (path.isEmpty())
        return;
    m_document.exports().enqueue(
        [this, journal, attachment, file = pathOf(path),
         project = m_document.path()](const WorkerQueue::Job& job) {
            requireReplaceable(file, project);
            saveAttachment(*attachment, file);
            job.deliver([this, file] { announceWritten(&m_window, file); });
        },
        reportFailure(&m_window, tr("Nothing was written")));
}

void TeamActions::refresh()
{
    const Subject& subject = m_document.subject();
    const bool hasCase = m_decisions.hasCase();
    const Verdict* verdict = hasCase ? verdictOf(*m_document.findingsIndex(), subject) : nullptr;
    const bool isColleagues = verdict != nullptr && verdict->decision->action == Action::Verdict &&
                              folded(verdict->decision->analyst) != folded(analystName().toStdString());
    const auto* entity = std::get_if<Entity>(&subject);
    const bool isSeller = hasCase && entity != nullptr && entity->kind == Kind::Seller;
    m_assign->setEnabled(hasCase);
    m_confirm->setEnabled(isColleagues && awaitsReview(*m_document.findingsIndex(), subject));
    m_return->setEnabled(isColleagues);
    m_attach->setEnabled(hasCase && namedAs(*m_document.findingsIndex(), subject));
    m_letter->setEnabled(isSeller);
    m_restored->setEnabled(isSeller && verdict != nullptr && verdict->decision->action == Action::Overturn &&
                           verdict->decision->entries.size() > 1);
    for (const auto& stage : m_stages)
        stage.second->setEnabled(isSeller);
    for (const auto& judgement : m_onReview)
        judgement.second->setEnabled(hasCase && m_document.selection().review());
}

} // namespace lockstep
