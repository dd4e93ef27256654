#pragma once

// The readers and the sample make a ReviewLog with this builder, a row at a time.

#include "core/base/Progress.h"
#include "core/log/IdTable.h"
#include "core/log/ReviewLog.h"

#include <functional>
#include <limits>

namespace lockstep {

/// One review as a reader hands it over. Whatever is missing keeps its default.
struct ReviewRow {
    std::string_view reviewer;
    std::string_view product;
    std::string_view seller;
    float rating = std::numeric_limits<float>::quiet_NaN();
    std::optional<Time> time; ///< given for every review of a log, or for none
    std::string_view text;
    std::string_view reviewId;
    std::span<const std::string_view> keptColumns; ///< one for each of the builder's extra columns
    /// Of all of its row's cells, where it has neither a time nor an id. Rows that differ in it are no
    /// repeats.
    std::uint64_t fingerprint = 0;
};

/// Collects reviews and puts them in a ReviewLog's order.
class ReviewLogBuilder {
public:
    /// Rows that are appended to a log come in a new batch, numbered from 1.
    explicit ReviewLogBuilder(const std::vector<std::string>& extraColumns = {}, int newBatch = 0);

    /// The rows that follow come from another export, which may overlap the earlier ones as Overlap.h
    /// describes.
    void startExport(const std::string& name);

    /// Makes room for so many more.
    void expectRows(int count);
    void add(const ReviewRow& row);
    /// Much faster than one by one.
    void addAll(std::span<const ReviewRow> rows);
    /// All of a log, whose extra columns must be the builder's first ones.
    void add(const ReviewLog& log, const std::function<void(ReviewRow&)>& amend = {});

    /// Merges the rows that are one review. A review's seller is the catalogue's, or else its own, or else
    /// the one that its product has elsewhere; failing that, the product stands in as "(no seller) PRODUCT".
    ReviewLog finish(RatingScale scale = {}, const Catalog& catalog = {}, const Progress& progress = {});

    // These are known once it has finished.
    int editedReviews() const { return m_edited; }
    /// The rows whose own seller gave way to the catalogue's.
    int overruledSellers() const { return m_overruled; }
    /// The exports whose clocks were set to the earlier ones', each with how far ahead it was.
    const std::vector<std::pair<std::string, Time>>& shiftedExports() const { return m_exports; }

private:
    /// `batchOf` takes a place among the rows.
    void addRows(std::span<const ReviewRow> rows, const std::function<int(int)>& batchOf);
    void addTheRest(int batch, const ReviewRow& row);
    void takeSellersFrom(const Catalog& catalog);
    void fillMissingSellers();

    IdTable m_reviewers;
    IdTable m_products;
    IdTable m_sellers;
    std::vector<IdTable> m_extraValues;
    int m_newBatch;
    ReviewLog m_log;
    std::vector<std::uint64_t> m_fingerprints;
    std::vector<int> m_exportStarts;
    std::vector<std::pair<std::string, Time>> m_exports;
    int m_edited = 0;
    int m_overruled = 0;
};

} // namespace lockstep
