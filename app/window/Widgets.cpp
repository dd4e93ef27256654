#include "app/window/Widgets.h"

#include "app/common/QtText.h"
#include "app/window/RowDelegate.h"
#include "core/base/Calendar.h"

#include <QAction>
#include <QComboBox>
#include <QDateEdit>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>
#include <QTableView>
#include <QTreeWidget>

namespace lockstep {
namespace {

QDate dayZero()
{
    return {1970, 1, 1};
}

template <typename Box>
Box* makeBox(QWidget* owner, int margin, int spacing)
{
    auto* box = new Box(owner);
    box->setContentsMargins(margin, margin, margin, margin);
    box->setSpacing(spacing);
    return box;
}

} // namespace

QLabel* makeLabel(const QString& text, const char* style)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("look", style);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* style)
{
    QLabel* label = makeLabel(text, style);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

void setSentences(QLabel& label, std::span<const std::string> sentences)
{
    label.setTextFormat(Qt::RichText);
    label.setText("<p dir='ltr' style='line-height:112%'>" + usersText(join(sentences, " ")).toHtmlEscaped() +
                  "</p>");
}

void setBadge(QLabel& badge, const QString& text, Ink ink)
{
    badge.setText(text);
    badge.setVisible(!text.isEmpty());
    if (const QString style = "background: " + Theme::current().colour(ink).name();
        style != badge.styleSheet())
        badge.setStyleSheet(style);
}

QWidget* makeBanner()
{
    auto* logo = new QLabel;
    logo->setPixmap(QIcon(":/lockstep.svg").pixmap(56));
    auto* banner = new QWidget;
    QHBoxLayout* row = makeRow(banner, 0, 16);
    QVBoxLayout* words = makeColumn(nullptr, 0, 2);
    words->addWidget(makeLabel("Lockstep", "brand"));
    words->addWidget(
        makeLabel(QObject::tr("Finds sellers who buy reviews, and the accounts that write them."), "faint"));
    row->addWidget(logo);
    row->addLayout(words, 1);
    return banner;
}

QPushButton* makeChoice(const QString& text, const QString& help)
{
    auto* button = new QPushButton(text);
    button->setProperty("look", "choice");
    button->setAccessibleName(text);
    button->setToolTip(help);
    button->setCheckable(true);
    return button;
}

QPushButton* makeButton(QAction& action, const char* style)
{
    auto* button = new QPushButton(action.text().remove('&'));
    button->setProperty("look", style);
    button->setAccessibleName(action.iconText());
    button->setToolTip(action.shortcut().isEmpty()
                           ? ""
                           : action.iconText() + " (" + action.shortcut().toString(QKeySequence::NativeText) +
                                 ")");
    button->setEnabled(action.isEnabled());
    QObject::connect(&action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger);
    return button;
}

QString menuText(const std::string& text)
{
    return usersText(shortened(text, 60)).replace('&', "&&");
}

QPushButton* makeMenuButton(const QString& text, QMenu& menu)
{
    auto* button = new QPushButton(text);
    button->setProperty("look", "link");
    button->setAccessibleName(text);
    button->setMenu(&menu);
    return button;
}

QDateEdit* makeDateEdit(const QString& name, int day)
{
    auto* edit = new QDateEdit;
    edit->setAccessibleName(name);
    edit->setDisplayFormat("yyyy-MM-dd");
    edit->setAlignment(Qt::AlignCenter);
    edit->setDateRange(dayZero(), dayZero().addDays(dayOf(endOfTime) - 1));
    setDay(*edit, day);
    return edit;
}

int dayIn(const QDateEdit& edit)
{
    return static_cast<int>(dayZero().daysTo(edit.date()));
}

void setDay(QDateEdit& edit, int day)
{
    edit.setDate(dayZero().addDays(day));
}

QComboBox* makeList(const QString& name, const QStringList& items)
{
    auto* list = new QComboBox;
    list->setAccessibleName(name);
    list->addItems(items);
    list->setMinimumWidth(60);
    list->view()->setMinimumWidth(130);
    return list;
}

QComboBox* makeKeyedList(const QString& name, std::initializer_list<std::pair<const char*, QString>> items)
{
    QComboBox* list = makeList(name, {});
    for (const auto& [key, text] : items)
        list->addItem(text, key);
    return list;
}

std::string chosenKey(const QComboBox& list)
{
    return list.currentData().toString().toStdString();
}

void chooseKey(QComboBox& list, const std::string& key)
{
    list.setCurrentIndex(std::max(list.findData(QString::fromStdString(key)), 0));
}

QTreeWidget* makeTree(const QString& name, const QStringList& columns)
{
    auto* tree = new QTreeWidget;
    tree->setAccessibleName(name);
    tree->setHeaderLabels(columns);
    tree->setRootIsDecorated(false);
    tree->setUniformRowHeights(true);
    tree->header()->setResizeContentsPrecision(200);
    return tree;
}

void fitColumns(QTreeWidget& tree)
{
    for (int column = 0; column + 1 < tree.columnCount(); ++column) {
        tree.resizeColumnToContents(column);
        tree.setColumnWidth(column, std::min(tree.columnWidth(column) + 10, 380));
    }
}

void styleAsList(QTableView& table, int rowHeight)
{
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.setTabKeyNavigation(false);
    table.verticalHeader()->hide();
    table.verticalHeader()->setDefaultSectionSize(rowHeight);
    QHeaderView* header = table.horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
    header->setStretchLastSection(true);
}

QWidget* makeScroller(QWidget* contents, const QString& name)
{
    auto* scroller = new QScrollArea;
    scroller->setWidget(contents);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setAccessibleName(name);
    scroller->setMinimumHeight(40);
    contents->setAutoFillBackground(false);
    return scroller;
}

QWidget* makePanel(std::initializer_list<QWidget*> contents)
{
    auto* panel = new QWidget;
    panel->setProperty("look", "panel");
    if (contents.size() > 0)
        makeColumn(panel);
    for (QWidget* widget : contents)
        panel->layout()->addWidget(widget);
    return panel;
}

QVBoxLayout* makeColumn(QWidget* owner, int margin, int spacing)
{
    return makeBox<QVBoxLayout>(owner, margin, spacing);
}

QHBoxLayout* makeRow(QWidget* owner, int margin, int spacing)
{
    return makeBox<QHBoxLayout>(owner, margin, spacing);
}

void focusFirstList(QWidget& page)
{
    for (auto* list : page.findChildren<QAbstractItemView*>()) {
        if (list->isVisible() && dynamic_cast<RowDelegate*>(list->itemDelegate()) != nullptr) {
            list->setFocus();
            return;
        }
    }
}

QSplitter* makeSplitter(Qt::Orientation orientation, const char* name, std::initializer_list<Pane> panes)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const Pane& pane : panes) {
        splitter->addWidget(pane.widget);
        splitter->setStretchFactor(splitter->count() - 1, pane.stretch);
        sizes.append(pane.size);
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace lockstep
