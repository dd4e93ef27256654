#pragma once

#include "core/io/Columns.h"

namespace lockstep {

/// How to read a log or a graph, and what goes with it. Whatever is empty is found from the files, or asked
/// for.
struct ImportOptions {
    ColumnChoices columns;
    bool askForColumns =
        false; ///< throw UnknownColumns even if they are known, so that the user can check them
    std::vector<std::string> keep; ///< more columns, as evidence: their names or positions
    std::string dateFormat;
    std::string encoding;

    std::filesystem::path labels;
    std::string labelsFor; ///< "sellers" or "reviewers"
    std::string positive;  ///< the label that means abusive, or several with commas between

    std::filesystem::path edges; ///< of a graph whose nodes are in a table
    std::string normalClass;     ///< of a graph: a class, or "largest" as when it is empty
    std::filesystem::path split;
    std::filesystem::path scores;

    /// Takes the user's answer to a question that a reader threw.
    void answer(const AmbiguousInput& question, const std::string& value)
    {
        const std::map<std::string, std::string*> fields{{"--date-format", &dateFormat},
                                                         {"--encoding", &encoding},
                                                         {"--labels-for", &labelsFor},
                                                         {"--positive", &positive}};
        *fields.at(question.option()) = value;
    }
};

} // namespace lockstep
