#include "views/figures/BipartiteFigure.h"

#include "core/base/Sequences.h"
#include "views/scene/Scene.h"

#include <cmath>
#include <set>

namespace lockstep {
namespace {

constexpr double sideTitleRoom = 26;
constexpr double nameLineHeight = 13;
constexpr double barHeight = 8;

/// How one side's names are written, if there is room for them.
struct Names {
    enum Manner { Hidden, OneRow, TwoRows, Upwards };

    Manner manner = Hidden;
    double room = 0; ///< the height that they take

    static Names fit(const Bipartite::Side& side, const std::vector<double>& centres, double mostRoom)
    {
        std::vector<double> widths;
        widths.reserve(side.nodes.size());
        for (const Bipartite::Node& node : side.nodes)
            widths.push_back(std::min(TextStyle().width(node.name), widest));
        const auto areApart = [&](int step, const auto& widthOf) {
            for (int i = step; i < countOf(centres); ++i)
                if (centres[i] - centres[i - step] < (widthOf(i) + widthOf(i - step)) / 2)
                    return false;
            return true;
        };
        const auto across = [&](int i) { return widths[i] + 8; };
        if (areApart(1, across))
            return {OneRow, nameLineHeight + 4};
        if (areApart(2, across) && centres.size() < 30)
            return {TwoRows, 2 * nameLineHeight + 4};
        if (areApart(1, [](int) { return Theme::smallText - 0.5; }) && mostRoom >= 40)
            return {Upwards, std::min(std::ranges::max(widths) + 6, mostRoom)};
        return {};
    }

    static constexpr double widest = 130;
};

/// It leaves and arrives upright.
QPolygonF curveBetween(QPointF from, QPointF to)
{
    constexpr int segments = 32;
    QPolygonF curve;
    for (int step = 0; step <= segments; ++step) {
        const double t = static_cast<double>(step) / segments;
        curve.append({std::lerp(from.x(), to.x(), t * t * (3 - 2 * t)), std::lerp(from.y(), to.y(), t)});
    }
    return curve;
}

class BipartiteLayout final : public Layout {
public:
    BipartiteLayout(const Bipartite& graph, const QRectF& area)
        : m_graph(graph), m_area(area), m_inner(area.adjusted(sideTitleRoom, 2, 0, -4))
    {
        placeBars();
        const int count = countOf(graph.bottom.nodes);
        m_pitch = std::min(m_inner.width() / count, 140.0);
        for (int i = 0; i < count; ++i)
            m_bottomCentres.push_back(m_inner.center().x() + (i - (count - 1) / 2.0) * m_pitch);
        m_radius = std::clamp(m_pitch * 0.42, 0.8, 4.5);

        m_topNames = Names::fit(graph.top, m_topCentres, area.height() * 0.33);
        m_bottomNames = Names::fit(graph.bottom, m_bottomCentres, area.height() * 0.27);
        m_top = m_inner.top() + std::max(m_topNames.room, 17.0) + barHeight;
        m_bottom = m_inner.bottom() - std::max(m_bottomNames.room, 17.0) - 2 * m_radius;
        if (!graph.shared.nodes.empty())
            placeShared();
    }

    void draw(Canvas& canvas) const
    {
        // Thin lines are also far quicker to draw than wide ones.
        const double crowding = countOf(m_graph.edges) / m_inner.width();
        for (int edge = 0; edge < countOf(m_graph.edges); ++edge)
            drawEdge(canvas, edge, std::clamp(0.42 / std::sqrt(crowding), 0.12, 0.75),
                     crowding < 0.1 ? 1.5 : 1);
        for (const Bipartite::Edge& sharing : m_graph.sharings)
            drawSharing(canvas, sharing, 0.4);
        for (int i = 0; i < countOf(m_sharedCentres); ++i)
            canvas.box(sharedBox(i), canvas.theme().colour(m_graph.shared.nodes[i].ink));
        drawSharedNames(canvas);
        for (int i = 0; i < countOf(m_bars); ++i)
            canvas.box(bar(i), canvas.theme().colour(m_graph.top.nodes[i].ink));
        for (int i = 0; i < countOf(m_bottomCentres); ++i)
            canvas.dot(dotCentre(i), m_radius, canvas.theme().colour(m_graph.bottom.nodes[i].ink));
        drawNames(canvas, m_graph.top, m_topCentres, m_topNames, m_top - barHeight, -1);
        drawNames(canvas, m_graph.bottom, m_bottomCentres, m_bottomNames, m_bottom + 2 * m_radius, 1);

        TextStyle style{.colour = canvas.theme().faintText, .alignment = Qt::AlignRight, .upwards = true};
        const double room = m_area.height() / 2 - 6;
        canvas.text({m_area.left() + 5, m_inner.top()}, style.fitted(m_graph.top.title, room), style);
        style.alignment = Qt::AlignLeft;
        if (!m_sharedCentres.empty())
            style.alignment = Qt::AlignHCenter;
        canvas.text({m_area.left() + 5, m_sharedCentres.empty() ? m_inner.bottom() : m_bottom + 3 * m_radius},
                    style.fitted(m_graph.bottom.title, room), style);
    }

    std::optional<int> keyAt(QPointF position) const override
    {
        constexpr double reach = 12;
        if (!m_inner.contains(position))
            return {};
        if (position.y() < m_top + reach)
            for (int i = 0; i < countOf(m_bars); ++i)
                if (std::abs(position.x() - m_topCentres[i]) <= m_bars[i] / 2 + m_gap / 2)
                    return m_graph.top.nodes[i].key;
        for (int i = 0; i < countOf(m_sharedCentres); ++i)
            if (position.y() > m_sharedTop - reach &&
                std::abs(position.x() - m_sharedCentres[i]) <= sharedPitch() / 2)
                return m_graph.shared.nodes[i].key;
        const int nearest = qRound((position.x() - m_bottomCentres.front()) / m_pitch);
        if (position.y() > m_bottom - reach && nearest >= 0 && nearest < countOf(m_bottomCentres))
            return m_graph.bottom.nodes[nearest].key;
        return {};
    }

    Gesture gesture() const override { return Gesture::Box; }

    /// The bottom nodes under or over which the outline lies.
    std::vector<int> keysWithin(const QPolygonF& outline) const override
    {
        const QRectF box = outline.boundingRect();
        std::vector<int> keys;
        for (int i = 0; i < countOf(m_bottomCentres); ++i)
            if (m_bottomCentres[i] >= box.left() && m_bottomCentres[i] <= box.right())
                keys.push_back(m_graph.bottom.nodes[i].key);
        return keys;
    }

    void highlight(Canvas& canvas, std::span<const int> keys, Emphasis emphasis) const override
    {
        const std::set<int> wanted(keys.begin(), keys.end());
        const auto chosenIn = [&](const Bipartite::Side& side) {
            return filtered(indicesUpTo(countOf(side.nodes)),
                            [&](int i) { return wanted.contains(side.nodes[i].key); });
        };
        const std::vector<int> tops = chosenIn(m_graph.top);
        std::vector<int> bottoms = chosenIn(m_graph.bottom);
        for (const Bipartite::Edge& sharing : m_graph.sharings) {
            if (wanted.contains(m_graph.shared.nodes[sharing.top].key))
                bottoms.push_back(sharing.bottom);
        }
        sortUnique(bottoms);
        for (const Bipartite::Edge& sharing : m_graph.sharings)
            if (placeIn(bottoms, sharing.bottom))
                drawSharing(canvas, sharing, 1);
        if (tops.empty() && bottoms.empty())
            return;

        const Theme& theme = canvas.theme();
        const bool isSelected = emphasis == Emphasis::Selected;
        const bool isOneBelow = tops.empty() && bottoms.size() == 1;
        canvas.box(QRectF(QPointF(m_inner.left(), m_top), QPointF(m_inner.right(), m_bottom)),
                   withAlpha(theme.surface, isSelected ? 0.45 : 0.7));
        for (int edge = 0; edge < countOf(m_graph.edges); ++edge)
            if (placeIn(tops, m_graph.edges[edge].top) || placeIn(bottoms, m_graph.edges[edge].bottom))
                drawEdge(canvas, edge, isOneBelow ? 1 : 0.75, isOneBelow ? 2 : 1);

        const QColor colour = isSelected ? theme.accent : theme.text;
        for (const int top : tops) {
            canvas.box(bar(top).adjusted(-2, -2, 2, 2), colour);
            canvas.box(bar(top), theme.colour(m_graph.top.nodes[top].ink));
            if (isSelected && tops.size() == 1)
                markName(canvas, m_graph.top.nodes[top], top, m_topCentres[top], m_topNames,
                         m_top - barHeight, -1);
        }
        for (const int bottom : bottoms) {
            canvas.circle(dotCentre(bottom), m_radius + 2, colour, 2);
            if (isSelected && (bottoms.size() == 1 || m_bottomNames.manner != Names::Hidden))
                markName(canvas, m_graph.bottom.nodes[bottom], bottom, m_bottomCentres[bottom], m_bottomNames,
                         m_bottom + 2 * m_radius, 1);
        }
    }

private:
    /// Part of the width is shared equally, so that a node with few edges still has room for its name.
    void placeBars()
    {
        const int count = countOf(m_graph.top.nodes);
        std::vector<int> degrees(count);
        for (const Bipartite::Edge& edge : m_graph.edges)
            ++degrees[edge.top];
        const double perEdge = std::min(0.6 * m_inner.width() / std::max(countOf(m_graph.edges), 1), 6.0);
        m_gap = (m_inner.width() - perEdge * countOf(m_graph.edges)) / count;
        double x = m_inner.left() + m_gap / 2;
        for (const int degree : degrees) {
            m_bars.push_back(degree * perEdge);
            m_topCentres.push_back(x + m_bars.back() / 2);
            x += m_bars.back() + m_gap;
        }
        std::vector<int> taken(count);
        for (const Bipartite::Edge& edge : m_graph.edges)
            m_edgeStarts.push_back(m_topCentres[edge.top] - m_bars[edge.top] / 2 +
                                   (taken[edge.top]++ + 0.5) * perEdge);
    }

    double sharedPitch() const { return m_inner.width() / countOf(m_graph.shared.nodes); }

    /// Evenly spaced, in the order of the middles of their accounts.
    void placeShared()
    {
        const int count = countOf(m_graph.shared.nodes);
        std::vector<double> sums(count);
        std::vector<int> degrees(count);
        for (const Bipartite::Edge& sharing : m_graph.sharings) {
            sums[sharing.top] -= m_bottomCentres[sharing.bottom];
            ++degrees[sharing.top];
        }
        std::ranges::transform(sums, degrees, sums.begin(), std::divides());
        m_sharedCentres.resize(count);
        for (int place = 0; const int node : descendingOrder(sums))
            m_sharedCentres[node] = m_inner.left() + (place++ + 0.5) * sharedPitch();
        m_sharedTop = m_inner.bottom() - nameLineHeight - 4 - barHeight;
        m_bottomNames = {};
        m_bottom = std::lerp(m_top, m_sharedTop, 0.58) - m_radius;
    }

    QRectF sharedBox(int index) const { return {m_sharedCentres[index] - 9, m_sharedTop, 18, barHeight}; }

    void drawSharing(Canvas& canvas, const Bipartite::Edge& sharing, double alpha) const
    {
        canvas.line(curveBetween(dotCentre(sharing.bottom) + QPointF(0, m_radius),
                                 {m_sharedCentres[sharing.top], m_sharedTop}),
                    withAlpha(canvas.theme().colour(sharing.ink), alpha), 1);
    }

    void drawSharedNames(Canvas& canvas) const
    {
        const TextStyle style{canvas.theme().text, Qt::AlignHCenter};
        for (int i = 0; i < countOf(m_sharedCentres); ++i)
            canvas.text({m_sharedCentres[i], m_sharedTop + barHeight + 10},
                        style.fitted(m_graph.shared.nodes[i].name, sharedPitch() - 8, Qt::ElideMiddle),
                        style);
    }

    QRectF bar(int index) const
    {
        const double width = std::max(m_bars[index], std::min(4.0, m_gap));
        return {m_topCentres[index] - width / 2, m_top - barHeight, width, barHeight};
    }

    QPointF dotCentre(int index) const { return {m_bottomCentres[index], m_bottom + m_radius}; }

    void drawEdge(Canvas& canvas, int index, double alpha, double width) const
    {
        const Bipartite::Edge& edge = m_graph.edges[index];
        canvas.line(curveBetween({m_edgeStarts[index], m_top}, {m_bottomCentres[edge.bottom], m_bottom}),
                    withAlpha(canvas.theme().colour(edge.ink), alpha), width);
    }

    /// `away` is −1 for names above `edge`, and 1 for names below it.
    void drawName(Canvas& canvas, const QString& name, int index, double x, const Names& names, double edge,
                  int away, const QColor& colour) const
    {
        TextStyle style{colour, Qt::AlignHCenter};
        if (names.manner == Names::Upwards) {
            style.upwards = true;
            style.alignment = away < 0 ? Qt::AlignLeft : Qt::AlignRight;
            canvas.text({x, edge + away * 5}, style.fitted(name, names.room - 5, Qt::ElideMiddle), style);
            return;
        }
        const QString shown = style.fitted(name, Names::widest + 1, Qt::ElideMiddle);
        const double half = style.width(shown) / 2;
        const int row = names.manner == Names::TwoRows ? index % 2 : 0;
        canvas.text({std::min(std::max(x, m_inner.left() + half - 6), m_inner.right() + 8 - half),
                     edge + away * (10 + row * nameLineHeight)},
                    shown, style);
    }

    void drawNames(Canvas& canvas, const Bipartite::Side& side, const std::vector<double>& centres,
                   const Names& names, double edge, int away) const
    {
        const Theme& theme = canvas.theme();
        for (int i = 0; names.manner != Names::Hidden && i < countOf(centres); ++i)
            drawName(canvas, side.nodes[i].name, i, centres[i], names, edge, away,
                     away < 0 ? theme.text : theme.faintText);
    }

    void markName(Canvas& canvas, const Bipartite::Node& node, int index, double x, const Names& names,
                  double edge, int away) const
    {
        if (names.manner != Names::Upwards) {
            const int row = names.manner == Names::TwoRows ? index % 2 : 0;
            canvas.tag({x, edge + away * (11 + row * nameLineHeight)}, node.name,
                       m_inner.adjusted(-8, -4, 10, 6));
            return;
        }
        canvas.box(QRectF(x - 6.5, edge + away * 2, 13, away * (names.room + 1)).normalized(),
                   canvas.theme().accent);
        drawName(canvas, node.name, index, x, names, edge, away, canvas.theme().surface);
    }

    const Bipartite& m_graph;
    QRectF m_area;
    QRectF m_inner;
    std::vector<double> m_bars; ///< their widths
    std::vector<double> m_topCentres;
    std::vector<double> m_bottomCentres;
    std::vector<double> m_edgeStarts;
    std::vector<double> m_sharedCentres;
    double m_sharedTop = 0;
    Names m_topNames;
    Names m_bottomNames;
    double m_gap = 0;
    double m_pitch = 0;
    double m_radius = 0;
    double m_top = 0; ///< where the edges start
    double m_bottom = 0;
};

} // namespace

BipartiteFigure::BipartiteFigure(Bipartite graph) : Figure(graph.caption), m_graph(std::move(graph))
{
    std::ranges::stable_sort(m_graph.edges, {}, &Bipartite::Edge::bottom);
}

QStringList BipartiteFigure::details(int key) const
{
    for (const Bipartite::Side* side : {&m_graph.top, &m_graph.bottom, &m_graph.shared})
        if (const auto node = std::ranges::find(side->nodes, key, &Bipartite::Node::key);
            node != side->nodes.end())
            return node->details;
    return {};
}

std::vector<int> BipartiteFigure::bottomKeysSharing(int key) const
{
    std::vector<int> keys;
    for (const Bipartite::Edge& sharing : m_graph.sharings)
        if (m_graph.shared.nodes[sharing.top].key == key)
            keys.push_back(m_graph.bottom.nodes[sharing.bottom].key);
    return keys;
}

std::unique_ptr<Layout> BipartiteFigure::compose(Scene& scene, const QRectF& area, Zoom /*zoom*/) const
{
    if (m_graph.edges.empty())
        return std::make_unique<Layout>();
    auto layout = std::make_unique<BipartiteLayout>(m_graph, area);
    scene.sketch([&placed = *layout](Canvas& canvas) { placed.draw(canvas); });
    return layout;
}

} // namespace lockstep
