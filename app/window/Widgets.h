#pragma once

// These functions make the labels, buttons, lists and layouts that the window's pages share. A `style` is a
// name in the theme's style sheet.

#include "views/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>

#include <span>

class QComboBox;
class QDateEdit;
class QMenu;
class QPushButton;
class QTableView;
class QTreeWidget;

namespace lockstep {

/// Shows its text as it is, never as markup.
QLabel* makeLabel(const QString& text = {}, const char* style = "");
/// The same, wrapped and selectable.
QLabel* makeParagraph(const QString& text = {}, const char* style = "");

/// Users' sentences, as one paragraph that reads from left to right whatever it starts with.
void setSentences(QLabel& label, std::span<const std::string> sentences);
/// A badge without text is hidden.
void setBadge(QLabel& badge, const QString& text, Ink ink);

/// The program's icon, name and purpose.
QWidget* makeBanner();

/// A user's text for a menu or a button: cut if long, and with no ampersand taken for a mnemonic.
QString menuText(const std::string& text);

/// A small button that stays down.
QPushButton* makeChoice(const QString& text, const QString& help);
/// It has the action's name, and is enabled when that is.
QPushButton* makeButton(QAction& action, const char* style);
/// A link that opens the menu.
QPushButton* makeMenuButton(const QString& text, QMenu& menu);
/// It is typed as 2025-05-03.
QDateEdit* makeDateEdit(const QString& name, int day = 0);
int dayIn(const QDateEdit& edit);
void setDay(QDateEdit& edit, int day);
/// A drop-down list that may be narrower than its items.
QComboBox* makeList(const QString& name, const QStringList& items);
/// Each item has a key, which is what gets saved, since its text may be translated.
QComboBox* makeKeyedList(const QString& name, std::initializer_list<std::pair<const char*, QString>> items);
std::string chosenKey(const QComboBox& list);
/// Or the first item, if none has this key.
void chooseKey(QComboBox& list, const std::string& key);
/// A flat table of plain text.
QTreeWidget* makeTree(const QString& name, const QStringList& columns);
void fitColumns(QTreeWidget& tree);
/// Whole rows of one height, without a grid.
void styleAsList(QTableView& table, int rowHeight);
/// It scrolls up and down only.
QWidget* makeScroller(QWidget* contents, const QString& name);

/// A panel on the surface colour, with its contents one above the other.
QWidget* makePanel(std::initializer_list<QWidget*> contents = {});
QVBoxLayout* makeColumn(QWidget* owner, int margin = 0, int spacing = 0);
QHBoxLayout* makeRow(QWidget* owner, int margin = 0, int spacing = 0);

/// Gives the keyboard to the page's first list. A focus proxy would make Tab skip what
/// stands before that list.
void focusFirstList(QWidget& page);

/// Each pane has a starting size, and a share of any room that is added.
struct Pane {
    QWidget* widget = nullptr;
    int size = 0;
    int stretch = 1;
};
QSplitter* makeSplitter(Qt::Orientation orientation, const char* name, std::initializer_list<Pane> panes);

} // namespace lockstep
