#include <algorithm>
#include <set>

#include "client/files/zip.h"
#include "harness.h"
#include "unit/client/reading.h"

using namespace rinse;

namespace {

// The parts of a workbook, which the input gives between backticks, so that they mutate as XML.
std::string as_workbook(std::string_view input) {
  client::ZipWriter zip;
  if (input.starts_with("<document-content")) {
    zip.add("META-INF/manifest.xml", "<manifest/>");
    zip.add("content.xml", input);
    return zip.finish();
  }
  zip.add("_rels/.rels", R"(<R><R Id="w" Type="officeDocument" Target="xl/workbook.xml"/></R>)");
  zip.add("xl/_rels/workbook.xml.rels", R"(<R><R Id="1" Type="worksheet" Target="1.xml"/>
    <R Id="2" Type="sharedStrings" Target="2.xml"/><R Id="3" Type="styles" Target="3.xml"/></R>)");
  for (const char* part : {"xl/workbook.xml", "xl/1.xml", "xl/2.xml", "xl/3.xml"}) {
    const size_t end = std::min(input.find('`'), input.size());
    zip.add(part, input.substr(0, end));
    input.remove_prefix(std::min(end + 1, input.size()));
  }
  return zip.finish();
}

}  // namespace

void fuzz(std::string_view input) {
  // A seed is one line, so it has a tilde for a line feed.
  std::string file(input);
  std::replace(file.begin(), file.end(), '~', '\n');
  const test::Reading reading(file.starts_with('<') ? as_workbook(file) : file);
  if (!reading.failure.empty() || file.starts_with("PK")) return;

  const std::set<std::string> names(reading.columns.begin(), reading.columns.end());
  require(names.size() == reading.columns.size(), "no two columns have one name");
  for (const std::string& name : names) {
    require(!name.empty() && name.size() <= 63, "PostgreSQL takes a name as it is");
  }
  for (const std::vector<std::string>& row : reading.rows) {
    require(row.size() <= names.size(), "each field has a column");
    for (const std::string& field : row) {
      require(field.find_first_of(std::string_view("\0\xC0\xC1\xFE\xFF", 5)) == std::string::npos,
              "a value has no NUL, and none of the splitter's stand-ins");
    }
  }
}
