#pragma once

#include "views/Export.h"

#include <variant>

namespace lockstep {

/// A document of plain text, tables and figures. Nothing in it is read as markup.
struct Report {
    struct Heading {
        QString text;
        bool isMinor = false;
    };
    struct Paragraph {
        QString text;
        bool isQuiet = false;
    };
    struct Table {
        QStringList header; ///< without one, the first column labels the rows
        std::vector<QStringList> rows;
    };
    struct Picture {
        FigurePointer figure;
        int height = 0;
        std::vector<int> selection;
    };
    using Block = std::variant<Heading, Paragraph, Table, Picture>;

    /// Of the text and the figures, in logical pixels.
    static constexpr int width = 680;

    QString title;
    QString subtitle;
    std::vector<Block> blocks;
};

/// One page that needs no other file, no script and no network.
QByteArray htmlOf(const Report& report);
/// Numbered A4 pages.
void writePdf(const Report& report, QIODevice& out);

/// Throws InputError unless exportReport() could write there.
void requireReportPath(const std::filesystem::path& path);
/// Writes HTML or PDF, by the file's ending. Throws InputError, and then leaves the file as it was.
void exportReport(const Report& report, const std::filesystem::path& path);

} // namespace lockstep
