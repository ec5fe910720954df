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

std::string with_figures(const std::string& page, const std::string& text) {
    const std::string opening = "<!-- peers -->";
    const std::string closing = "<!-- /peers -->";
    const std::size_t from = page.find(opening);
    const std::size_t to = page.find(closing);
    if (to == std::string::npos || from > to || page.rfind(opening) != from ||
        page.rfind(closing) != to) {
        throw InputError(
            fmt::format("the page for the figures needs one {} and then one {}", opening, closing));
    }
    return page.substr(0, from) + opening + "\n\n" + text + "\n" + page.substr(to);
}

}  // namespace throng::bench
