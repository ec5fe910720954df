#include "page.h"

#include <fmt/core.h>

#include "throng/core/error.h"
#include "throng/draw/ticks.h"

namespace throng::bench {
namespace {

std::string cell_of(const Spread& spread) {
    return fmt::format("{} ({}–{})", figure(spread.median), figure(spread.low),
                       figure(spread.high));
}

}  // namespace

std::string figure(double number) {
    return draw::format_number(std::stod(fmt::format("{:.3g}", number)));
}

std::string table_of(const std::vector<Result>& results) {
    std::string table =
        "| Work | Program | ns an agent and step | throng is faster by |\n"
        "|---|---|---|---|\n";
    for (const Result& result : results) {
        table += fmt::format("| {} | **throng** | {} | |\n", result.work,
                             cell_of(spread_of(result.own)));
        for (const Result::Peer& peer : result.peers) {
            table += fmt::format("| | {} | {} | {} |\n", peer.name, cell_of(spread_of(peer.times)),
                                 cell_of(peer.lead(result.own)));
        }
    }
    return table;
}

std::string headline_of(const Result& result) {
    const auto lead = [&](std::size_t peer) {
        return figure(result.peers.at(peer).lead(result.own).median);
    };
    return fmt::format(
        "One core steps each fish of `fish-school` in {} ns, with its sharks and rocks.\n"
        "  That is {} times the speed of a tuned Numba version, and {} times that of Mesa.",
        figure(spread_of(result.own).median), lead(0), lead(1));
}

std::string with_text(const std::string& page, const std::string& mark, const std::string& text) {
    const std::string opening = "<!-- " + mark + " -->";
    const std::string closing = "<!-- /" + mark + " -->";
    const std::size_t from = page.find(opening);
    const std::size_t to = page.find(closing);
    if (to == std::string::npos || from > to || page.rfind(opening) != from ||
        page.rfind(closing) != to) {
        throw InputError(
            fmt::format("the page for the figures needs one {} and then one {}", opening, closing));
    }
    return page.substr(0, from) + opening + text + page.substr(to);
}

std::string with_figures(const std::string& page, const std::string& text,
                         const std::string& mark) {
    return with_text(page, mark, "\n\n" + text + "\n");
}

}  // namespace throng::bench
