#include "app/window/WelcomePage.h"

#include "app/window/Preferences.h"
#include "app/window/RowDelegate.h"
#include "app/window/Widgets.h"

#include <QDateTime>
#include <QDir>
#include <QListView>
#include <QPushButton>
#include <QShortcut>
#include <QStandardItemModel>

namespace lockstep {
namespace {

constexpr int pathRole = Qt::UserRole + 1;

QPushButton* makeButton(const QString& text, QAction& action, const char* style)
{
    auto* button = new QPushButton(text);
    button->setProperty("look", style);
    button->setAutoDefault(true);
    QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger);
    return button;
}

} // namespace

WelcomePage::WelcomePage(QAction& open, QAction& openSample)
    : m_recent(new QStandardItemModel(this)),
      m_list(RowDelegate::makeList(m_recent, tr("Recent projects"))),
      m_recentSection(new QWidget)
{
    auto* dropZone = new QWidget;
    dropZone->setObjectName("dropZone");
    QLabel* hint =
        makeParagraph(tr("CSV, Excel, JSON, Parquet or SQLite, with a reviewer and a product in each row, "
                         "and if you have them, the seller, rating and date. "
                         "It stays on this computer: Lockstep makes no network connection."),
                      "faint");
    hint->setAlignment(Qt::AlignCenter);
    QHBoxLayout* buttons = makeRow(nullptr, 0, 10);
    buttons->addStretch();
    buttons->addWidget(makeButton(tr("Open a file…"), open, "primary"));
    buttons->addWidget(makeButton(tr("Open the sample"), openSample, ""));
    buttons->addStretch();
    QVBoxLayout* zone = makeColumn(dropZone, 36, 12);
    zone->addWidget(makeLabel(tr("Drop a review log here"), "title"), 0, Qt::AlignHCenter);
    zone->addWidget(hint);
    zone->addSpacing(4);
    zone->addLayout(buttons);

    m_list->setObjectName("recent");
    QVBoxLayout* recent = makeColumn(m_recentSection, 0, 8);
    recent->addWidget(makeLabel(tr("Recent projects"), "heading"));
    recent->addWidget(m_list);
    const auto choose = [this](const QModelIndex& index) {
        emit projectChosen(index.data(pathRole).toString());
    };
    connect(m_list, &QListView::clicked, this, choose);
    for (const Qt::Key key :
         {Qt::Key_Return, Qt::Key_Enter}) // `activated` would follow the click of a double-click
        new QShortcut(key, m_list, [this, choose] { choose(m_list->currentIndex()); }, Qt::WidgetShortcut);

    auto* content = new QWidget;
    content->setFixedWidth(580);
    QVBoxLayout* column = makeColumn(content, 0, 22);
    column->addStretch(2);
    for (QWidget* part : {makeBanner(), dropZone, m_recentSection})
        column->addWidget(part);
    column->addStretch(3);
    makeRow(this)->addWidget(content);
}

void WelcomePage::showEvent(QShowEvent* /*event*/)
{
    m_recent->clear();
    for (const QString& path : recentProjects()) {
        const QFileInfo file(path);
        const Row row{.name = file.completeBaseName(),
                      .detail = file.path(),
                      .figure = QLocale(QLocale::English).toString(file.lastModified(), tr("d MMM yyyy"))};
        auto* item = new QStandardItem(row.name);
        item->setData(row.data(Qt::UserRole), Qt::UserRole);
        item->setData(path, pathRole);
        m_recent->appendRow(item);
    }
    m_recentSection->setVisible(m_recent->rowCount() > 0);
    m_list->setFixedHeight(m_recent->rowCount() * m_list->sizeHintForRow(0) + 2);
}

} // namespace lockstep
