#pragma once

#include "core/casework/FindingsIndex.h"
#include "core/training/Components.h"

#include <QWidget>

namespace lockstep {

class Document;
class FigureView;

/// A tensor model's components, above the core of the chosen one. Up and Down choose too.
class ComponentsPane : public QWidget {
    Q_OBJECT

public:
    explicit ComponentsPane(Document& document);

    /// The run must have components.
    void showRun(const std::shared_ptr<const Run>& run);

signals:
    /// The user picked a seller or a reviewer in the core.
    void picked(lockstep::Entity entity);

private:
    void choose(int number);

    Document& m_document;
    FigureView* m_list;
    FigureView* m_core;
    std::shared_ptr<const Run> m_run;
    std::shared_ptr<const FindingsIndex> m_findingsIndex;
    std::vector<Component> m_components;
    int m_chosen = 1;
};

} // namespace lockstep
