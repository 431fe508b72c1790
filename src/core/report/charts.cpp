#include "core/report/charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/report/page.h"

namespace rinse::report {
namespace {

// The share of the longest bar, but never so small that a rare value vanishes.
double scaled(const Bar& bar, std::span<const Bar> bars) {
  uint64_t most = 1;
  for (const Bar& other : bars) most = std::max(most, other.count);
  return bar.count == 0
             ? 0
             : std::max(0.015, static_cast<double>(bar.count) / static_cast<double>(most));
}

constexpr int node_width = 190;
constexpr int node_height = 48;
constexpr int column_pitch = node_width + 40;
constexpr int row_pitch = node_height + 30;

struct Place {
  int row;
  int column;

  int left() const { return 1 + column * column_pitch; }
  int top() const { return 1 + row * row_pitch; }
};

// A line that passes other rows keeps to the lane beside the nodes.
std::string edge(Place from, Place to) {
  const int x1 = from.left() + node_width / 2;
  const int x2 = to.left() + node_width / 2;
  const int y1 = from.top() + node_height;
  const int y2 = to.top();
  const int lane = from.left() + node_width + 20;
  const std::string way = to.row == from.row + 1 ? fmt::format("V{}", y1 + 12)
                                                 : fmt::format("V{}H{}V{}", y1 + 8, lane, y2 - 14);
  return fmt::format(R"(<path d="M{} {}{}H{}V{}m-4 -6l4 6l4 -6"/>)", x1, y1, way, x2, y2);
}

std::string box(const Node& node, Place place, bool is_source) {
  const std::string rows = node.rows ? fmt::format(", {} rows", grouped(*node.rows)) : "";
  const std::string exceptions =
      node.exceptions == 0
          ? ""
          : fmt::format(R"(<text class="bad" x="{}" y="19" text-anchor="end">{} aside</text>)",
                        node_width - 8, grouped(node.exceptions));
  return fmt::format(
      R"svg(<g{} transform="translate({} {})"><title>{}</title><rect width="{}" height="{}" rx="6"/>)svg"
      R"(<text class="name" x="8" y="19">{}</text><text x="8" y="38">{}{}</text>{}</g>)",
      is_source ? R"( class="source")" : "", place.left(), place.top(), escaped(node.name),
      node_width, node_height, escaped(node.name, node.exceptions == 0 ? 20 : 12),
      escaped(node.kind), rows, exceptions);
}

// The ends of a timeline's axis. They take in the sound values and the last band, and those alarms
// that are near enough not to flatten the rest.
std::pair<double, double> axis_of(std::span<const Moment> moments) {
  const Moment& last = moments.back();
  std::vector<double> values = {last.low.value_or(last.value), last.high.value_or(last.value)};
  for (const Moment& moment : moments) {
    if (!moment.is_alarm) values.push_back(moment.value);
  }
  auto [low, high] = std::ranges::minmax(values);
  const Moment reach{"", 0, 3 * low - 2 * high, 3 * high - 2 * low, false};
  for (const Moment& moment : moments) {
    if (moment.value < reach.low || moment.value > reach.high) continue;
    low = std::min(low, moment.value);
    high = std::max(high, moment.value);
  }
  return {low, high > low ? high : low + std::max(1.0, std::abs(low))};
}

}  // namespace

std::string timeline(std::span<const Moment> moments, FunctionRef<std::string(double)> print) {
  if (moments.empty()) return "";
  constexpr double left = 52;
  constexpr double top = 10;
  constexpr double bottom = 88;
  const std::pair<double, double> axis = axis_of(moments);
  const double pitch = (300 - left) / static_cast<double>(moments.size());
  const auto y_of = [&](double value) {
    const double y = bottom - (bottom - top) * (value - axis.first) / (axis.second - axis.first);
    return std::clamp(y, top - 7, bottom + 7);
  };
  std::string bands;
  std::string line;
  std::string dots;
  double x = left;
  for (const Moment& moment : moments) {
    if (moment.low || moment.high) {
      const double y = y_of(moment.high.value_or(INFINITY));
      bands += fmt::format(R"(<rect x="{:.2f}" y="{:.1f}" width="{:.2f}" height="{:.1f}"/>)", x, y,
                           pitch, y_of(moment.low.value_or(-INFINITY)) - y);
    }
    if (!moment.is_alarm) line += fmt::format("{:.1f},{:.1f} ", x + pitch / 2, y_of(moment.value));
    dots += fmt::format(R"(<circle{} cx="{:.1f}" cy="{:.1f}"><title>{}: {}</title></circle>)",
                        moment.is_alarm ? R"( class="bad" r="3")" : R"( r="2")", x + pitch / 2,
                        y_of(moment.value), escaped(moment.label), escaped(print(moment.value)));
    x += pitch;
  }
  const auto label = [](double at_x, double at_y, const char* anchor, const std::string& text) {
    return fmt::format(R"(<text x="{}" y="{}" text-anchor="{}">{}</text>)", at_x, at_y, anchor,
                       escaped(text, 20));
  };
  return fmt::format(
      R"(<svg class="timeline" viewBox="0 0 300 112" width="340" role="img" aria-label="Timeline">)"
      R"({}<polyline points="{}"/>{}{}{}{}{}</svg>)",
      bands, line, dots, label(left - 4, top + 4, "end", print(axis.second)),
      label(left - 4, bottom + 4, "end", print(axis.first)),
      label(left, 109, "start", moments.front().label),
      label(300, 109, "end", moments.back().label));
}

std::string histogram(std::span<const Bar> bins) {
  if (bins.empty()) return "";
  constexpr double width = 300;
  constexpr double height = 90;
  const double pitch = width / static_cast<double>(bins.size());
  std::string svg = R"(<svg viewBox="0 0 300 108" width="340" role="img" aria-label="Histogram">)";
  for (size_t i = 0; i < bins.size(); ++i) {
    const double tall = height * scaled(bins[i], bins);
    svg += fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{} to {}: {}</title></rect>)",
        pitch * static_cast<double>(i), height - tall, std::min(pitch - 1, 60.0), tall,
        escaped(bins[i].label, 40), escaped(bins[i].high, 40), grouped(bins[i].count));
  }
  return svg +
         fmt::format(
             R"(<text y="105">{}</text><text x="300" y="105" text-anchor="end">{}</text></svg>)",
             escaped(bins.front().label, 20), escaped(bins.back().high, 20));
}

std::string bar_list(std::span<const Bar> bars) {
  std::string html = R"(<table class="bars">)";
  for (const Bar& bar : bars) {
    html += fmt::format(
        R"(<tr><td>{}</td><td class="number">{}</td><td><svg viewBox="0 0 100 18" aria-hidden="true">)"
        R"(<rect width="{:.1f}" height="18"/></svg></td></tr>)",
        escaped(bar.label, 44), grouped(bar.count), 100 * scaled(bar, bars));
  }
  return html + "</table>";
}

std::string graph(std::span<const Node> steps) {
  std::map<std::string, Place> places;
  std::vector<int> nodes_in_row;
  std::string edges;
  std::string boxes;
  const auto add = [&](const Node& node, int row, bool is_source) {
    nodes_in_row.resize(std::max<size_t>(nodes_in_row.size(), row + 1));
    const Place place{row, nodes_in_row[row]++};
    boxes += box(node, place, is_source) + '\n';
    return places[node.name] = place;
  };
  for (const Node& step : steps) {
    std::vector<Place> inputs;
    int row = 0;
    for (const std::string& input : step.inputs) {
      const auto known = places.find(input);
      inputs.push_back(known != places.end() ? known->second
                                             : add({input, "source", {}, {}}, 0, true));
      row = std::max(row, inputs.back().row + 1);
    }
    const Place place = add(step, row, false);
    for (const Place input : inputs) edges += edge(input, place);
  }
  if (nodes_in_row.empty()) return "";
  const int width = column_pitch * *std::max_element(nodes_in_row.begin(), nodes_in_row.end());
  return fmt::format(
      R"(<svg class="graph" viewBox="0 0 {0} {1}" width="{0}" role="img" aria-label="Steps">{2}{3}</svg>)",
      width, row_pitch * nodes_in_row.size() - 26, edges, boxes);
}

}  // namespace rinse::report
