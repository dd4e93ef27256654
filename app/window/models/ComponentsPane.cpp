#include "app/window/models/ComponentsPane.h"

#include "app/common/QtText.h"
#include "app/figures/ComponentFigures.h"
#include "app/window/Widgets.h"
#include "app/window/state/Document.h"
#include "views/FigureView.h"
#include "views/figures/ComponentsFigure.h"

#include <QScrollArea>
#include <QShortcut>

namespace lockstep {

ComponentsPane::ComponentsPane(Document& document)
    : m_document(document), m_list(new FigureView), m_core(new FigureView)
{
    m_list->setObjectName("components");
    m_core->setObjectName("component core");
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_list);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    makeColumn(this)->addWidget(makeSplitter(Qt::Vertical, "components", {{scroller, 390}, {m_core, 250}}));

    connect(m_list, &FigureView::picked, this, &ComponentsPane::choose);
    connect(m_core, &FigureView::picked, this,
            [this](int node) { emit picked(m_document.project().log().entityOf(node)); });
    for (const int step : {-1, 1}) {
        const auto move = [this, step, scroller] {
            const auto on = static_cast<int>(std::ranges::count_if(m_components, &Component::isOn));
            choose(std::clamp(m_chosen + step, 1, std::max(on, 1)));
            scroller->ensureVisible(0, m_list->height() * m_chosen / (on + 1), 0, 90);
        };
        new QShortcut(step < 0 ? Qt::Key_Up : Qt::Key_Down, m_list, move, Qt::WidgetShortcut);
    }
}

void ComponentsPane::showRun(const std::shared_ptr<const Run>& run)
{
    if (run == m_run && m_findingsIndex == m_document.findingsIndex())
        return;
    const int chosen = run == m_run ? m_chosen : 1;
    m_run = run;
    m_findingsIndex = m_document.findingsIndex();
    const Project& project = m_document.project();
    try {
        m_components =
            componentsOf(*run, project.log(), m_findingsIndex ? &m_findingsIndex->values() : nullptr);
    } catch (const Error& error) {
        m_components.clear();
        for (FigureView* view : {m_list, m_core})
            view->setFigure(std::make_shared<EmptyFigure>("", qt(error.what())));
        return;
    }
    const auto figure = componentsFigure(*run, project.log(), m_components);
    const auto* rows = dynamic_cast<const ComponentsFigure*>(figure.get());
    m_list->setMinimumHeight(rows != nullptr ? rows->fullHeight() : 0);
    m_list->setFigure(figure);
    choose(chosen);
}

void ComponentsPane::choose(int number)
{
    if (number > countOf(m_components))
        return;
    m_chosen = number;
    m_list->setSelection({number});
    m_core->setFigure(m_findingsIndex
                          ? componentCoreFigure(*m_findingsIndex, m_components[number - 1])
                          : std::make_shared<EmptyFigure>(tr("Core"), tr("Analyse the log to see cores.")));
}

} // namespace lockstep
