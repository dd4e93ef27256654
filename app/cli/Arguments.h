#pragma once

// This file parses the command line into one plain struct, which the commands then read.

#include "core/casework/Search.h"
#include "core/training/Experiment.h"
#include "views/Restyling.h"

#include <optional>

namespace lockstep {

/// What `decide` takes for each Status, in that order, and then the keys of the other actions that it knows.
inline const std::vector<std::string> verdictWords{"reopen",   "abusive", "cleared",   "needs-more",
                                                   "assign",   "confirm", "return",    "notified",
                                                   "appealed", "upheld",  "overturned"};

/// Everything that a command line can say. Each command reads the part that it declares.
struct Arguments {
    std::string command; ///< empty for the window
    std::filesystem::path input;
    Paths inputs; ///< of a command that takes several; `input` is the first
    std::filesystem::path output;
    std::string subject; ///< a table, a view, a verdict, a phrase or a form of the reference

    std::string device = "auto";
    bool namesDevice = false; ///< otherwise the window goes by the user's preference
    int threads = 0;
    std::uint64_t seed = 1;
    bool json = false;
    bool force = false;
    bool append = false;

    ImportOptions import;

    Experiment experiment;      ///< but for its seed
    std::string protocol;       ///< the experiment's split names it too
    std::filesystem::path from; ///< the project of a saved model
    std::string runName;
    std::vector<std::string> moreModels;

    std::optional<int> run;
    std::optional<int> ring;
    std::optional<int> pattern;
    std::optional<int> component;
    std::optional<std::string> seller;
    std::optional<std::string> reviewer;
    std::optional<std::string> ownCase;
    std::optional<std::string> review;
    std::string assignee;
    std::optional<int> day; ///< of an appeal's stage, or a summary's first
    std::optional<Pivot> pivot;
    bool isLetter = false;
    bool isSummary = false;
    std::string note;
    std::string analyst;
    std::optional<int> epoch;
    std::vector<int> compared;
    bool logEpochs = false;
    bool logValues = false;
    int smoothing = 0; ///< in percent
    bool pseudonyms = false;
    std::pair<int, int> size{1200, 800};
    std::string colourBy = "score";
    bool dark = false;
    Restyling restyling;

    int reviews = 0;
    bool noRings = false;
    bool noDates = false;
    bool details = false;
    std::vector<std::string> tactics;
    std::filesystem::path labelsOutput;
    std::filesystem::path truthOutput;
};

/// Parses what follows the program's name. After --help or --version it has printed that to `out`, and
/// returns nothing. Throws InputError.
std::optional<Arguments> parseArguments(std::vector<std::string> words, std::ostream& out);

} // namespace lockstep
