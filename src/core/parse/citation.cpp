#include "core/parse/citation.h"

#include <algorithm>

#include "core/base/ascii.h"
#include "core/parse/citation_words.h"
#include "core/parse/name_words.h"
#include "core/parse/plain.h"
#include "core/text/tidy.h"

namespace rinse::parse {
namespace citation {
namespace {

constexpr size_t max_bytes = 100'000;

// Without the quotes around it and the punctuation after it.
std::string bare(std::string_view text, bool keeps_period = false) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const char* end : {",", ";", ":", " ", " -", " –"}) take_suffix(text, end);
    if (!keeps_period) take_suffix(text, ".");
  }
  return std::string(text);
}

std::string unquoted(std::string_view text) {
  for (const char* quote : {"\"", "“", "‘‘", "‘", "«", "„", "``", "`", "''", "'"}) {
    if (take_prefix(text, quote)) break;
  }
  const std::string inside = bare(text);
  text = inside;
  for (const char* quote : {"\"", "”", "’’", "’", "»", "“", "''", "'"}) {
    if (take_suffix(text, quote)) break;
  }
  return bare(trimmed(text));
}

// Reads from left to right: label, authors, date, title, venue.
class CitationParser {
 public:
  explicit CitationParser(std::string_view text) : t_(text), size_(t_.size()) {}

  Citation parse() {
    const int start = past_label();
    int at = read_authors(start);
    at = read_date(at);
    const Title title = find_title(t_, at);
    found_.title =
        title.is_quoted ? unquoted(t_.text(at, title.end)) : bare(t_.text(at, title.end));
    const Span venue = find_venue(t_, read_date(title.end), title);
    const std::string_view written = t_.text(venue.begin, venue.end);
    found_.venue = t_[venue.begin].opens_quote ? unquoted(written) : bare(written);
    venue_end_ = venue.end;
    if (!found_.year) read_last_year();
    for (int i = title.end; i < size_; ++i) read_locator(i);
    return std::move(found_);
  }

 private:
  // "[12]", "12." or "[Smi90]"
  int past_label() const {
    const Token& first = t_[0];
    if (first.text.starts_with('[')) {
      for (int at = 0; at < 6; ++at) {
        if (t_[at].closes_bracket) return at + 1;
      }
    }
    return first.letters == 0 && first.year == 0 && !first.opens_quote ? 1 : 0;
  }

  bool is_undated(int at) const { return t_[at].key == "nd"_key && t_[at].capitals == 0; }

  // Styles that put the year after the authors mark their end, whoever they are.
  int start_of_early_date(int start) const {
    int small_words = 0;
    for (int at = start + 1; at < size_ - 1; ++at) {
      const Token& word = t_[at];
      if (word.year != 0 || is_undated(at)) {
        const bool is_marked = word.opens_bracket || t_[at - 1].stop != 0 || word.stop != 0;
        const bool is_last = t_[at + 1].letters == 0 && !t_[at + 1].opens_quote;
        return is_marked && !is_last && !word.in_brackets && !t_[at + 1].is(locator) ? at : 0;
      }
      if (word.opens_quote || word.digits > 0) break;
      const bool is_name = word.capitals > 0 || word.capitalized || word.key == 0 ||
                           word.is(conjunction | editor) || word.key == "al"_key ||
                           (word.name_traits & name_word::particle) != 0;
      if (!is_name && ++small_words > 3) break;
      const bool ends_sentence =
          t_[at - 1].letters > 3 && !t_[at - 1].may_be_initials() && t_.is_full_stop(at - 1);
      if (ends_sentence && !word.is(editor)) break;
    }
    return 0;
  }

  bool has_only_names(int begin, int end) const {
    int run = 0;
    for (int at = begin; at < end; ++at) {
      const Token& word = t_[at];
      if (word.is(function_word) && !word.may_be_initials() && word.name_traits == 0) return false;
      if (word.stop == ':' || word.is(publisher | periodical) > word.may_be_initials()) {
        return false;
      }
      run = word.stop != 0 || word.is_conjunction() || word.may_be_initials() ? 0 : run + 1;
      if (run > 2) return false;
    }
    return true;
  }

  // A quotation soon after `start` that follows punctuation; else `start`.
  int next_quote(int start) const {
    for (int at = start; at < start + 12; ++at) {
      if (t_[at].opens_quote) return t_[at - 1].stop == 0 ? start : at;
      if (t_[at].digits > 0) break;
    }
    return start;
  }

  int read_authors(int start) {
    int end = end_of_authors(t_, start);
    const int date = start_of_early_date(start);
    if (date > 0 && (end == start || end >= date || has_only_names(end, date))) {
      end = date;
    } else if (const int quote = next_quote(end); end > start && has_only_names(end, quote)) {
      end = quote;
    } else if (end == start && !t_[start].opens_quote) {
      end = end_of_organization(start);
    }
    const bool are_editors =
        t_[end - 1].is(editor) && end - 1 > start && !t_[end - 1].may_be_initials();
    const int last = are_editors ? end - 1 : end;
    found_.authors =
        bare(t_.text(start, last), t_[last - 1].may_be_initials() || t_[last - 1].key == "al"_key);
    const bool marks_editors = t_[end].is(editor) && (t_[end].stop != 0 || t_[end].closes_bracket);
    return marks_editors ? end + 1 : end;
  }

  // "World Health Organization. Title", which needs a title to follow.
  int end_of_organization(int start) const {
    for (int at = start; at < start + 10 && at + 2 < size_; ++at) {
      const Token& word = t_[at];
      if (!word.capitalized && word.letters > 3) break;
      if (t_.is_full_stop(at) || (word.stop == ',' && (at == start || t_[at + 1].opens_quote))) {
        return at + 1;
      }
    }
    return start;
  }

  // "(2010).", "2010a," or "(2010, May 3)."
  int read_date(int at) {
    if (found_.year) return at;
    const Token& first = t_[at];
    if (!first.opens_bracket) {
      if (is_undated(at)) return at + 1;
      if (first.year == 0 || (first.stop == 0 && !t_[at + 1].capitalized)) return at;
      if (first.stop == 0 && t_[at + 1].capitals > 1) return at;  // "2004 ACM Conference"
      found_.year = first.year;
      return at + 1;
    }
    int end = at + 1;
    while (t_[end].in_brackets && end < at + 6) ++end;
    bool is_date = is_undated(at) || first.is(in | note) || key_of(t_.text(at, end)) == "sd"_key;
    for (int i = end - 1; i >= at; --i) {
      if (t_[i].year != 0) found_.year = t_[i].year;
    }
    is_date |= found_.year.has_value();
    return is_date && t_[end - 1].closes_bracket ? end : at;
  }

  // The last year that is not a page or the day when a link was read, unless one is in brackets.
  void read_last_year() {
    for (int at = 0; at < size_; ++at) {
      const Token& word = t_[at];
      const bool is_access = word.key == "accessed"_key || word.key == "retrieved"_key ||
                             word.key == "consulte"_key || word.key == "reprinted"_key ||
                             word.key == "reprint"_key;
      if (is_access && found_.year) return;
      if (word.year == 0 || (t_[at - 1].is(locator) && t_[at - 1].stop != ',' && found_.year)) {
        continue;
      }
      if (found_.year && t_[at - 1].is_number() && t_[at - 1].stop == ':') continue;
      found_.year = word.year;
      if (word.closes_bracket && venue_end_ > 0 && at >= venue_end_) return;
    }
  }

  // The volume, pages and DOI in such words as "12(3):45-67", "2009;7:27", "vol. 3" and "pp. 4-9".
  void read_locator(int at) {
    const Token& word = t_[at];
    std::string_view text = word.text;
    if (text.find('/') != text.npos) {
      const size_t doi = text.find("10.");
      if (doi < text.rfind('/') && word.digits > 5) found_.doi = bare(text.substr(doi));
      return;
    }
    if (!word.is_number() || t_[at - 1].key == "isbn"_key) return;
    const WordKey label = t_[at - 1].key;
    const size_t semicolon = text.find(';');
    const bool follows_year = word.year != 0 && word.digits > 4 && semicolon != text.npos;
    if (follows_year) text.remove_prefix(semicolon + 1);
    const std::string written = bare(text);
    const std::string last = written.substr(written.find_last_of(":(") + 1);
    const bool is_range = last.find('-') != last.npos || last.find("–") != last.npos;
    const bool is_page = label == "p"_key || label == "pp"_key || label == "pages"_key;
    const bool is_issue = last.ends_with(')') && last.size() < written.size();
    if (found_.pages.empty() && (is_page || (is_range && !is_issue))) {
      found_.pages = last.substr(0, last.find(')'));
    }
    const bool follows_venue = (at == venue_end_ || t_[at - 1].stop == ';') && word.year == 0 &&
                               !(is_range && last == written);
    if (found_.volume.empty() && (follows_year || follows_venue || label == "v"_key ||
                                  label == "vol"_key || label == "volume"_key)) {
      found_.volume = text.substr(0, text.find_first_not_of("0123456789"));
    }
  }

  Tokens t_;
  int size_;
  Citation found_;
  int venue_end_ = 0;
};

}  // namespace
}  // namespace citation

Citation parse_citation(std::string_view value) {
  const std::string text = text::tidy(value);
  Citation refused;
  if (text.size() > citation::max_bytes) {
    refused.fault = "it is too long for a citation";
    return refused;
  }
  Citation found = citation::CitationParser(text).parse();
  const int parts =
      !found.authors.empty() + !found.title.empty() + !found.venue.empty() + found.year.has_value();
  if (parts >= 2) return found;
  refused.fault = "it has fewer than two of authors, title, venue and year";
  return refused;
}

}  // namespace rinse::parse
