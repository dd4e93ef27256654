#include "views/report/Report.h"

#include "core/base/Error.h"
#include "core/base/Files.h"
#include "core/base/Text.h"

#include <QIODevice>

namespace lockstep {

void requireReportPath(const std::filesystem::path& path)
{
    const std::string ending = lowerCase(path.extension().string());
    if (ending != ".html" && ending != ".htm" && ending != ".pdf")
        throw InputError("Cannot tell what to write to " + path.string() +
                         ". Let its name end in .html or .pdf.");
    const PendingFile probe(path);
}

void exportReport(const Report& report, const std::filesystem::path& path)
{
    requireReportPath(path);
    writeWhole(path, [&](QIODevice& out) {
        if (lowerCase(path.extension().string()) == ".pdf")
            writePdf(report, out);
        else
            out.write(htmlOf(report));
    });
}

} // namespace lockstep
