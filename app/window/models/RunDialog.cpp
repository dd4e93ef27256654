#include "app/window/models/RunDialog.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"
#include "core/base/Error.h"

#include <QComboBox>
#include <QCompleter>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace lockstep {
namespace {

/// A QSpinBox could not hold every seed.
QDoubleSpinBox* makeNumber(const QString& name, int low, std::int64_t high, std::uint64_t value)
{
    auto* box = new QDoubleSpinBox;
    box->setAccessibleName(name);
    box->setDecimals(0);
    box->setRange(low, static_cast<double>(high));
    box->setValue(static_cast<double>(value));
    return box;
}

} // namespace

RunDialog::RunDialog(Project project, std::string path, const Experiment& start, QWidget* parent)
    : QDialog(parent),
      m_project(std::move(project)),
      m_path(std::move(path)),
      m_continues(start.options.continues),
      m_model(makeList(tr("Model"), {})),
      m_preset(makeList(tr("Preset"), {})),
      m_protocol(makeList(tr("Protocol"), {})),
      m_split(makeList(tr("Split"), {})),
      m_seed(makeNumber(tr("First seed"), 0, Experiment::highestSeed, start.seed)),
      m_seeds(makeNumber(tr("Seeds"), 1, Experiment::mostSeeds, start.seeds)),
      m_splitSeed(makeNumber(tr("Seed of the split"), 0, Experiment::highestSeed, start.options.splitSeed)),
      m_settings(new QFormLayout),
      m_command(makeParagraph({}, "small"))
{
    setWindowTitle(m_continues > 0 ? tr("Continue run %1").arg(m_continues) : tr("New run"));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const Model& one : allModels())
        if (one.takesGraphs || m_project.dataset->log)
            m_model->addItem(qt(one.name + ": " + one.summary), qt(one.name));
    m_model->setMaxVisibleItems(20);
    for (const std::string& method : splitMethodsFor(*m_project.dataset))
        m_split->addItem(qt(method));
    for (const std::string& protocol : protocols)
        m_protocol->addItem(qt(protocol));
    m_seeds->setMaximum(10'000);
    m_splitSeed->setSpecialValueText(tr("each run's own"));
    for (QWidget* fixed : std::initializer_list<QWidget*>{m_model, m_protocol, m_split, m_splitSeed, m_seeds})
        fixed->setEnabled(m_continues == 0);
    m_command->setMinimumHeight(48);

    auto* top = new QGridLayout;
    for (int place = 0; QWidget* field : std::initializer_list<QWidget*>{
                            m_model, m_preset, m_protocol, m_seed, m_split, m_seeds, m_splitSeed}) {
        top->addWidget(makeLabel(field->accessibleName()), place / 2, 2 * (place % 2));
        top->addWidget(field, place / 2, 2 * (place % 2) + 1);
        ++place;
    }
    top->setColumnStretch(1, 1);
    QWidget* form = makePanel();
    form->setLayout(m_settings);
    m_settings->setContentsMargins(10, 10, 10, 10);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_start = buttons->addButton(tr("Start"), QDialogButtonBox::AcceptRole);
    m_start->setProperty("look", "primary");
    QVBoxLayout* column = makeColumn(this, 16, 8);
    column->addLayout(top);
    column->addWidget(makeLabel(tr("Settings. Several values, as in 16,32,64, make a sweep."), "faint"));
    column->addWidget(makeScroller(form, tr("Settings")), 1);
    column->addWidget(m_command);
    column->addWidget(buttons);
    m_start->setDefault(true);
    resize(880, 620);

    chooseKey(*m_model, start.model);
    const auto [protocol, method] = protocolAndMethodOf(start.options.split);
    m_protocol->setCurrentText(qt(protocol));
    m_split->setCurrentText(qt(method));
    showModel();
    chooseKey(*m_preset, start.preset);
    for (const auto& [name, field] : m_fields)
        field->setText(start.settings.contains(name) ? qt(start.settings.at(name)) : QString());
    connect(m_model, &QComboBox::currentIndexChanged, this, &RunDialog::showModel);
    for (QComboBox* box : {m_preset, m_protocol, m_split})
        connect(box, &QComboBox::currentIndexChanged, this, &RunDialog::check);
    for (QDoubleSpinBox* box : {m_seed, m_seeds, m_splitSeed})
        connect(box, &QDoubleSpinBox::valueChanged, this, &RunDialog::check);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    check();
}

const Model& RunDialog::model() const
{
    return findModel(m_model->currentData().toString().toStdString());
}

void RunDialog::showModel()
{
    const QSignalBlocker quiet(m_preset);
    m_preset->clear();
    m_preset->addItem(tr("None"), QString());
    for (const auto& preset : model().presets)
        m_preset->addItem(qt(preset.first), qt(preset.first));
    m_preset->setEnabled(m_preset->count() > 1);
    m_fields.clear();
    while (m_settings->rowCount() > 0)
        m_settings->removeRow(0);
    QWidget* before = m_splitSeed;
    for (const Parameter& parameter : model().parameters) {
        auto* field = new QLineEdit;
        field->setAccessibleName(qt(parameter.name));
        field->setAccessibleDescription(qt(parameter.help));
        field->setToolTip(qt(capitalised(parameter.rangeInWords())));
        field->setFixedWidth(130);
        QString help = qt(parameter.help);
        if (const auto* choice = std::get_if<Parameter::Choice>(&parameter.range)) {
            QStringList values;
            std::ranges::transform(choice->values, std::back_inserter(values), qt);
            field->setCompleter(new QCompleter(values, field));
            help += " (" + values.join(", ") + ')';
        }
        auto* row = new QHBoxLayout;
        row->addWidget(field);
        row->addWidget(makeParagraph(help, "small"), 1);
        m_settings->addRow(qt(parameter.name), row);
        setTabOrder(std::exchange(before, field), field);
        m_fields.emplace_back(parameter.name, field);
        connect(field, &QLineEdit::textChanged, this, &RunDialog::check);
    }
    check();
}

Experiment RunDialog::experiment() const
{
    Experiment chosen{
        .model = model().name,
        .preset = chosenKey(*m_preset),
        .seed = static_cast<std::uint64_t>(m_seed->value()),
        .seeds = static_cast<int>(m_seeds->value()),
        .options = {splitMethodOf(m_protocol->currentText().toStdString(),
                                  m_split->currentIndex() > 0 ? m_split->currentText().toStdString() : ""),
                    static_cast<std::uint64_t>(m_splitSeed->value()), m_continues}};
    for (const auto& [name, field] : m_fields) {
        const std::vector<std::string> values = valuesIn(field->text().toStdString());
        if (values.size() == 1)
            chosen.settings[name] = values.front();
        else if (!values.empty())
            chosen.grid.push_back({name, values});
    }
    return chosen;
}

void RunDialog::check()
{
    try {
        const Experiment chosen = experiment();
        const std::vector<PlannedRun> runs = plan(chosen, m_project);
        for (const auto& [name, field] : m_fields)
            field->setPlaceholderText(qt(runs.front().settings.text(name)));
        const auto left = std::ranges::count(runs, 0, &PlannedRun::done);
        m_start->setText(left == 0   ? tr("All done already")
                         : left == 1 ? tr("Start 1 run")
                                     : tr("Start %1 runs").arg(left));
        m_start->setEnabled(left > 0);
        m_command->setText(usersText(commandLineOf(chosen, m_path)));
    } catch (const InputError& error) {
        m_start->setEnabled(false);
        m_command->setText("⚠ " + usersText(error.what()));
    }
}

} // namespace lockstep
