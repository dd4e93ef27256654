#pragma once

#include "core/project/Dataset.h"
#include "views/Figure.h"

#include <QStringList>

namespace lockstep {

/// A dataset in figures and tables, ready to be shown.
struct Profile {
    struct Count {
        QString figure;
        QString noun;
    };
    struct Share {
        QString name;
        double share = 0;
        Ink ink;
    };
    using Rows = std::vector<QStringList>;

    static constexpr int mostListed = 1000;

    std::vector<Count> counts;
    std::vector<Share> mix; ///< of the ratings, or of a graph's largest classes
    FigurePointer overview; ///< a log's timeline, or a graph's degrees
    Rows features; ///< of a graph: name, the share that is not 0, least, median, mean, most and deviation
    Rows imports;  ///< file, when, and the rows read, kept, merged, edited and rejected
    Rows leftOut;  ///< file, line, reason and text, of the first so many
    Rows attached; ///< each side table's file, and what it adds
    Rows settings; ///< name and value
    int leftOutCount = 0;

    /// It takes time on a large log, so call it off the window's thread.
    explicit Profile(const Dataset& dataset);
};

} // namespace lockstep
