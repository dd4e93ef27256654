#include "core/io/logs/LabelReader.h"

#include "core/base/Text.h"
#include "core/io/Inputs.h"
#include "core/io/sheets/CellValues.h"
#include "core/io/sheets/NodeIndex.h"
#include "core/io/sheets/TextFile.h"

#include <format>

namespace lockstep {
namespace {

bool isLabelName(const std::string& cell)
{
    const std::string name = lowerCase(cell);
    return name.ends_with("label") || name == "class" || name == "abusive" || name == "fraud" ||
           name == "spam" || name.starts_with("is_") || name.starts_with("is ");
}

bool isAbuseName(const std::string& cell)
{
    constexpr std::array names{"kind", "abusekind", "abusetype", "tactic"};
    return std::ranges::count(names, simplified(cell)) > 0;
}

bool isIdName(const std::string& cell)
{
    const auto role = roleOfName(cell);
    return lowerCase(cell) == "id" || role == Role::Reviewer || role == Role::Seller || role == Role::Product;
}

bool isLabelHeader(const std::vector<std::string>& cells)
{
    // The other names of a label's column, such as "fraud", may also be labels.
    return std::ranges::any_of(
        cells, [](const std::string& cell) { return isIdName(cell) || lowerCase(cell) == "label"; });
}

/// A table of labels, and which of its columns hold the ids and the labels.
class LabelFile {
public:
    LabelFile(const ImportOptions& options, const ReviewLog& log)
        : m_table(sheetOf(options.labels, options, {isLabelHeader, options.encoding})),
          m_kind(chosenKind(options.labelsFor))
    {
        if (m_table.columns() < 2 || m_table.rows() == 0)
            throw InputError(
                name() +
                " has no labels. Each row needs an id and a label, such as 1 for abusive and 0 for honest.");
        if (!m_table.header().empty())
            readHeader(log);
    }

    const std::string& name() const { return m_table.name(); }
    const Sheet& table() const { return m_table; }
    std::string_view id(int row) const { return plainId(m_table.cell(row, m_idColumn)); }
    std::string label(int row) const { return canonicalLabel(m_table.cell(row, m_labelColumn)); }
    /// The kind of abuse, if the file has a column for it and the row names one.
    std::string abuse(int row) const
    {
        const std::string_view cell = m_abuseColumn ? m_table.cell(row, *m_abuseColumn) : "";
        return meansMissing(cell) ? "" : lowerCase(cell);
    }
    /// As the user or the header says.
    std::optional<Kind> statedKind() const { return m_kind; }

private:
    /// The columns that have a name and pass the test.
    std::vector<int> columnsWhere(const std::function<bool(const std::string&)>& test) const
    {
        std::vector<int> columns = indicesUpTo(m_table.columns());
        std::erase_if(columns, [&](int column) {
            return m_table.header()[column].empty() || !test(m_table.header()[column]);
        });
        return columns;
    }

    void readHeader(const ReviewLog& log)
    {
        // A column that is called just "id" may only number the rows, so it comes second.
        std::vector<int> ids = columnsWhere([&](const std::string& cell) {
            const std::optional<Kind> kind = kindOfColumn(cell, log);
            return kind && kind == m_kind.value_or(*kind);
        });
        if (ids.empty())
            ids = columnsWhere(isIdName);
        if (ids.empty())
            ids = columnsWhere(std::not_fn(isLabelName));
        m_idColumn = ids.empty() ? 0 : ids.front();

        const std::string& idName = m_table.header()[m_idColumn];
        if (!m_kind)
            m_kind = kindOfColumn(idName, log);
        if (!m_kind && roleOfName(idName) == Role::Product)
            throw InputError(name() + " labels products. Label their sellers or reviewers instead.");

        std::vector<int> labels =
            columnsWhere([](const std::string& cell) { return lowerCase(cell) == "label"; });
        if (labels.empty())
            labels = columnsWhere(isLabelName);
        if (labels.empty())
            labels = columnsWhere([&](const std::string& cell) { return cell != idName; });
        if (labels.size() > 1)
            std::erase_if(labels, [&](int column) { return isAbuseName(m_table.header()[column]); });
        if (labels.size() != 1)
            throw InputError(std::format(
                "It is not clear which column of {} holds the labels. Name that one \"label\".", name()));
        m_labelColumn = labels.front();
        for (const int column : columnsWhere(isAbuseName))
            if (column != m_labelColumn && column != m_idColumn)
                m_abuseColumn = column;
    }

    Sheet m_table;
    std::optional<Kind> m_kind;
    int m_idColumn = 0;
    int m_labelColumn = 1;
    std::optional<int> m_abuseColumn;
};

Kind findKind(const LabelFile& file, const ReviewLog& log)
{
    const std::optional<Kind> stated = file.statedKind();
    std::vector<Kind> matching;
    for (const Kind kind : allKinds) {
        if (stated.value_or(kind) != kind)
            continue;
        const NodeIndex index(log.ids(kind));
        const auto matches = [&](int row) { return index.find(file.id(row)).has_value(); };
        if (std::ranges::any_of(indicesUpTo(file.table().rows()), matches))
            matching.push_back(kind);
    }
    if (matching.size() > 1)
        throw whichKind(
            std::format("The ids in {} match both {}s and reviewers. Which do the labels describe?",
                        file.name(), log.noun(Kind::Seller)),
            log);
    if (matching.empty()) {
        const Kind example = stated.value_or(Kind::Seller);
        throw InputError(
            std::format("No id in {} is a {} of this log. Its first is {}, while the log's {}s look like {}. "
                        "Check that the two files belong together.",
                        file.name(), stated ? log.noun(example) : log.noun(example) + " or reviewer",
                        inQuotes(file.id(0)), log.noun(example), inQuotes(log.ids(example).front())));
    }
    return matching.front();
}

struct Meanings {
    std::vector<std::string> abusive; ///< several are each a kind of abuse
    std::string honest;

    bool isAbusive(const std::string& label) const { return std::ranges::count(abusive, label) > 0; }
};

/// Of several labels that are not abusive, the commonest means honest and the rest are slips.
Meanings findMeanings(const LabelFile& file, const std::string& chosen)
{
    std::map<std::string, int> counts;
    for (int row = 0; row < file.table().rows(); ++row)
        if (std::string label = file.label(row); !label.empty())
            ++counts[std::move(label)];

    std::vector<std::string> positives{chosen.empty() ? "1" : canonicalLabel(chosen)};
    if (!counts.contains(positives.front()) && chosen.find(',') != std::string::npos) {
        positives = split(chosen, ',');
        for (std::string& positive : positives)
            positive = canonicalLabel(trimmed(positive));
        sortUnique(positives);
    }
    const auto missing =
        std::ranges::find_if(positives, [&](const auto& label) { return !counts.contains(label); });
    const bool signedLabels = chosen.empty() && counts.contains("-1");
    const bool allHonest = counts.size() == 1 && counts.contains("0");
    if (signedLabels || (missing != positives.end() && !allHonest && !counts.empty())) {
        std::vector<AmbiguousInput::Answer> answers;
        for (const auto& [label, count] : counts)
            if (answers.size() < 6)
                answers.push_back({printable(label),
                                   std::format("{} labelled {}", counted(count, "id"), printable(label))});
        throw AmbiguousInput(
            std::format("{} Which label means abusive?",
                        signedLabels ? "The labels in " + file.name() +
                                           " are +1 and -1, and data sets differ on which one means abusive."
                                     : std::format("No label in {} is {}.", file.name(), inQuotes(*missing))),
            "--positive", std::move(answers));
    }
    for (const std::string& positive : positives)
        counts.erase(positive);
    const auto commonest =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return {positives, counts.contains("0") || counts.empty() ? "0" : commonest->first};
}

/// Of one id's rows, unless they contradict each other.
std::optional<Label> labelFrom(const LabelFile& file, const Meanings& meanings, int entity,
                               std::span<const int> rows)
{
    Label label{entity, meanings.isAbusive(file.label(rows.front()))};
    for (const int row : rows) {
        if (meanings.isAbusive(file.label(row)) != label.abusive)
            return std::nullopt;
        const std::string abuse = meanings.abusive.size() > 1 ? file.label(row) : file.abuse(row);
        if (label.abusive && !abuse.empty())
            label.abuses.emplace_back(trimmed(printable(abuse)));
    }
    sortUnique(label.abuses);
    return label;
}

} // namespace

AmbiguousInput whichKind(std::string question, const ReviewLog& log)
{
    return {std::move(question),
            "--labels-for",
            {{keyOf(Kind::Reviewer), "the reviewers"},
             {keyOf(Kind::Seller), "the " + log.noun(Kind::Seller) + "s"}}};
}

std::optional<Kind> chosenKind(const std::string& labelsFor)
{
    for (const Kind kind : allKinds)
        if (lowerCase(labelsFor) == keyOf(kind))
            return kind;
    if (!labelsFor.empty())
        throw InputError(
            std::format("--labels-for takes sellers or reviewers, not {}.", inQuotes(labelsFor)));
    return std::nullopt;
}

std::optional<Kind> kindOfColumn(const std::string& name, const ReviewLog& log)
{
    const std::optional<Role> role = roleOfName(name);
    if (role == Role::Seller || (role == Role::Product && !log.hasSellers))
        return Kind::Seller;
    return role == Role::Reviewer ? std::optional(Kind::Reviewer) : std::nullopt;
}

void attachLabels(Dataset& dataset, const ImportOptions& options)
{
    if (!dataset.log)
        throw InputError(dataset.source.name +
                         " is a graph, whose labels are read with it. Import the graph again with --labels.");
    const ReviewLog& log = *dataset.log;
    const LabelFile file(options, log);
    const Kind kind = findKind(file, log);
    const Meanings meanings = findMeanings(file, options.positive);

    std::vector<RejectedRow> skipped = file.table().misshapen();
    const NodeIndex index(log.ids(kind));
    std::map<int, std::vector<int>> rowsOf;
    for (int row = 0; row < file.table().rows(); ++row) {
        requireDecoded(file.id(row), file.name(), file.table().line(row));
        const std::optional<int> entity = index.find(file.id(row));
        const std::string label = file.label(row);
        if (!entity)
            skipped.push_back(
                file.table().rejection(row, std::format("the log has no such {}", log.noun(kind))));
        else if (label.empty())
            skipped.push_back(file.table().rejection(row, "it has no label"));
        else if (!meanings.isAbusive(label) && label != meanings.honest)
            skipped.push_back(
                file.table().rejection(row, std::format("its label is neither {} nor {}",
                                                        join(meanings.abusive, " nor "), meanings.honest)));
        else
            rowsOf[*entity].push_back(row);
    }

    std::vector<Label> labels;
    for (const auto& [entity, rows] : rowsOf) {
        if (std::optional<Label> label = labelFrom(file, meanings, entity, rows))
            labels.push_back(std::move(*label));
        else
            for (const int row : rows)
                skipped.push_back(file.table().rejection(row, "the id is labelled both ways"));
    }
    std::ranges::sort(skipped, {}, &RejectedRow::line);
    if (labels.empty())
        throw InputError(std::format("No label in {} can be used. At line {}, {}.", file.name(),
                                     skipped.front().line, skipped.front().reason));

    splitLabels(labels, log.ids(kind));
    dataset.labels[kind] = std::move(labels);
    dataset.skippedLabelsOf[kind] = std::move(skipped);
}

} // namespace lockstep
