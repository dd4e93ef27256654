#pragma once

// This figure draws a graph with two sides, such as sellers above their reviewers.

#include "views/Figure.h"

namespace lockstep {

/// A graph with a few nodes on top and many below, each side in the order in which it is drawn.
struct Bipartite {
    struct Node {
        int key = 0;
        QString name;
        Ink ink;
        QStringList details; ///< the first names it
    };
    struct Side {
        QString title;
        std::vector<Node> nodes;
    };
    struct Edge {
        int top = 0;
        int bottom = 0;
        Ink ink;
    };

    Caption caption;
    Side top;
    Side bottom;
    std::vector<Edge> edges;
    /// What the bottom nodes share, such as devices. These hang below them, in place of their names.
    Side shared;
    std::vector<Edge> sharings; ///< whose `top` is one of those
};

/// Each top node is a bar as wide as its edges need. They leave it in the order of their far ends, which
/// keeps hundreds of them apart.
class BipartiteFigure final : public Figure {
public:
    explicit BipartiteFigure(Bipartite graph);

    const Bipartite& graph() const { return m_graph; }
    QStringList details(int key) const override;
    /// The keys of the bottom nodes that have the shared node of this key.
    std::vector<int> bottomKeysSharing(int key) const;

private:
    std::unique_ptr<Layout> compose(Scene& scene, const QRectF& area, Zoom zoom) const override;

    Bipartite m_graph;
};

} // namespace lockstep
