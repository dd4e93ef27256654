#pragma once

// This file holds the user's choices for an import, from the command line or the window.

#include "core/io/graphs/Array.h"
#include "core/io/logs/Columns.h"

#include <filesystem>

namespace lockstep {

using Paths = std::vector<std::filesystem::path>;

/// How to read a log or a graph, and what goes with it. Whatever is empty is found from the files,
/// or asked for.
struct ImportOptions {
    ColumnChoices columns;
    std::vector<std::string> keep;      ///< more columns, as evidence: their names or positions
    std::vector<std::string> modes;     ///< the same, and as modes of the tensor too
    std::vector<std::string> anonymous; ///< more names that stand for any reviewer
    std::string dateFormat;
    std::string encoding;
    std::string table; ///< of a workbook or a database
    std::string query;
    std::string mostRejected; ///< in percent of a file's rows

    std::filesystem::path catalog;
    std::filesystem::path labels;
    std::string labelsFor; ///< "sellers" or "reviewers"
    std::string positive;  ///< the label that means abusive, or several with commas between

    std::filesystem::path edges; ///< of a graph whose nodes are in a table
    std::string normalClass;     ///< of a graph: a class, or "largest" as when it is empty
    std::filesystem::path split;
    std::filesystem::path scores;
    std::string scale; ///< of the files' ratings, such as "1..10"

    std::vector<std::string>
        traces; ///< columns whose shared values are evidence, beside those that are named so
    bool ignoresTraceNames = false; ///< only those, and not the ones that are named so

    std::filesystem::path attach; ///< a side table
    std::string about;            ///< whose ids it has, if they alone do not tell
    std::string detach;           ///< the name of one that was attached

    std::string delimiter;
    std::string asOf;             ///< the day of the export, for dates such as "3 weeks ago"
    bool productFromName = false; ///< each file holds the reviews of the product that it is named after

    /// What a program hands over in memory. Such a table's name stands wherever a file's would, and the graph
    /// stands for the one file.
    std::map<std::filesystem::path, std::shared_ptr<const Sheet>> heldTables;
    std::shared_ptr<const NamedArrays> heldGraph;

    bool choosesTraces() const { return !traces.empty() || ignoresTraceNames; }

    /// Where the answer goes to a question that a reader threw.
    std::string& answerTo(const AmbiguousInput& question)
    {
        const std::map<std::string, std::string*> fields{
            {"--about", &about},       {"--as-of", &asOf},           {"--date-format", &dateFormat},
            {"--encoding", &encoding}, {"--labels-for", &labelsFor}, {"--max-rejected", &mostRejected},
            {"--positive", &positive}, {"--table", &table},          {"--scale", &scale}};
        return *fields.at(question.option());
    }
};

} // namespace lockstep
