#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/function_ref.h"

// Pictures as inline SVG, for Page::markup().
namespace rinse::report {

struct Bar {
  std::string label;
  uint64_t count;
  // Of a histogram's bin, whose label is its low end.
  std::string high = {};
};

std::string histogram(std::span<const Bar> bins);

// A line for each label, with its count and a bar.
std::string bar_list(std::span<const Bar> bars);

struct Moment {
  std::string label;
  double value;
  // Where the value was expected. Either end may be open.
  std::optional<double> low;
  std::optional<double> high;
  bool is_alarm;
};

// A line through the values, over their bands. An alarm that is far out is drawn at the edge.
std::string timeline(std::span<const Moment> moments, FunctionRef<std::string(double)> print);

struct Node {
  std::string name;
  std::string kind;
  // Those that name no earlier node are drawn as sources.
  std::vector<std::string> inputs;
  std::optional<uint64_t> rows;
  uint64_t exceptions = 0;
};

// From top to bottom, each node below its inputs.
std::string graph(std::span<const Node> steps);

}  // namespace rinse::report
