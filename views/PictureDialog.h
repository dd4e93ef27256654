#pragma once

// This dialog copies or saves a picture of a figure or a widget, at a size that the user chooses.

#include "views/Restyling.h"

#include <QDialog>

#include <filesystem>
#include <functional>

class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QSpinBox;

namespace lockstep {

/// Something that can be drawn at any size.
struct Pictured {
    QString name;
    QSize size; ///< on the screen
    /// At a size in logical pixels, with so many image pixels to each.
    std::function<QImage(QSize size, double scale, const Restyling& restyling)> render;
    /// Writes SVG or PDF. Empty if it is no figure, which can only be a PNG, and cannot be restyled.
    std::function<void(QSize size, const Restyling& restyling, const std::filesystem::path& path)>
        writeVector;
};

/// Asks which picture and how large, and copies or saves it.
class PictureDialog : public QDialog {
    Q_OBJECT

public:
    /// It deletes itself when it closes.
    PictureDialog(std::vector<Pictured> choices, QWidget* parent);

    void copy();
    /// Throws InputError, and then leaves the file as it was.
    void write(const std::filesystem::path& path) const;

private:
    const Pictured& chosen() const;
    QSize chosenSize() const;
    /// Throws InputError.
    Restyling restyling() const;
    void save();

    std::vector<Pictured> m_choices;
    QComboBox* m_what;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QDoubleSpinBox* m_scale;
    QLineEdit* m_title;
    QSpinBox* m_fontSize;
    std::array<QLineEdit*, 2> m_ranges;
};

} // namespace lockstep
