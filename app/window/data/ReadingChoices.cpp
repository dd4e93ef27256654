#include "app/window/data/ReadingChoices.h"

#include "app/common/QtText.h"
#include "app/window/Widgets.h"

#include <QCheckBox>
#include <QDateEdit>
#include <QLineEdit>

namespace lockstep {
namespace {

QWidget* withCaption(const QString& caption, QWidget* field)
{
    auto* part = new QWidget;
    QLabel* label = makeLabel(caption, "faint");
    label->setBuddy(field);
    QHBoxLayout* row = makeRow(part, 0, 6);
    row->addWidget(label);
    row->addWidget(field);
    return part;
}

} // namespace

ReadingChoices::ReadingChoices()
    : m_delimiter(new QLineEdit),
      m_fromName(new QCheckBox(tr("Each file is named after its &product"))),
      m_exported(makeDateEdit(tr("Exported on"), dayOf(timeNow()))),
      m_delimiterPart(withCaption(tr("&Delimiter"), m_delimiter)),
      m_exportedPart(withCaption(tr("E&xported on"), m_exported))
{
    m_delimiter->setAccessibleName(tr("Delimiter"));
    m_delimiter->setFixedWidth(60);
    m_fromName->setAccessibleName(tr("Product from the file's name"));
    m_exported->setToolTip(tr("Dates such as “3 weeks ago” count back from this day"));
    QHBoxLayout* row = makeRow(this, 0, 20);
    for (QWidget* part : std::initializer_list<QWidget*>{m_exportedPart, m_delimiterPart, m_fromName})
        row->addWidget(part);
    connect(m_fromName, &QCheckBox::clicked, this, &ReadingChoices::changed);
    connect(m_delimiter, &QLineEdit::editingFinished, this, [this] {
        if (m_delimiter->isModified()) {
            m_delimiter->setModified(false);
            emit changed();
        }
    });
    hide();
}

void ReadingChoices::offer(const LogPreview& preview, const ImportOptions& options)
{
    m_delimiter->setText(qt(options.delimiter));
    m_delimiter->setPlaceholderText(preview.delimiter == "\t"  ? "tab"
                                    : preview.delimiter == " " ? tr("space")
                                                               : qt(preview.delimiter));
    m_delimiterPart->setVisible(!preview.delimiter.empty());
    m_fromName->setChecked(options.productFromName);
    m_exportedPart->setVisible(preview.hasRelativeDates);
    show();
}

ImportOptions ReadingChoices::withChoices(ImportOptions options) const
{
    options.delimiter = m_delimiter->text().toStdString();
    options.productFromName = m_fromName->isChecked();
    if (!m_exportedPart->isHidden())
        options.asOf = isoDate(dayIn(*m_exported));
    return options;
}

} // namespace lockstep
