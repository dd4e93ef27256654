#include "app/window/data/PreviewTable.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "core/base/Text.h"
#include "core/io/sheets/CellValues.h"

#include <QComboBox>
#include <QHeaderView>

namespace lockstep {
namespace {

// A list has "Leave out", then the roles, then these three.
constexpr int traceUse = 1 + countOf(allRoles);
constexpr int keepUse = traceUse + 1;
constexpr int modeUse = keepUse + 1;
constexpr int mostShownColumns = 300;

int useOf(Role role)
{
    return 1 + static_cast<int>(role);
}

QComboBox* makeUses(int column, const LogPreview& preview)
{
    QStringList uses{QComboBox::tr("Leave out")};
    for (const Role role : allRoles)
        uses.append(qt(capitalised(keyOf(role))).replace('_', ' '));
    uses << QComboBox::tr("Trace") << QComboBox::tr("Keep as evidence") << QComboBox::tr("Evidence and mode");
    QComboBox* list = makeList(QComboBox::tr("Column %1").arg(column + 1), uses);
    list->setItemData(modeUse, QComboBox::tr("Also an extra mode of the tensor that CP takes apart"),
                      Qt::ToolTipRole);
    list->setItemData(traceUse,
                      QComboBox::tr("Such as a device or an address: accounts that share one can be flagged"),
                      Qt::ToolTipRole);
    list->setMaxVisibleItems(list->count());
    if (const auto kept = std::ranges::find(preview.kept, column, &ColumnMapping::Kept::column);
        kept != preview.kept.end())
        list->setCurrentIndex(kept->isMode ? modeUse : kept->trace != Trace::None ? traceUse : keepUse);
    for (const auto& [role, place] : preview.roles)
        if (place == column)
            list->setCurrentIndex(useOf(role));
    return list;
}

} // namespace

PreviewTable::PreviewTable()
{
    setAccessibleName(tr("Preview"));
    setObjectName("preview");
    styleAsList(*this, 26);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    horizontalHeader()->setStretchLastSection(false);
}

void PreviewTable::showPreview(const LogPreview& preview)
{
    int wanted = mostShownColumns;
    for (const auto& [role, column] : preview.roles)
        wanted = std::max(wanted, column + 1);
    for (const ColumnMapping::Kept& kept : preview.kept)
        wanted = std::max(wanted, kept.column + 1);
    const int columns = preview.rows.empty() ? 0 : std::min(countOf(preview.rows.front()), wanted);
    clear();
    m_uses.clear();
    m_choices.clear();
    setColumnCount(columns);
    setRowCount(countOf(preview.rows) + 1);
    setRowHeight(0, 40);
    for (int column = 0; column < columns; ++column) {
        const std::string name = preview.header.empty() ? "" : preview.header[column];
        const bool isNamed =
            !name.empty() && !isDigits(name) && std::ranges::count(preview.header, name) == 1;
        m_choices.push_back(isNamed ? name : std::to_string(column + 1));
        setHorizontalHeaderItem(
            column, new QTableWidgetItem(name.empty() ? tr("Column %1").arg(column + 1) : usersText(name)));
        for (int row = 0; row < countOf(preview.rows); ++row)
            setItem(row + 1, column,
                    new QTableWidgetItem(usersText(shortened(preview.rows[row][column], 200))));
        resizeColumnToContents(column);
        setColumnWidth(column, std::clamp(columnWidth(column) + 16, 165, 300));

        m_uses.push_back(makeUses(column, preview));
        auto* cell = new QWidget;
        makeRow(cell)->addWidget(m_uses.back(), 1, Qt::AlignVCenter);
        setCellWidget(0, column, cell);
        if (column > 0)
            setTabOrder(m_uses[column - 1], m_uses[column]);
        shadeColumn(column);
        connect(m_uses.back(), &QComboBox::currentIndexChanged, this, [this, column] {
            shadeColumn(column);
            emit choicesChanged();
        });
    }
    emit choicesChanged();
}

void PreviewTable::shadeColumn(int column)
{
    const bool isUsed = m_uses[column]->currentIndex() > 0;
    for (int row = 1; row < rowCount(); ++row)
        item(row, column)->setFlags(isUsed ? Qt::ItemIsEnabled : Qt::NoItemFlags);
}

bool PreviewTable::hasChosen(Role role) const
{
    return std::ranges::count(m_uses, useOf(role), &QComboBox::currentIndex) > 0;
}

ImportOptions PreviewTable::withChoices(ImportOptions options) const
{
    for (const Role role : allRoles)
        options.columns[role] = "0";
    // Unless a column that is named like a trace was refused, later files' names still count.
    for (int column = 0; column < countOf(m_uses); ++column) {
        const int use = m_uses[column]->currentIndex();
        const bool isNamedSo = traceOfName(m_choices[column]) != Trace::None;
        options.ignoresTraceNames = options.ignoresTraceNames || (isNamedSo && (use == 0 || use == keepUse));
        if (use == traceUse || (use == modeUse && isNamedSo))
            options.traces.push_back(m_choices[column]);
        if (use >= keepUse)
            (use == keepUse ? options.keep : options.modes).push_back(m_choices[column]);
        else if (use > 0 && use != traceUse)
            options.columns[allRoles.at(use - 1)] = m_choices[column];
    }
    return options;
}

QString PreviewTable::obstacle() const
{
    const auto timesChosen = [this](int use) {
        return std::ranges::count(m_uses, use, &QComboBox::currentIndex);
    };
    for (const Role role : allRoles)
        if (timesChosen(useOf(role)) > 1)
            return tr("Only one column can be the %1.").arg(qt(keyOf(role)).replace('_', ' '));
    if (timesChosen(modeUse) > mostExtraModes)
        return tr("At most %1 columns can be modes.").arg(mostExtraModes);
    if (!hasChosen(Role::Reviewer) || (!hasChosen(Role::Product) && !hasChosen(Role::Seller)))
        return tr("Choose at least the reviewer and the product.");
    return {};
}

} // namespace lockstep
