#pragma once

#include "core/training/Experiment.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QDoubleSpinBox;

namespace lockstep {

/// A form for a run or a sweep, made from the registry. A setting with several values, between commas,
/// is swept.
class RunDialog : public QDialog {
    Q_OBJECT

public:
    /// It starts from the experiment, and deletes itself when it closes.
    RunDialog(Project project, std::string path, const Experiment& start, QWidget* parent);

    Experiment experiment() const;

private:
    const Model& model() const;
    void showModel();
    void check();

    Project m_project;
    std::string m_path;
    int m_continues;
    QComboBox* m_model;
    QComboBox* m_preset;
    QComboBox* m_protocol;
    QComboBox* m_split;
    QDoubleSpinBox* m_seed;
    QDoubleSpinBox* m_seeds;
    QDoubleSpinBox* m_splitSeed;
    QFormLayout* m_settings;
    std::vector<std::pair<std::string, QLineEdit*>> m_fields; ///< an empty one has its default
    QLabel* m_command;
    QPushButton* m_start = nullptr;
};

} // namespace lockstep
