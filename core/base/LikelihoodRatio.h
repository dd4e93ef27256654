#pragma once

// These Poisson and binomial log-likelihood ratios say, in nats, how surprising a count is. Each is
// one-sided: it is 0 for a count on the other side of what was expected.

#include <cmath>

namespace lockstep {

/// k ln(k/e) − (k − e), for k events where e were expected.
inline double poissonLogRatio(double seen, double expected)
{
    return seen > expected ? seen * std::log(seen / expected) - (seen - expected) : 0;
}

/// The same, for fewer events than were expected.
inline double poissonLogRatioBelow(double seen, double expected)
{
    if (seen >= expected)
        return 0;
    return (seen > 0 ? seen * std::log(seen / expected) : 0) + expected - seen;
}

/// k ln(k/e) + (n − k) ln((n − k)/(n − e)), for k successes in n trials.
inline double binomialLogRatio(double seen, double trials, double expected)
{
    if (seen <= expected)
        return 0;
    const double misses = trials - seen;
    return seen * std::log(seen / expected) +
           (misses > 0 ? misses * std::log(misses / (trials - expected)) : 0);
}

/// The cost in nats of naming so many among all: the logarithm of the binomial coefficient.
inline double logChoose(int all, int chosen)
{
    double sum = 0;
    for (int i = 0; i < chosen; ++i)
        sum += std::log(static_cast<double>(all - i) / (i + 1));
    return sum;
}

} // namespace lockstep
