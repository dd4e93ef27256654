#include "app/window/models/EmbeddingPane.h"

#include "app/common/QtText.h"
#include "app/common/Wording.h"
#include "app/window/Widgets.h"
#include "app/window/dialogs/Failures.h"
#include "app/window/models/AttributionLabel.h"
#include "app/window/state/Document.h"
#include "core/compute/cpu/CpuBackend.h"
#include "views/FigureView.h"

#include <QLineEdit>
#include <QToolTip>

namespace lockstep {

EmbeddingPane::EmbeddingPane(Document& document)
    : m_document(document),
      m_map(new FigureView),
      m_sphere(new FigureView),
      m_id(new QLineEdit),
      m_attribution(new AttributionLabel)
{
    m_map->setObjectName("embedding");
    m_sphere->setObjectName("sphere");
    m_id->setAccessibleName(tr("Follow"));
    m_id->setPlaceholderText(tr("Click a point, or type an id, to follow it"));
    m_id->setClearButtonEnabled(true);
    auto* foot = new QWidget;
    QVBoxLayout* column = makeColumn(foot, 6, 6);
    column->addWidget(m_attribution);
    column->addWidget(m_id);
    makeColumn(this)->addWidget(
        makePanel({makeSplitter(Qt::Vertical, "embedding", {{m_map, 330}, {m_sphere, 230}}), foot}));

    for (FigureView* view : {m_map, m_sphere})
        connect(view, &FigureView::picked, this, [this](int key) {
            if (key < countOf(m_run->watched))
                follow(m_run->watched[key]);
        });
    connect(m_id, &QLineEdit::returnPressed, this, &EmbeddingPane::followId);
    connect(m_id, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty())
            follow({});
    });
    connect(&document, &Document::replaced, this, [this] {
        m_inputs = std::make_shared<std::optional<ModelInputs>>();
        m_followed.reset();
        m_looks = nullptr;
        showRun(nullptr, 0);
        m_id->clear();
    });
    connect(&document, &Document::findingsChanged, this, [this] {
        m_looks = nullptr;
        refresh();
    });
    connect(&document.selection(), &Selection::changed, this, [this] {
        if (const auto* entity = std::get_if<Entity>(&m_document.subject());
            entity != nullptr && m_document.selection().isChosen())
            follow(m_document.project().log().nodeOf(*entity));
    });
    connect(&m_worker, &WorkerQueue::busyChanged, this, &EmbeddingPane::drawNextFrame);
}

void EmbeddingPane::showRun(std::shared_ptr<const Run> run, int epoch)
{
    // A deleted run's id may come again, and a continued run's first snapshot is later than 0.
    if (!run || !m_run || run->id != m_run->id || run->seed != m_run->seed ||
        run->settings != m_run->settings || run->model != m_run->model || run->watched != m_run->watched) {
        m_worker.abandon();
        m_frames.clear();
        m_hasFailed = false;
        m_drawn.clear();
        for (FigureView* view : {m_map, m_sphere})
            view->setZoom({});
    }
    m_run = std::move(run);
    m_epoch = epoch;
    refresh();
}

std::vector<int> EmbeddingPane::epochsUpToCursor() const
{
    return m_run ? filtered(frameEpochsOf(*m_run), [this](int epoch) { return epoch <= m_epoch; })
                 : std::vector<int>();
}

bool EmbeddingPane::hasCaughtUp() const
{
    const std::vector<int> epochs = epochsUpToCursor();
    return !isVisible() || m_hasFailed || epochs.empty() || m_frames.contains(epochs.back());
}

void EmbeddingPane::follow(std::optional<int> node)
{
    if (std::exchange(m_followed, node) == node)
        return;
    const Dataset& dataset = *m_document.project().dataset;
    m_id->setText(node ? qt(dataset.nodeId(*node)) : QString());
    if (node && m_document.findingsIndex())
        m_document.selection().select(dataset.log->entityOf(*node));
    refresh();
}

void EmbeddingPane::followId()
{
    const std::string id = m_id->text().trimmed().toStdString();
    const Dataset& dataset = *m_document.project().dataset;
    for (int node = 0; node < dataset.nodeCount(); ++node) {
        if (dataset.nodeId(node) == id) {
            follow(node);
            return;
        }
    }
    QToolTip::showText(m_id->mapToGlobal(QPoint()), tr("No node has this id."), m_id);
}

void EmbeddingPane::drawNextFrame()
{
    if (!m_run || !isVisible() || m_worker.isBusy() || m_hasFailed)
        return;
    const std::vector<int> epochs = frameEpochsOf(*m_run);
    std::erase_if(m_frames, [&](const auto& frame) { return std::ranges::count(epochs, frame.first) == 0; });
    const auto next = std::ranges::find_if(epochs, [this](int epoch) { return !m_frames.contains(epoch); });
    if (next == epochs.end())
        return;
    m_worker.start(
        [this, run = m_run, epoch = *next,
         before = next == epochs.begin() ? nullptr : m_frames.at(*(next - 1)), inputs = m_inputs,
         dataset = m_document.project().dataset](const WorkerQueue::Job& job) {
            CpuBackend backend;
            auto frame =
                std::make_shared<const Frame>(frameOf(backend, *inputs ? **inputs : inputs->emplace(dataset),
                                                      *run, epoch, before.get(), job.progress));
            job.deliver([this, frame] {
                m_frames[frame->epoch] = frame;
                refresh();
            });
        },
        [this](const std::exception_ptr& failure) {
            m_hasFailed = true;
            reportFailure(this, tr("Draw the embedding"))(failure);
        });
}

void EmbeddingPane::refresh()
{
    if (!isVisible() || !m_document.isOpen())
        return;
    drawNextFrame();
    m_attribution->explain(m_document.project().dataset, m_run, m_followed);
    const auto after = m_frames.upper_bound(m_epoch);
    const Frame* frame = after == m_frames.begin() ? nullptr : std::prev(after)->second.get();
    const std::vector<int> wanted = epochsUpToCursor();
    const QString state = QString("%1 %2 %3 %4")
                              .arg(frame != nullptr ? frame->epoch : -2)
                              .arg(wanted.empty() ? -2 : wanted.back())
                              .arg(m_followed.value_or(-1))
                              .arg(m_run ? m_run->summary.keptEpoch : 0);
    if (std::exchange(m_drawn, state) == state && m_looks)
        return;
    if (!m_looks)
        m_looks = std::make_shared<const NodeLooks>(m_document.project().dataset, m_document.findingsIndex());
    if (frame != nullptr)
        m_map->setFigure(frameFigure(*m_run, *frame, m_looks, m_followed));
    else
        m_map->setFigure(std::make_shared<EmptyFigure>(
            tr("Embedding"),
            m_run && m_run->changesSince > 0 ? trainedOnOldData
            : wanted.empty()
                ? tr("There is no embedding to draw. Choose a network's run that is not part of a sweep.")
                : tr("Drawing the t-SNE…")));
    m_sphere->setFigure(sphereFigure(m_run.get(), m_epoch, m_looks, m_followed));
    if (m_run && m_followed)
        for (FigureView* view : {m_map, m_sphere})
            view->setSelection(followedKeys(
                *m_run, *m_followed,
                view == m_map && frame != nullptr ? frame->epoch : snapshotEpochOf(*m_run, m_epoch)));
}

void EmbeddingPane::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

} // namespace lockstep
