#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "client/files/stream.h"

namespace rinse::client {

// An element's start, as expat gives it. Names are without their prefixes.
struct XmlElement {
  std::string_view name;
  const char** attributes;

  // Empty if it is absent.
  std::string_view operator[](std::string_view attribute) const;
};

// Writes one XML document from another.
class XmlFilter {
 public:
  virtual ~XmlFilter() = default;

  // Empty if the root element is of no interest.
  std::string run(Stream& xml, const std::string& part);

 protected:
  using Attributes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  // False to pass over the element and all inside it.
  virtual bool start(const XmlElement& element) = 0;
  virtual void end(std::string_view name) = 0;
  virtual void text(std::string_view characters) = 0;

  // An attribute without a value is left out.
  void open(std::string_view name, Attributes attributes = {});
  void close(std::string_view name);
  void write_text(std::string_view characters);
  void write_empty(std::string_view name, Attributes attributes);

  // Of the element at hand; 1 for the root.
  int depth() const { return depth_; }
  std::string& output() { return output_; }

 private:
  struct Run;

  std::string output_;
  int depth_ = 0;
};

[[noreturn]] void refuse_large_workbook();

}  // namespace rinse::client
