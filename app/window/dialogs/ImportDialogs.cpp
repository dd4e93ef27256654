#include "app/window/dialogs/ImportDialogs.h"

#include "app/QtText.h"
#include "app/window/Widgets.h"
#include "core/base/Sequences.h"
#include "core/base/Text.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>

namespace lockstep {
namespace {

/// Returns the button that accepts.
QPushButton* addButtons(QDialog& dialog, QBoxLayout& layout)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* accept = buttons->addButton(QDialog::tr("Import"), QDialogButtonBox::AcceptRole);
    accept->setProperty("look", "primary");
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    layout.addWidget(buttons);
    accept->setDefault(true);
    return accept;
}

bool isRole(const QComboBox& box)
{
    return box.currentIndex() > 0 && box.currentIndex() <= countOf(allRoles);
}

QComboBox* makeRoleBox(int column, const ColumnRoles& known)
{
    auto* box = new QComboBox;
    box->setAccessibleName(QDialog::tr("Column %1").arg(column + 1));
    box->addItem(QDialog::tr("Leave out"));
    for (const Role role : allRoles) {
        box->addItem(qt(capitalised(keyOf(role))).replace('_', ' '));
        if (known.contains(role) && known.at(role) == column)
            box->setCurrentIndex(box->count() - 1);
    }
    box->addItem(QDialog::tr("Keep as evidence"));
    return box;
}

} // namespace

ColumnsDialog::ColumnsDialog(const UnknownColumns::Preview& preview, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Which column is which?"));
    QWidget* sheet = makePanel();
    auto* grid = new QGridLayout(sheet);
    grid->setHorizontalSpacing(16);
    const auto addCells = [&](int row, const std::vector<std::string>& cells, const char* style) {
        for (int column = 0; column < countOf(cells); ++column) {
            const QString text = fontMetrics().elidedText(usersText(cells[column]), Qt::ElideRight, 200);
            grid->addWidget(makeLabel(text, style), row, column);
        }
    };
    addCells(1, preview.header, "heading");
    for (int row = 0; row < countOf(preview.rows); ++row)
        addCells(row + 2, preview.rows[row], "");
    for (int column = 0; column < grid->columnCount(); ++column) {
        m_roles.push_back(makeRoleBox(column, preview.roles));
        grid->addWidget(m_roles.back(), 0, column);
    }
    grid->setRowStretch(grid->rowCount(), 1);
    auto* scroller = new QScrollArea;
    scroller->setWidget(sheet);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);

    QLabel* hint = makeParagraph({}, "faint");
    QVBoxLayout* layout = makeColumn(this, 16, 12);
    layout->addWidget(
        makeParagraph(tr("Say what the columns of %1 hold.").arg(qt(preview.fileName)), "heading"));
    layout->addWidget(scroller, 1);
    layout->addWidget(hint);
    QPushButton* accept = addButtons(*this, *layout);
    const auto check = [this, hint, accept] {
        hint->setText(obstacle().isEmpty() ? tr("Dates and ratings make the evidence much stronger.")
                                           : obstacle());
        accept->setEnabled(obstacle().isEmpty());
    };
    for (QComboBox* box : m_roles)
        connect(box, &QComboBox::currentIndexChanged, this, check);
    check();
    resize(std::clamp(sheet->sizeHint().width() + 50, 520, 1000), sheet->sizeHint().height() + 160);
}

ColumnChoices ColumnsDialog::choices() const
{
    ColumnChoices choices;
    for (const Role role : allRoles)
        choices[role] = "0";
    for (int column = 0; column < countOf(m_roles); ++column)
        if (isRole(*m_roles[column]))
            choices[allRoles.at(m_roles[column]->currentIndex() - 1)] = std::to_string(column + 1);
    return choices;
}

std::vector<std::string> ColumnsDialog::kept() const
{
    std::vector<std::string> positions;
    for (int column = 0; column < countOf(m_roles); ++column)
        if (m_roles[column]->currentIndex() > countOf(allRoles))
            positions.push_back(std::to_string(column + 1));
    return positions;
}

QString ColumnsDialog::obstacle() const
{
    for (const QComboBox* box : m_roles)
        if (isRole(*box) && std::ranges::count(m_roles, box->currentIndex(), &QComboBox::currentIndex) > 1)
            return tr("Only one column can be the %1.").arg(box->currentText().toLower());
    const ColumnChoices chosen = choices();
    if (chosen.at(Role::Reviewer) == "0" ||
        (chosen.at(Role::Product) == "0" && chosen.at(Role::Seller) == "0"))
        return tr("Choose at least the reviewer and the product.");
    return {};
}

QuestionDialog::QuestionDialog(const AmbiguousInput& question, QWidget* parent)
    : QDialog(parent), m_answers(question.answers()), m_buttons(new QButtonGroup(this))
{
    setWindowTitle(tr("One question"));
    setMinimumWidth(460);
    QVBoxLayout* layout = makeColumn(this, 16, 10);
    layout->addWidget(makeParagraph(qt(question.question())));
    for (int id = 0; id < countOf(m_answers); ++id) {
        auto* button = new QRadioButton(qt(capitalised(m_answers[id].meaning)).replace("&", "&&"));
        m_buttons->addButton(button, id);
        layout->addWidget(button);
    }
    QPushButton* accept = addButtons(*this, *layout);
    accept->setEnabled(false); // a guess that is one Enter away would be no question
    connect(m_buttons, &QButtonGroup::idToggled, accept, [accept] { accept->setEnabled(true); });
}

std::string QuestionDialog::answer() const
{
    return m_answers.at(m_buttons->checkedId()).value;
}

} // namespace lockstep
