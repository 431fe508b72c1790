#include "client/workbooks/xml_filter.h"

#include <expat.h>
#include <fmt/core.h>

#include <exception>
#include <memory>

#include "client/failure.h"
#include "client/workbooks/book.h"

namespace rinse::client {
namespace {

constexpr int max_xml_depth = 256;

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

}  // namespace

void refuse_large_workbook() {
  throw Failure(fmt::format("the workbook unpacks to more than {} MB", max_workbook_bytes >> 20),
                "Save the sheet as CSV, which may have any size.");
}

std::string_view XmlElement::operator[](std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (without_prefix(pair[0]) == attribute) return pair[1];
  }
  return {};
}

// The state of expat's callbacks, which no exception may leave.
struct XmlFilter::Run {
  XmlFilter& filter;
  XML_Parser parser;
  // Of the element that is being passed over, or 0.
  int passed_depth = 0;
  std::exception_ptr error = nullptr;

  bool is_over() const { return error || passed_depth == 1; }

  template <typename Step>
  static void guarded(void* self, Step step) {
    Run& run = *static_cast<Run*>(self);
    if (run.is_over()) return;
    try {
      step(run, run.filter);
      if (run.filter.output_.size() > max_workbook_bytes) refuse_large_workbook();
    } catch (...) {
      run.error = std::current_exception();
    }
    if (run.is_over()) XML_StopParser(run.parser, XML_FALSE);
  }

  static void on_start(void* self, const char* name, const char** attributes) {
    guarded(self, [&](Run& run, XmlFilter& filter) {
      if (++filter.depth_ > max_xml_depth) {
        throw Failure(fmt::format("the workbook's XML is nested more than {} deep", max_xml_depth));
      }
      if (run.passed_depth == 0 && !filter.start({without_prefix(name), attributes})) {
        run.passed_depth = filter.depth_;
      }
    });
  }

  static void on_end(void* self, const char* name) {
    guarded(self, [&](Run& run, XmlFilter& filter) {
      if (run.passed_depth == 0) filter.end(without_prefix(name));
      if (run.passed_depth == filter.depth_--) run.passed_depth = 0;
    });
  }

  static void on_text(void* self, const char* characters, int size) {
    guarded(self, [&](Run& run, XmlFilter& filter) {
      if (run.passed_depth == 0) filter.text({characters, static_cast<size_t>(size)});
    });
  }
};

std::string XmlFilter::run(Stream& xml, const std::string& part) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                       XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  Run run{*this, parser.get()};
  XML_SetUserData(parser.get(), &run);
  XML_SetElementHandler(parser.get(), Run::on_start, Run::on_end);
  XML_SetCharacterDataHandler(parser.get(), Run::on_text);
  for (bool is_last = xml.peek(1).empty(); !is_last && !run.is_over();) {
    const std::string_view chunk = xml.peek(1);
    is_last = chunk.empty();
    const XML_Status status =
        XML_Parse(parser.get(), chunk.data(), static_cast<int>(chunk.size()), is_last ? 1 : 0);
    xml.skip(chunk.size());
    if (status == XML_STATUS_ERROR && !run.is_over()) {
      throw Failure(fmt::format("the workbook is damaged, in {}: {}", part,
                                XML_ErrorString(XML_GetErrorCode(parser.get()))),
                    "Open it in a spreadsheet program, and save it again.");
    }
  }
  if (run.error) std::rethrow_exception(run.error);
  return std::move(output_);
}

void XmlFilter::open(std::string_view name, Attributes attributes) {
  output_.append("<").append(name);
  for (const auto& [key, value] : attributes) {
    if (value.empty()) continue;
    output_.append(" ").append(key).append("=\"");
    write_text(value);
    output_ += '"';
  }
  output_ += '>';
}

void XmlFilter::close(std::string_view name) { output_.append("</").append(name).append(">"); }

void XmlFilter::write_text(std::string_view characters) {
  for (const char c : characters) {
    switch (c) {
      case '&': output_ += "&amp;"; break;
      case '<': output_ += "&lt;"; break;
      case '"': output_ += "&quot;"; break;
      default: output_ += c;
    }
  }
}

void XmlFilter::write_empty(std::string_view name, Attributes attributes) {
  open(name, attributes);
  output_.insert(output_.size() - 1, "/");
}

}  // namespace rinse::client
