#include "views/PictureDialog.h"

#include "core/base/Text.h"
#include "views/Export.h"
#include "views/FileDialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

#include <QLineEdit>
#include <cmath>

namespace lockstep {
namespace {

constexpr int longestSide = 16'000;

QSpinBox* makeSide()
{
    auto* side = new QSpinBox;
    side->setRange(200, 10'000);
    side->setSingleStep(100);
    return side;
}

} // namespace

PictureDialog::PictureDialog(std::vector<Pictured> choices, QWidget* parent)
    : QDialog(parent),
      m_choices(std::move(choices)),
      m_what(new QComboBox),
      m_width(makeSide()),
      m_height(makeSide()),
      m_scale(new QDoubleSpinBox),
      m_title(new QLineEdit),
      m_fontSize(new QSpinBox),
      m_ranges{new QLineEdit, new QLineEdit}
{
    setWindowTitle(tr("Picture"));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const Pictured& choice : m_choices)
        m_what->addItem(choice.name);
    m_height->setMinimum(100);
    m_scale->setDecimals(1);
    m_scale->setMinimum(0.5);
    m_scale->setSingleStep(0.5);
    m_scale->setValue(2);
    m_scale->setSuffix("×");
    m_fontSize->setRange(Restyling::smallestFont, Restyling::largestFont);
    m_fontSize->setValue(Theme::smallText);
    m_fontSize->setSuffix(tr(" pixels"));
    for (QLineEdit* range : m_ranges)
        range->setPlaceholderText(tr("As shown, or such as 0.5..1"));
    auto* pixels = new QLabel;
    pixels->setProperty("look", "faint");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->addButton(tr("&Copy"), QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
            &PictureDialog::copy);
    QPushButton* saveButton = buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
    saveButton->setProperty("look", "primary");
    connect(saveButton, &QPushButton::clicked, this, &PictureDialog::save);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 16);
    form->setSpacing(10);
    form->addRow(tr("&Picture"), m_what);
    form->addRow(tr("&Width"), m_width);
    form->addRow(tr("&Height"), m_height);
    form->addRow(tr("Sc&ale"), m_scale);
    form->addRow(QString(), pixels);
    form->addRow(tr("&Title"), m_title);
    form->addRow(tr("&Font size"), m_fontSize);
    form->addRow(tr("&X range"), m_ranges[0]);
    form->addRow(tr("&Y range"), m_ranges[1]);
    form->addRow(buttons);
    saveButton->setDefault(true);

    const auto followSize = [this, pixels] {
        m_scale->setMaximum(std::floor(10.0 * longestSide / std::max(m_width->value(), m_height->value())) /
                            10);
        const QSize image = chosenSize() * m_scale->value();
        pixels->setText(tr("As an image: %1 × %2 pixels").arg(image.width()).arg(image.height()));
    };
    const auto followChoice = [this, form] {
        m_title->setText(chosen().name);
        for (QWidget* field : std::initializer_list<QWidget*>{m_title, m_fontSize, m_ranges[0], m_ranges[1]})
            form->setRowVisible(field, static_cast<bool>(chosen().writeVector));
        m_width->setValue(chosen().size.width());
        m_height->setValue(chosen().size.height());
    };
    connect(m_what, &QComboBox::currentIndexChanged, this, followChoice);
    connect(m_width, &QSpinBox::valueChanged, this, followSize);
    connect(m_height, &QSpinBox::valueChanged, this, followSize);
    connect(m_scale, &QDoubleSpinBox::valueChanged, this, followSize);
    followChoice();
    followSize();
}

const Pictured& PictureDialog::chosen() const
{
    return m_choices[m_what->currentIndex()];
}

QSize PictureDialog::chosenSize() const
{
    return {m_width->value(), m_height->value()};
}

Restyling PictureDialog::restyling() const
{
    if (!chosen().writeVector)
        return {};
    return {m_title->text(),
            m_fontSize->value(),
            {Restyling::rangeIn(m_ranges[0]->text()), Restyling::rangeIn(m_ranges[1]->text())}};
}

void PictureDialog::copy()
{
    try {
        QApplication::clipboard()->setImage(chosen().render(chosenSize(), m_scale->value(), restyling()));
        accept();
    } catch (const std::exception& error) {
        showError(this, tr("Nothing was copied"), error.what());
    }
}

void PictureDialog::write(const std::filesystem::path& path) const
{
    if (chosen().writeVector && lowerCase(path.extension().string()) != ".png")
        chosen().writeVector(chosenSize(), restyling(), path);
    else
        exportImage(chosen().render(chosenSize(), m_scale->value(), restyling()), path);
}

void PictureDialog::save()
{
    const QStringList endings = chosen().writeVector ? QStringList{"png", "svg", "pdf"} : QStringList{"png"};
    saveAs(parentWidget(), tr("Save the picture"), chosen().name, endings,
           [this](const std::filesystem::path& path) {
               write(path);
               accept();
           });
}

} // namespace lockstep
