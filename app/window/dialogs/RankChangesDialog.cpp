#include "app/window/dialogs/RankChangesDialog.h"

#include "app/common/QtText.h"
#include "app/figures/EntityLooks.h"
#include "app/window/Widgets.h"
#include "app/window/state/Document.h"
#include "core/wording/SignalWords.h"
#include "core/wording/Summaries.h"

#include <QDialogButtonBox>
#include <QTreeWidget>

namespace lockstep {

RankChangesDialog::RankChangesDialog(Document& document, const RankChanges& changes, QWidget* parent)
    : QDialog(parent)
{
    for (RankChangesDialog* earlier : parent->findChildren<RankChangesDialog*>())
        if (earlier != this)
            earlier->close();
    setWindowTitle(tr("What moved"));
    setAttribute(Qt::WA_DeleteOnClose);
    const ReviewLog& log = document.project().log();
    QTreeWidget* list =
        makeTree(tr("What moved"), {tr("Who"), tr("Score"), tr("Rank"), tr("Mostly because of")});
    for (const RankChanges::Move& move : changes.largest) {
        const bool hasRisen = move.scoreAfter > move.scoreBefore;
        auto* item =
            new QTreeWidgetItem(list, {usersText(nameOf(move.entity, log)),
                                       QString("%1 %2 → %3")
                                           .arg(hasRisen ? "▲" : "▼")
                                           .arg(qRound(move.scoreBefore))
                                           .arg(qRound(move.scoreAfter)),
                                       qt(withCommas(move.rankBefore) + " → " + withCommas(move.rankAfter)),
                                       qt(describeSignal(move.cause, log, move.entity.kind))});
        item->setForeground(1,
                            Theme::current().colour(statusInk(hasRisen ? Status::Abusive : Status::Cleared)));
        item->setData(0, Qt::UserRole, log.nodeOf(move.entity));
    }
    fitColumns(*list);
    list->setHidden(changes.largest.empty());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QVBoxLayout* column = makeColumn(this, 16, 8);
    column->addWidget(makeParagraph(qt(describeRankChanges(changes, log)), "heading"));
    column->addWidget(makeParagraph(qt(explainRankChanges(changes)), "faint"));
    column->addWidget(list, 1);
    column->addWidget(buttons);
    resize(changes.largest.empty() ? QSize(460, 150) : QSize(720, 420));

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&document, &Document::replaced, this, &QDialog::reject);
    connect(list, &QTreeWidget::itemSelectionChanged, this, [&document, list] {
        if (const QTreeWidgetItem* item = list->selectedItems().value(0))
            document.selection().select(
                document.project().log().entityOf(item->data(0, Qt::UserRole).toInt()));
    });
}

} // namespace lockstep
