#include "core/base/Text.h"
#include "core/io/graphs/Array.h"
#include "core/io/logs/NestedReviews.h"
#include "core/io/logs/Ratings.h"
#include "core/io/logs/RowReader.h"
#include "core/io/sheets/Formats.h"
#include "core/io/sheets/TextFile.h"
#include "tests/fuzz/Targets.h"

namespace lockstep::fuzz {

void dates(std::string_view bytes)
{
    const std::vector<std::string> lines = split(bytes, '\n');
    const std::vector<std::string_view> values(lines.begin(), lines.end());
    try {
        const DateReader reader(values, bytes.starts_with('%') ? values.front() : "",
                                {.exported = 1'700'000'000});
        for (const std::string_view value : values) {
            DateReader::mayBeDate(value);
            parseRating(value);
            if (const std::optional<Time> time = reader.read(value))
                promise(*time >= 0 && *time < endOfTime && reader.read(isoTime(*time)) == time,
                        "a date reads back");
        }
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch)
    }
}

void text(std::string_view bytes)
{
    try {
        const std::string decoded = textOf("log", std::string(bytes));
        const SheetRequest request{.isHeader = [](const auto& cells) { return isLogHeader(cells, {}); },
                                   .isComplete = namesBothIds};
        RowReader reader(withReviewsUnnested(readText("log", decoded, request), request), {},
                         {{"column reviewer", "1"}, {"column product", "2"}});
        reader.learnDates({});
        const std::vector<KeptColumn> keptColumns{{std::string(KeptColumn::verified)},
                                                  {.name = "order", .role = KeptColumn::Role::Order},
                                                  {.name = "vine", .role = KeptColumn::Role::Vine}};
        ReviewLogBuilder builder({keptColumns[0].name, keptColumns[1].name, keptColumns[2].name});
        const int rejected =
            countOf(reader.addTo(builder, keptColumns, inferScale(reader.ratings()), Anonymity({}), {}));
        const int rows = reader.sheet().rows() + countOf(reader.sheet().misshapen());
        const int kept = builder.finish().size();
        promise(kept + rejected <= rows && (kept > 0 || rejected == rows), "every row is accounted for");
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch)
    }
}

void npy(std::string_view bytes)
{
    try {
        const Array array = parseNpy(std::string(bytes), "x");
        array.shapeInWords();
        for (std::int64_t index = 0; index < array.size(); ++index)
            array.text(index);
        if (array.shape.size() == 2 && array.size() > 0)
            array.number(array.shape[0] - 1, array.shape[1] - 1);
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch)
    }
}

} // namespace lockstep::fuzz
