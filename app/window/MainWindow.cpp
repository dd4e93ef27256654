#include "app/window/MainWindow.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/window/Actions.h"
#include "app/window/NoticeBar.h"
#include "app/window/Preferences.h"
#include "app/window/SearchBox.h"
#include "app/window/StatusBar.h"
#include "app/window/Style.h"
#include "app/window/WeekPage.h"
#include "app/window/WelcomePage.h"
#include "app/window/Widgets.h"
#include "app/window/data/ImportPane.h"
#include "app/window/data/ProfilePane.h"
#include "app/window/investigate/InvestigatePage.h"
#include "app/window/models/ModelsPage.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QStyleHints>
#include <QTabBar>

namespace lockstep {
namespace {

enum Workspace : std::uint8_t { Data, Investigate, Models, Summary };
const QStringList workspaceKeys{"data", "investigate", "models", "week"};
constexpr std::array workspaceNames{QT_TRANSLATE_NOOP("lockstep::MainWindow", "&Data"),
                                    QT_TRANSLATE_NOOP("lockstep::MainWindow", "&Investigate"),
                                    QT_TRANSLATE_NOOP("lockstep::MainWindow", "&Models"),
                                    QT_TRANSLATE_NOOP("lockstep::MainWindow", "&Week")};

Paths droppedFiles(const QDropEvent& event)
{
    Paths files;
    for (const QUrl& url : event.mimeData()->urls())
        if (url.isLocalFile())
            files.push_back(pathOf(url.toLocalFile()));
    return files;
}

} // namespace

MainWindow::MainWindow(WorkOptions options)
    : m_document(std::move(options)),
      m_actions(new Actions(m_document, *this)),
      m_pages(new QStackedWidget),
      m_tabs(new QTabBar),
      m_workspaces(new QStackedWidget),
      m_import(new ImportPane(m_document, *m_actions))
{
    applyPreferredTheme();
    connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, applyPreferredTheme);
    setWindowIcon(QIcon(":/lockstep.svg"));
    setAcceptDrops(true);
    setMinimumSize(1000, 640);
    if (!restoreGeometry(savedWindowGeometry())) {
        constexpr QSize comfortable(1500, 940);
        resize(comfortable.boundedTo(screen()->availableSize()));
        if (size() != comfortable)
            setWindowState(Qt::WindowMaximized);
    }

    auto* welcome = new WelcomePage(m_actions->open(), m_actions->openSample());
    m_pages->addWidget(welcome);
    m_pages->addWidget(makeProjectPage());
    setCentralWidget(m_pages);
    setStatusBar(new StatusBar(m_document, m_actions->stop()));

    connect(welcome, &WelcomePage::projectChosen, this,
            [this](const QString& path) { m_actions->openPath(pathOf(path)); });
    connect(&m_document, &Document::replaced, this, &MainWindow::followDocument);
    connect(&m_document, &Document::collectingViewState, this, &MainWindow::collectViewState);
    connect(&m_document, &Document::restoringViewState, this, &MainWindow::restoreViewState);
}

MainWindow::~MainWindow()
{
    delete takeCentralWidget(); // while the document that its panes refer to is still there
}

QWidget* MainWindow::makeProjectPage()
{
    for (const char* name : workspaceNames)
        m_tabs->addTab(QAction(tr(name)).iconText());
    m_tabs->setObjectName("workspaces");
    m_tabs->setAccessibleName(tr("Workspace"));
    connect(m_tabs, &QTabBar::currentChanged, m_workspaces, &QStackedWidget::setCurrentIndex);

    auto* search = new SearchBox(m_document);
    search->setFixedWidth(260);
    QWidget* ways = makeWayButtons();
    addViewActions(search);
    m_workspaces->addWidget(makeDataPage());
    m_workspaces->addWidget(new InvestigatePage(m_document, *m_actions, *this));
    auto* models = new ModelsPage(m_document, m_actions->analysisMenu());
    connect(models, &ModelsPage::attentionWanted, m_tabs, [this] { m_tabs->setCurrentIndex(Models); });
    m_workspaces->addWidget(models);
    connect(models, &ModelsPage::caseWanted, m_tabs, [this] { m_tabs->setCurrentIndex(Investigate); });
    auto* week = new WeekPage(m_document, m_actions->exports());
    m_workspaces->addWidget(week);
    connect(week, &WeekPage::caseWanted, this, [this] {
        m_tabs->setCurrentIndex(Investigate);
        focusFirstList(*m_workspaces->currentWidget());
    });
    connect(search, &SearchBox::chosen, this, [this] {
        if (m_tabs->currentIndex() != Models)
            m_tabs->setCurrentIndex(Investigate);
        focusFirstList(*m_workspaces->currentWidget());
    });

    QLabel* overview = makeLabel({}, "small");
    overview->setWordWrap(true);
    overview->setMinimumWidth(1);
    connect(&m_document, &Document::findingsChanged, overview, [this, overview] {
        overview->setText(m_document.isOpen() ? usersText(describeDataset(*m_document.project().dataset))
                                              : QString());
    });
    for (QWidget* widget : std::initializer_list<QWidget*>{ways, search}) {
        widget->hide();
        connect(&m_document, &Document::replaced, widget,
                [this, widget] { widget->setVisible(m_document.hasLog()); });
    }
    auto* bar = new QWidget;
    bar->setObjectName("topBar");
    QHBoxLayout* row = makeRow(bar, 0, 8);
    row->setContentsMargins(0, 0, 12, 1);
    row->addWidget(m_tabs, 0, Qt::AlignBottom);
    row->addWidget(overview, 1);
    row->addWidget(ways);
    row->addWidget(search);
    row->addWidget(makeButton(m_actions->report(), "verdict"));

    auto* page = new QWidget;
    QVBoxLayout* column = makeColumn(page);
    column->addWidget(bar);
    column->addWidget(new NoticeBar(m_document));
    column->addWidget(m_workspaces, 1);
    return page;
}

QWidget* MainWindow::makeDataPage()
{
    auto* profile = new ProfilePane(m_document, *m_actions);
    auto* page = new QStackedWidget;
    page->addWidget(profile);
    page->addWidget(m_import);
    connect(profile, &ProfilePane::findingsWanted, this, [this] {
        m_tabs->setCurrentIndex(Investigate);
        focusFirstList(*m_workspaces->currentWidget());
    });
    connect(m_import, &ImportPane::activeChanged, page, [this, page] {
        page->setCurrentIndex(m_import->isActive() ? 1 : 0);
        showWhatIsOpen();
        if (m_import->isActive())
            m_tabs->setCurrentIndex(Data);
    });
    // After the project's own view has been restored.
    connect(
        m_import, &ImportPane::imported, page, [this] { m_tabs->setCurrentIndex(Data); },
        Qt::QueuedConnection);
    return page;
}

QWidget* MainWindow::makeWayButtons()
{
    Selection* selection = &m_document.selection();
    QAction* back =
        m_actions->viewMenu().addAction(tr("&Back"), QKeySequence("Alt+Left"), selection, &Selection::goBack);
    QAction* forward = m_actions->viewMenu().addAction(tr("&Forward"), QKeySequence("Alt+Right"), selection,
                                                       &Selection::goForward);
    m_actions->viewMenu().addSeparator();
    const auto refresh = [=] {
        back->setEnabled(selection->canGoBack());
        forward->setEnabled(selection->canGoForward());
    };
    connect(selection, &Selection::changed, back, refresh);
    refresh();

    auto* ways = new QWidget;
    QHBoxLayout* row = makeRow(ways, 0, 2);
    for (QAction* action : {back, forward}) {
        QPushButton* button = makeButton(*action, "way");
        button->setText(action == back ? "←" : "→");
        row->addWidget(button);
    }
    return ways;
}

void MainWindow::addViewActions(SearchBox* search)
{
    QMenu& menu = m_actions->viewMenu();
    const qsizetype first = menu.actions().size();
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        menu.addAction(tr(workspaceNames.at(tab)), QKeySequence(QString("Ctrl+%1").arg(tab + 1)), this,
                       [this, tab] {
                           if (m_tabs->isTabEnabled(tab))
                               m_tabs->setCurrentIndex(tab);
                           focusFirstList(*m_workspaces->currentWidget());
                       });
    menu.addAction(tr("&Search"), QKeySequence::Find, search,
                   [search] { search->setFocus(Qt::ShortcutFocusReason); });
    auto* paste = new QAction(tr("&Paste a List of Ids"), this);
    paste->setShortcut(QKeySequence::Paste);
    connect(paste, &QAction::triggered, search,
            [search] { search->selectListed(QApplication::clipboard()->text()); });
    m_actions->editMenu().insertAction(m_actions->editMenu().actions().back(), paste);
    for (QAction* action : menu.actions().mid(first) + QList{paste}) {
        action->setEnabled(false);
        connect(&m_document, &Document::replaced, action,
                [this, action] { action->setEnabled(m_document.isOpen()); });
    }
}

void MainWindow::followDocument()
{
    if (m_document.isOpen())
        addRecentProject(qt(m_document.path().string()));
    setWindowFilePath(qt(m_document.path().string()));
    showWhatIsOpen();
}

void MainWindow::showWhatIsOpen()
{
    m_pages->setCurrentIndex(m_document.isOpen() || m_import->isActive() ? 1 : 0);
    m_tabs->setTabEnabled(Investigate, m_document.hasLog());
    m_tabs->setTabVisible(Summary, m_document.hasLog());
    m_tabs->setTabEnabled(Summary, m_document.hasLog());
    m_tabs->setTabEnabled(Models, m_document.isOpen());
    m_tabs->setTabToolTip(Investigate, m_document.hasLog() || !m_document.isOpen()
                                           ? QString()
                                           : tr("A graph has no sellers or reviews to investigate"));
}

void MainWindow::collectViewState(ViewState& state) const
{
    state["workspace"] = workspaceKeys[m_tabs->currentIndex()].toStdString();
    for (const QSplitter* splitter : m_workspaces->findChildren<QSplitter*>())
        state["splitter." + splitter->objectName().toStdString()] =
            splitter->saveState().toHex().toStdString();
}

void MainWindow::restoreViewState(const ViewState& state)
{
    const auto saved = [&](const std::string& key) { return qt(valueOf(state, key)); };
    const auto last = static_cast<int>(workspaceKeys.indexOf(saved("workspace")));
    m_tabs->setCurrentIndex(last >= 0 && m_tabs->isTabEnabled(last) ? last
                            : m_document.hasLog()                   ? Investigate
                                                                    : Models);
    for (QSplitter* splitter : m_workspaces->findChildren<QSplitter*>())
        splitter->restoreState(
            QByteArray::fromHex(saved("splitter." + splitter->objectName().toStdString()).toLatin1()));
    focusFirstList(*m_workspaces->currentWidget());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    for (WorkerQueue* worker : {&m_document.decisions(), &m_document.work(), &m_document.exports()}) {
        if (!worker->isBusy())
            continue;
        // The window stays until the results are saved, so that a failure can still be shown.
        const auto closeUnlessFailed = [this] {
            if (QApplication::activeModalWidget() == nullptr)
                close();
        };
        connect(worker, &WorkerQueue::busyChanged, this, closeUnlessFailed, Qt::SingleShotConnection);
        worker->stop();
        event->ignore();
        return;
    }
    saveWindowGeometry(saveGeometry());
    m_document.close();
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedFiles(*event).empty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    if (const Paths files = droppedFiles(*event); !files.empty())
        emit m_actions->previewWanted(files, false);
}

int showWindow(const WorkOptions& options, const std::filesystem::path& path, bool isSample)
{
    MainWindow window(options);
    window.show();
    if (isSample)
        window.commands().openSampleAt(path);
    else if (!path.empty())
        window.commands().openPath(path);
    return QApplication::exec();
}

} // namespace lockstep
