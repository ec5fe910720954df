#include <fmt/core.h>

#include "throng/draw/markup.h"
#include "throng/report/document.h"
#include "throng/scenario/built_in.h"

namespace throng::report {
namespace {

using draw::escaped;

constexpr std::string_view style = R"(
* { box-sizing: border-box; }
body { margin: 0; background: #f3f5f7; color: #17212b; overflow-wrap: anywhere;
  font: 15px/1.5 Inter, system-ui, "Segoe UI", Helvetica, Arial, sans-serif; }
main { max-width: 1180px; margin: 0 auto; padding: 32px 20px; }
h1 { font-size: 32px; line-height: 1.2; letter-spacing: -0.01em; margin: 14px 0 8px; }
h2 { font-size: 20px; line-height: 1.3; margin: 0 0 6px; }
h3 { font-size: 14px; margin: 0 0 6px; }
pre + h3 { margin-top: 14px; }
p { margin: 0 0 10px; max-width: 56em; }
a { color: #0068a5; }
section { background: #fff; border: 1px solid #dde2e8; border-radius: 12px; margin-top: 20px;
  padding: 20px 24px; min-width: 0; }
.brand { display: flex; gap: 8px; align-items: center; color: #55626f; font-weight: 600; }
.about { font-size: 17px; color: #55626f; }
.note, figcaption, dt, footer, details { color: #55626f; }
.opening, .plates { display: grid; gap: 0 20px;
  grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); }
.answer { border-top: 4px solid #0072b2; }
.answer ul { margin: 0; padding-left: 20px; font-size: 16px; }
.answer li { margin: 8px 0; }
.warning { background: #fdeee5; color: #b03a00; border-radius: 8px; padding: 10px 16px;
  margin: 16px 0 0; max-width: none; }
dl { display: grid; grid-template-columns: fit-content(45%) 1fr; gap: 5px 18px; margin: 10px 0 0; }
dd { margin: 0; }
figure { margin: 14px 0 4px; min-width: 0; }
figure > svg, img { display: block; width: 100%; height: auto; }
.plates figure { max-width: 660px; }
figcaption, details, footer { font-size: 13px; }
.plates figcaption { padding: 2px 10px; }
summary { cursor: pointer; color: #0068a5; width: fit-content; }
.pictures { display: grid; gap: 0 20px; grid-template-columns: repeat(auto-fill, minmax(205px, 1fr)); }
.pictures figure { display: grid; grid-row: span 4; grid-template-rows: subgrid; }
.first { grid-column: 1; }
.pictures figcaption { margin-top: 6px; }
.numbers { max-height: 360px; overflow: auto; margin: 8px 0; }
section > .numbers { max-height: 80vh; }
table { border-collapse: collapse; color: #17212b; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 10px; text-align: right; border-bottom: 1px solid #dde2e8; overflow-wrap: normal; }
th { position: sticky; top: 0; background: #edf0f3; }
th:first-child, td:first-child { text-align: left; }
pre { background: #edf0f3; color: #17212b; border-radius: 6px; padding: 8px 10px; margin: 6px 0 0;
  white-space: pre-wrap; user-select: all; font: 0.92em/1.45 ui-monospace, Menlo, Consolas, monospace; }
footer { margin-top: 20px; text-align: center; }
@media (max-width: 600px) { main { padding: 16px 8px; } section { padding: 16px 10px; } h1 { font-size: 25px; } }
@media print {
  body { background: none; font-size: 12px; }
  main { padding: 0; }
  section, .answer { border: 0; border-top: 1px solid #8793a0; border-radius: 0; padding: 10px 0 0; margin-top: 12px; }
  h1 { font-size: 24px; } h2 { font-size: 15px; } h3 { font-size: 11px; }
  .about, .answer ul { font-size: 13px; }
  figcaption, details, footer { font-size: 10px; }
  .opening, .plates { grid-template-columns: 1fr 1fr; }
  .pictures { grid-template-columns: repeat(4, 1fr); }
  h2, .note { break-after: avoid; }
  figure, pre, tr { break-inside: avoid; }
  details:not([open]), .file { display: none; }
  .numbers, section > .numbers { max-height: none; }
}
)";

constexpr std::string_view logo =
    R"(<svg width="24" height="24" viewBox="0 0 32 32" aria-hidden="true">)"
    R"(<rect width="32" height="32" rx="8" fill="#0072b2"/><path fill="#fff" )"
    R"(d="M27 6l-4 10-2-4-4-1zM15 11l-4 10-2-4-4-1zM24 17l-4 10-2-4-4-1z"/></svg>)";

/// Nothing for no text.
std::string element(std::string_view tag, std::string_view text, std::string_view style_name = "") {
    if (text.empty()) return "";
    return fmt::format("<{0}{1}>{2}</{0}>\n", tag,
                       style_name.empty() ? "" : fmt::format(R"( class="{}")", style_name),
                       escaped(text));
}

std::string html_of(const Table& table) {
    if (table.rows.empty()) return "";
    std::string html = R"(<div class="numbers" tabindex="0"><table><tr>)";
    for (const std::string& heading : table.headings) html += "<th>" + escaped(heading) + "</th>";
    for (const std::vector<std::string>& row : table.rows) {
        html += "</tr>\n<tr>";
        for (const std::string& cell : row) html += "<td>" + escaped(cell) + "</td>";
    }
    return html + "</tr></table></div>\n";
}

std::string html_of(const Figure& figure, const std::string& file) {
    std::string links = fmt::format(R"(<a class="file" href="figures/{}.svg">SVG</a>)", file);
    if (!figure.data.columns.empty())
        links += fmt::format(R"( <a class="file" href="figures/{}.csv">CSV</a>)", file);
    return fmt::format(
        "<figure>\n{}<figcaption>{} {}\n"
        "<details><summary>The numbers</summary>{}</details></figcaption></figure>\n",
        figure.svg, escaped(figure.caption), links, html_of(figure.table));
}

std::string html_of(const Picture& picture) {
    std::string html = picture.starts_row ? R"(<figure class="first">)" : "<figure>";
    html += "<h3>" + escaped(picture.title) + "</h3>\n<div>";
    if (!picture.png.empty()) {
        html += fmt::format(R"(<img alt="The world at {}" src="{}">)", escaped(picture.title),
                            draw::png_address(picture.png));
    }
    html += "</div>\n" + element("figcaption", picture.caption);
    if (!picture.commands.empty()) {
        html += "<details><summary>Repeat or watch this run</summary>";
        for (const std::string& command : picture.commands) html += element("pre", command);
        html += "</details>";
    }
    return html + "</figure>\n";
}

std::string opening_of(const Document& document) {
    std::string html = fmt::format("<header><div class=\"brand\">{}throng {}</div>\n", logo,
                                   escaped(document.kind));
    html += element("h1", document.title) + element("p", document.about, "about") + "</header>\n";
    for (const std::string& warning : document.warnings) html += element("p", warning, "warning");
    html += "<div class=\"opening\">\n";
    if (!document.answers.empty()) {
        html +=
            "<section class=\"answer\"><h2>" + escaped(document.answers_heading) + "</h2><ul>\n";
        for (const std::string& answer : document.answers) html += element("li", answer);
        html += "</ul></section>\n";
    }
    html += "<section><h2>" + escaped(document.facts_heading) + "</h2><dl>\n";
    for (const auto& [name, value] : document.facts)
        html += "<dt>" + escaped(name) + "</dt><dd>" + escaped(value) + "</dd>\n";
    return html + "</dl></section></div>\n";
}

std::string closing_of(const Document& document) {
    std::string changes;
    for (const std::string& change : document.changes) changes += change + "\n";
    std::string html = element("pre", document.command);
    if (!changes.empty()) html += "<h3>Its changes to the scenario</h3>" + element("pre", changes);
    return html.empty() ? "" : "<section><h2>To repeat it</h2>" + html + "</section>\n";
}

}  // namespace

std::string html_of(const Document& document, const std::vector<std::string>& files) {
    std::string html = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" "
        "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n{}<style>{}</style></head>\n<body><main>\n{}",
        element("title", document.title), style, opening_of(document));
    auto file = files.begin();
    for (const Chapter& chapter : document.chapters) {
        html += "<section>" + element("h2", chapter.heading) + element("p", chapter.note, "note") +
                html_of(chapter.table) + "<div class=\"plates\">\n";
        for (const Figure& figure : chapter.figures) html += html_of(figure, *file++);
        html += "</div><div class=\"pictures\">\n";
        for (const Picture& picture : chapter.pictures) html += html_of(picture);
        html += "</div></section>\n";
    }
    return html + closing_of(document) +
           element("footer", fmt::format("Made by throng {}. Within a release, the same "
                                         "command gives the same numbers on any machine.",
                                         version())) +
           "</main></body></html>\n";
}

}  // namespace throng::report
