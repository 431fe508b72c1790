#include "core/report/page.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "core/text/utf8.h"

namespace rinse::report {
namespace {

constexpr std::string_view style_sheet = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2530; max-width: 72rem; margin: 0 auto;
       padding: 1rem 1.25rem 3rem; overflow-wrap: anywhere }
h1 { margin-bottom: 0 }
h2 { margin: 2.2rem 0 .6rem; border-bottom: 2px solid #1f6f8b }
h3 { margin: 1.2rem 0 .2rem }
h4 { margin: .4rem 0 .2rem; font-size: .8rem; color: #566270; text-transform: uppercase }
h2, h3, h4 { break-after: avoid }
p { margin: .2rem 0 .6rem; color: #566270 }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .25rem .9rem .25rem 0;
         border-bottom: 1px solid #e1e6eb; overflow-wrap: break-word; white-space: pre-wrap }
th { font-size: .8rem; color: #566270 }
tr, section { break-inside: avoid }
pre { font-size: .82rem; white-space: pre-wrap }
.wide { overflow-x: auto }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
td.code, .bars td:first-child { font: .82rem/1.6 ui-monospace, monospace; white-space: pre-wrap;
                                overflow-wrap: anywhere }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); gap: 0 2rem }
.bars { table-layout: fixed }
.bars td { border: 0; padding: 0 .5rem 0 0 }
.bars td:first-child { width: 56% }
.bars td:last-child { width: 18%; padding: 0 }
svg { max-width: 100%; height: auto; font-size: 12px }
svg rect { fill: #1f6f8b }
svg text { fill: #1c2530 }
.timeline { font-size: 10px }
.timeline rect { fill: #d5e7ee; shape-rendering: crispEdges }
.timeline polyline { fill: none; stroke: #1f6f8b }
.timeline circle { fill: #1f6f8b }
.timeline .bad { fill: #c7350a }
.graph rect { fill: #eaf3f6; stroke: #1f6f8b }
.graph .source rect { fill: #fff; stroke: #8894a0 }
.graph path { fill: none; stroke: #8894a0; stroke-width: 1.5 }
.graph .name { font-weight: 600; font-size: 14px }
.graph .bad { fill: #a3320b }
@media screen and (max-width: 40rem) {
  .wide thead { display: none }
  .wide tr { display: block; padding: .4rem 0; border-bottom: 1px solid #e1e6eb }
  .wide td { display: block; border: 0; padding: 0; text-align: left; overflow-wrap: anywhere }
  .wide td::before { content: attr(data-title) ": "; font: .8rem system-ui; color: #566270 }
  .wide td:empty { display: none }
}
@media print { body { font-size: 11px; padding: 0 } .wide { overflow: visible } }
)";

std::string_view class_of(Grid::Style style) {
  switch (style) {
    case Grid::Style::number: return " class=\"number\"";
    case Grid::Style::code: return " class=\"code\"";
    default: return "";
  }
}

}  // namespace

std::string escaped(std::string_view text, size_t max_characters) {
  const std::string_view shown = utf8::prefix(text, max_characters);
  std::string html;
  for (size_t at = 0; at < shown.size();) {
    const char32_t c = utf8::next(shown, at);
    // Only ASCII is written, so the page reads the same in any client encoding.
    if (c >= 0x7F || (c < ' ' && c != '\n') || c == '<' || c == '>' || c == '&' || c == '"' ||
        c == '\'') {
      html += fmt::format("&#{};", static_cast<uint32_t>(c));
    } else {
      html += static_cast<char>(c);
    }
  }
  return shown.size() < text.size() ? html + "&#8230;" : html;
}

std::string grouped(uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

Page::Page(std::string_view title, std::string_view subtitle)
    : html_(fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title><style>{}</style></head><body>
)",
                        escaped(title), style_sheet)) {
  heading(1, title);
  note(subtitle);
}

void Page::heading(int level, std::string_view text) {
  html_ += fmt::format("<h{0}>{1}</h{0}>\n", level, escaped(text));
}

void Page::note(std::string_view text) { html_ += fmt::format("<p>{}</p>\n", escaped(text)); }

void Page::grid(const Grid& grid, std::string_view if_empty) {
  if (grid.rows.empty()) return note(if_empty);
  html_ += "<div class=\"wide\"><table><thead><tr>";
  for (const Grid::Heading& heading : grid.headings) {
    html_ += fmt::format("<th{}>{}</th>", class_of(heading.style), escaped(heading.title));
  }
  html_ += "</tr></thead>\n";
  for (const auto& row : grid.rows) {
    check_interrupts();
    html_ += "<tr>";
    for (size_t i = 0; i < grid.headings.size(); ++i) {
      const Grid::Heading& heading = grid.headings[i];
      // SQL that is cut short would not run.
      const size_t limit = heading.style == Grid::Style::code ? 20000 : 300;
      html_ += fmt::format("<td data-title=\"{}\"{}>{}</td>", escaped(heading.title),
                           class_of(heading.style), escaped(row[i].value_or(""), limit));
    }
    html_ += "</tr>\n";
  }
  html_ += "</table></div>\n";
}

std::string Page::finish() && { return std::move(html_) + "</body></html>\n"; }

}  // namespace rinse::report
