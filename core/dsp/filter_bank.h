#pragma once

#include <complex>
#include <string>
#include <vector>

namespace pitchlens {

using Taps = std::vector<std::complex<float>>;

/// Complex filters of one length.
struct FilterBank {
    int rate = 0;
    std::vector<Taps> filters;
};

/// A peak of a filter's response.
struct FilterPeak {
    double hz = 0;
    double decibels = 0;
    int harmonic = 0; ///< of the fundamental that explains the filter's peaks best; 0 if it is none of them

    /// "A4 ×2" for the second harmonic of A3.
    std::string label() const;
};

struct FilterAnalysis {
    static constexpr float floor = -80; ///< dB

    std::size_t filter = 0;        ///< its place in the bank
    std::vector<float> response;   ///< dB under the bank's highest peak, from minus to plus half the rate
    double centroid = 0;           ///< Hz: the mean of the positive frequencies, by magnitude
    double bandwidth = 0;          ///< Hz between the half-power points around its highest positive peak
    double analyticity = 0;        ///< the share of its energy at positive frequencies
    double sparsity = 0;           ///< the share of its real taps under a hundredth of the largest
    std::vector<FilterPeak> peaks; ///< by frequency: up to eight positive ones within 20 dB of the highest
};

struct BankAnalysis {
    FilterBank bank;
    std::vector<FilterAnalysis> filters; ///< by centroid

    /// Of a place in a response.
    double hzOf(double bin) const { return bank.rate * (bin / filters.front().response.size() - 0.5); }
};

/// The bank must have a filter.
BankAnalysis analyseBank(FilterBank bank);

/// "252 filters of 3149 taps; medians: bandwidth 5.1 Hz, …".
std::string summaryOf(const BankAnalysis& analysis);

/// Two seconds: the real taps themselves, and then noise through them.
std::vector<float> soundOfFilter(const Taps& taps, int rate);

} // namespace pitchlens
