#pragma once

// Review logs from users' files. Every row is kept, merged with another, or rejected with its line and
// reason. Each function throws InputError, as it does when many rows are rejected, and Stopped.

#include "core/io/logs/ColumnMapping.h"

namespace lockstep {

/// One log from all the files, with the catalogue and the labels that the options name.
Dataset readLogs(const Paths& files, const ImportOptions& options, const Progress& progress = {});

inline Dataset readLog(const std::filesystem::path& file, const ImportOptions& options,
                       const Progress& progress = {})
{
    return readLogs({file}, options, progress);
}

/// The dataset with the files' reviews, if there are any files, and the catalogue and labels that the options
/// name. Where the options are silent, the files are read as the dataset's were.
Dataset extendLog(const Dataset& earlier, const Paths& files, ImportOptions options,
                  const Progress& progress = {});

/// "a.csv", or "a.csv and 2 more files".
std::string nameOfFiles(const Paths& files);

/// The start of a log's first sheet, and how it would be read.
struct LogPreview {
    std::string name;
    std::vector<std::string> header; ///< empty if there is none
    std::vector<std::vector<std::string>> rows;
    int rowCount = 0;
    ColumnRoles roles; ///< as far as they are known
    std::vector<ColumnMapping::Kept> kept;
    std::string doubt;     ///< a question, if two columns fit one role
    std::string delimiter; ///< empty unless it is delimited text
    bool hasRelativeDates = false;
};

/// `usual` gives the settings that files with some header were read with before, or none.
LogPreview previewLog(const std::filesystem::path& file, const ImportOptions& options,
                      const std::function<ImportSettings(const std::vector<std::string>& header)>& usual,
                      const Progress& progress = {});

} // namespace lockstep
