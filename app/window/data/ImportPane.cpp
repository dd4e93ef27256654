#include "app/window/data/ImportPane.h"

#include "app/common/QtText.h"
#include "app/window/Actions.h"
#include "app/window/Preferences.h"
#include "app/window/Widgets.h"
#include "app/window/data/PreviewTable.h"
#include "app/window/data/ReadingChoices.h"
#include "app/window/dialogs/Failures.h"
#include "core/base/Text.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/logs/SideTableReader.h"
#include "core/session/Opening.h"

#include <QProgressBar>
#include <QPushButton>
#include <QShortcut>
#include <QStyle>

namespace lockstep {
namespace {

QPushButton* makeButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setAccessibleName(text);
    return button;
}

void setLeading(QPushButton& button, bool leads)
{
    button.setProperty("look", leads ? "primary" : "plain");
    button.style()->polish(&button);
}

} // namespace

ImportPane::ImportPane(Document& document, Actions& actions)
    : m_document(document),
      m_actions(actions),
      m_worker(new WorkerQueue(this)),
      m_title(makeLabel({}, "title")),
      m_summary(makeLabel({}, "faint")),
      m_choices(new ReadingChoices),
      m_table(new PreviewTable),
      m_hint(makeParagraph({}, "faint")),
      m_progress(new QProgressBar),
      m_attach(makeButton(tr("Attach to this project"))),
      m_append(makeButton(tr("Add to this project"))),
      m_create(makeButton(tr("Import")))
{
    m_title->setMinimumWidth(1);
    m_progress->setAccessibleName(tr("Import progress"));
    m_progress->setTextVisible(false);
    m_progress->setFixedSize(220, 6);
    QPushButton* cancelButton = makeButton(tr("Cancel"));
    auto* heading = new QWidget;
    QVBoxLayout* words = makeColumn(nullptr, 0, 2);
    words->addWidget(m_title);
    words->addWidget(m_summary);
    QHBoxLayout* top = makeRow(heading, 16, 16);
    top->addLayout(words, 1);
    top->addWidget(m_choices, 0, Qt::AlignBottom);
    auto* footer = new QWidget;
    QHBoxLayout* row = makeRow(footer, 12, 10);
    row->addWidget(m_hint, 1);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_progress, cancelButton, m_attach, m_append, m_create})
        row->addWidget(part);
    makeColumn(this)->addWidget(makePanel({heading, m_table}), 1);
    layout()->addWidget(footer);

    connect(cancelButton, &QPushButton::clicked, this, &ImportPane::cancel);
    new QShortcut(QKeySequence::Cancel, this, [this] { cancel(); }, Qt::WidgetWithChildrenShortcut);
    for (QPushButton* button : {m_append, m_create}) {
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this, [this, button] { start(button == m_append); });
    }
    m_attach->setAutoDefault(true);
    m_attach->setProperty("look", "primary");
    connect(m_attach, &QPushButton::clicked, this, [this] {
        ImportOptions options = m_answers;
        options.attach = m_files.front();
        m_actions.importFiles({}, options, true);
    });
    connect(m_table, &PreviewTable::choicesChanged, this, &ImportPane::refresh);
    connect(m_choices, &ReadingChoices::changed, this,
            [this] { read(Paths(m_files), m_appends, m_choices->withChoices(m_answers)); });
    connect(&actions, &Actions::previewWanted, this,
            [this](const Paths& files, bool appends) { read(files, appends, {}); });
    connect(&actions, &Actions::importStarted, this, [this](const Paths& files) {
        m_isImporting = isActive() && files == m_files;
        refresh();
    });
    connect(&document.work(), &WorkerQueue::busyChanged, this,
            [this](bool isBusy) { m_isImporting = m_isImporting && isBusy; });
    for (WorkerQueue* worker : {m_worker, &document.work()}) {
        connect(worker, &WorkerQueue::busyChanged, this, &ImportPane::refresh);
        connect(worker, &WorkerQueue::progressed, this,
                [this, worker](const QString& stage, int percent, const QString& left) {
                    if (worker == m_worker || m_isImporting) {
                        m_hint->setText(stage + "… " + left);
                        m_progress->setValue(percent);
                    }
                });
    }
    connect(&document, &Document::replaced, this, [this] {
        const bool wasImporting = std::exchange(m_isImporting, false) && m_document.hasLog();
        if (wasImporting && m_header && !m_header->empty())
            rememberImport(*m_header, m_document.project().dataset->source.settings);
        setFiles({});
        if (wasImporting)
            emit imported();
    });
}

void ImportPane::read(const Paths& files, bool appends, const ImportOptions& answers)
{
    const ImportSettings own =
        m_document.hasLog() ? m_document.project().dataset->source.settings : ImportSettings();
    const auto usual = [own, appends](const std::vector<std::string>& header) {
        return appends ? own : rememberedImport(header);
    };
    const auto showFailure = askOrReport(
        this, tr("Read the file"), answers,
        [this, files, appends](const ImportOptions& answered) { read(files, appends, answered); });
    m_worker->abandon();
    m_worker->start(
        [this, files, appends, answers, usual,
         log =
             m_document.hasLog() ? m_document.project().dataset->log : nullptr](const WorkerQueue::Job& job) {
            if (const auto& first = files.front();
                !appends && files.size() == 1 && (isProjectFile(first) || isGraphInput(first, {}))) {
                job.deliver([this, first] { m_actions.openPath(first); });
                return;
            }
            job.deliver([this, files, appends, answers] {
                m_appends = appends;
                m_answers = answers;
                setFiles(files);
            });
            const LogPreview preview = previewLog(files.front(), answers, usual, job.progress);
            const bool isPlainlyLog = preview.roles.contains(Role::Reviewer) &&
                                      preview.roles.contains(Role::Product) &&
                                      preview.roles.contains(Role::Rating);
            job.deliver([this, preview,
                         isSide = log && files.size() == 1 && !isPlainlyLog && !is_directory(files.front()) &&
                                  looksLikeSideTable(files.front(), *log, job.progress)] {
                m_header = preview.header;
                m_isSideTable = isSide;
                m_doubt = usersText(preview.doubt);
                m_choices->offer(preview, m_answers);
                m_summary->setText(tr("%1%2. Check what each column holds.")
                                       .arg(qt(counted(preview.rowCount, "row")),
                                            m_files.size() > 1 ? tr(" in the first file") : ""));
                m_table->showPreview(preview);
                refresh();
                (m_isSideTable ? m_attach : m_appends ? m_append : m_create)->setFocus();
            });
        },
        [this, showFailure](const std::exception_ptr& failure) {
            setFiles({});
            showFailure(failure);
        });
}

void ImportPane::start(bool appends)
{
    m_actions.importFiles(m_files, m_table->withChoices(m_choices->withChoices(m_answers)), appends);
}

void ImportPane::cancel()
{
    if (m_isImporting)
        m_document.work().stop();
    else
        setFiles({});
}

void ImportPane::setFiles(Paths files)
{
    if (files.empty())
        m_worker->abandon();
    m_files = std::move(files);
    m_header.reset();
    m_isSideTable = false;
    m_isImporting = false;
    if (isActive())
        m_title->setText(usersText(nameOfFiles(m_files)));
    m_summary->setText(tr("Reading…"));
    m_choices->hide();
    m_table->showPreview({});
    emit activeChanged();
}

QString ImportPane::hint() const
{
    if (m_isSideTable)
        return tr("This has ids of the open project. Attach it to add its names and other columns.");
    if (QString obstacle = m_table->obstacle(); !obstacle.isEmpty())
        return obstacle;
    if (!m_doubt.isEmpty())
        return m_doubt;
    if (!m_table->hasChosen(Role::Date) || !m_table->hasChosen(Role::Rating))
        return tr("Dates and ratings make the evidence much stronger.");
    return m_table->hasChosen(Role::Seller)
               ? tr("These choices are kept for the next file with the same columns.")
               : tr("Without a seller, each product stands in. A catalogue can name them later.");
}

void ImportPane::refresh()
{
    const bool isBusy = m_worker->isBusy() || m_isImporting;
    if (!isBusy)
        m_progress->reset();
    m_progress->setVisible(isBusy);
    m_hint->setText(isBusy || !m_header ? QString() : hint());
    m_attach->setVisible(m_isSideTable);
    m_append->setVisible(m_document.hasLog());
    m_create->setText(m_document.isOpen() ? tr("Import as a new project") : tr("Import"));
    for (QPushButton* button : {m_append, m_create}) {
        button->setEnabled(m_header && m_table->obstacle().isEmpty() && !m_isImporting);
        setLeading(*button, !m_isSideTable && (button == m_append) == m_appends);
    }
}

} // namespace lockstep
