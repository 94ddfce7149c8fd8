#pragma once

#include <span>

#include "exercise/news.hpp"

namespace mpilab::exercise {

/// The value that so large a share of `values` does not exceed. There must be one.
double quantile(std::vector<double> values, double share);

struct Estimate {
  double median = 0;
  double low = 0;
  double high = 0;
};
/// The median with its 95% interval, which assumes no distribution. Under 9 samples, that is their
/// range.
Estimate estimate_median(std::vector<double> samples);

struct Fit {
  Call call = Call::barrier;
  double latency = 0;    ///< Microseconds.
  double bandwidth = 0;  ///< MB of one block a second; 0 if the size has no effect.
};
/// For each call: time = latency + bytes / bandwidth, with the least relative error.
std::vector<Fit> fit_models(std::span<const Timing> timings);

/// Sentences on calls that are clearly slower than others which could do their work.
std::vector<std::string> find_broken_guidelines(std::span<const Timing> timings);

}  // namespace mpilab::exercise
