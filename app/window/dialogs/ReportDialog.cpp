#include "app/window/dialogs/ReportDialog.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/window/Widgets.h"
#include "core/wording/SubjectWords.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace lockstep {

ReportDialog::ReportDialog(const Workbench& bench, const Subject& subject, QWidget* parent)
    : QDialog(parent),
      m_about(makeList(tr("About"), {})),
      m_format(makeList(tr("Format"), {tr("PDF, in pages"), tr("HTML, as one file")})),
      m_pseudonyms(new QCheckBox(tr("Use &pseudonyms, and withhold texts and notes")))
{
    setWindowTitle(tr("Write a report"));
    const auto offer = [this](const std::string& name, const ReportOptions& options) {
        m_about->addItem(usersText(shortened(name, 60)));
        m_choices.push_back(options);
    };

    if (subject != Subject() &&
        (!std::holds_alternative<ShortlistPointer>(subject) || ownCaseIn(subject) != nullptr))
        offer(nameOf(subject, bench.log()), {subject});
    if (const std::optional<RingIndex> ring =
            bench.findingsIndex() ? ringOf(*bench.findingsIndex(), subject) : std::nullopt;
        ring && Subject(*ring) != subject)
        offer(nameOf(*ring), {*ring});
    offer(tr("The whole project").toStdString(), {});
    if (bench.findingsIndex())
        offer(tr("The last seven days' work").toStdString(), {.isSummary = true});
    for (const auto& run : bench.project().runs)
        if (run->summary.ending != Ending::Running && run->changesSince == 0)
            offer(tr("Run %1: %2").arg(run->id).arg(qt(modelName(*run))).toStdString(), {.run = run->id});

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* save = buttons->addButton(tr("Save…"), QDialogButtonBox::AcceptRole);
    save->setProperty("look", "primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 16);
    form->setSpacing(10);
    form->addRow(tr("&About"), m_about);
    form->addRow(tr("&Format"), m_format);
    form->addRow(QString(), m_pseudonyms);
    form->addRow(buttons);
    save->setDefault(true);
}

ReportOptions ReportDialog::options() const
{
    ReportOptions options = m_choices[m_about->currentIndex()];
    options.pseudonyms = m_pseudonyms->isChecked();
    options.time = timeNow();
    return options;
}

QString ReportDialog::suggestedName() const
{
    const ReportOptions chosen = options();
    return chosen.pseudonyms || (chosen.subject == Subject() && !chosen.run)
               ? tr("report")
               : tr("%1 report").arg(m_about->currentText());
}

QString ReportDialog::ending() const
{
    return m_format->currentIndex() == 0 ? "pdf" : "html";
}

} // namespace lockstep
