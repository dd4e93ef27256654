#include "app/window/help/ShortcutsDialog.h"

#include "app/window/Widgets.h"

#include <QDialogButtonBox>
#include <QMenuBar>
#include <QTreeWidget>

namespace lockstep {
namespace {

void addHeading(QTreeWidget& list, const QString& title)
{
    (new QTreeWidgetItem(&list, {title}))->setFont(0, Theme::font(Theme::bodyText, true));
}

void addKey(QTreeWidget& list, const QString& does, const QString& keys)
{
    (new QTreeWidgetItem(&list, {"    " + does, keys}))->setForeground(1, Theme::current().faintText);
}

void addKeysOf(const QMenu& menu, QTreeWidget& list)
{
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr)
            addKeysOf(*action->menu(), list);
        else if (!action->shortcut().isEmpty())
            addKey(list, action->iconText(), action->shortcut().toString(QKeySequence::NativeText));
    }
}

} // namespace

ShortcutsDialog::ShortcutsDialog(const QMenuBar& menus, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Keyboard shortcuts"));
    setAttribute(Qt::WA_DeleteOnClose);
    QTreeWidget* list = makeTree(tr("Keyboard shortcuts"), {tr("Does"), tr("Key")});
    for (const QAction* menu : menus.actions()) {
        addHeading(*list, menu->iconText());
        addKeysOf(*menu->menu(), *list);
    }
    addHeading(*list, tr("In a pane"));
    addKey(*list, tr("The queue's other lists"), tr("Left, Right"));
    addKey(*list, tr("Go to what a review's cell names, or to all who share it"), tr("Enter"));
    addKey(*list, tr("Go from link to link, and follow one"), tr("Tab, Enter"));
    addKey(*list, tr("Move the timeline's dates; with Shift, widen or narrow them"), tr("Left, Right"));
    addKey(*list, tr("Zoom a map, pan it, show all of it"), tr("+, −, arrows, 0"));
    addKey(*list, tr("Lasso points on a map"), tr("Shift+drag"));
    addKey(*list, tr("Copy a figure, export it"), tr("Ctrl+C, Ctrl+E"));
    addKey(*list, tr("Choose a component"), tr("Up, Down"));
    addKey(*list, tr("Cancel an import"), tr("Esc"));
    fitColumns(*list);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    QVBoxLayout* column = makeColumn(this, 16, 8);
    column->addWidget(list, 1);
    column->addWidget(buttons);
    resize(600, 620);
}

} // namespace lockstep
