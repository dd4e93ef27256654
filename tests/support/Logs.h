#pragma once

// Review logs in and out of tests, in a form that is short to write and to compare.

#include "core/log/ReviewLogBuilder.h"

#include <QStringList>

#include <cmath>
#include <format>

namespace lockstep {

struct DatedReview {
    std::string reviewer;
    std::string product;
    int stars = 5;
    int day = 0;
    std::string seller;
};

inline ReviewLog logOf(const std::vector<DatedReview>& reviews)
{
    ReviewLogBuilder builder;
    for (const DatedReview& review : reviews)
        builder.add({review.reviewer, review.product, review.seller, static_cast<float>(review.stars),
                     review.day * secondsPerDay});
    return builder.finish();
}

/// "reviewer|product|seller|rating|time|text|review id" for each review, less the columns that the log lacks.
inline QStringList linesOf(const ReviewLog& log)
{
    QStringList lines;
    for (int review = 0; review < log.size(); ++review) {
        std::string line = log.reviewerIds[log.reviewer[review]] + "|" + log.productIds[log.product[review]];
        if (log.hasSellers)
            line += "|" + log.sellerIds[log.seller[review]];
        if (log.hasRatings())
            line += std::isnan(log.rating[review]) ? "|" : std::format("|{}", log.rating[review]);
        if (log.hasDates())
            line += "|" + (log.time[review] % secondsPerDay == 0 ? isoDate(log.day(review))
                                                                 : isoTime(log.time[review]));
        for (const auto* texts : {&log.text, &log.reviewId})
            if (!texts->empty())
                line += "|" + (*texts)[review];
        lines.append(QString::fromStdString(line));
    }
    return lines;
}

} // namespace lockstep
