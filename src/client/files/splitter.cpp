#include "client/files/splitter.h"

#include <new>

#include "client/files/lines.h"

namespace rinse::client {
namespace {

// Bytes that no UTF-8 text has, which stand in for characters that libcsv is to take as text.
constexpr char hidden_return = '\xC0';
constexpr char hidden_line_feed = '\xC1';
constexpr char hidden_quote = '\xFE';

// Of the character at which strict parsing stopped: the quote of 5" pipe, which can open nothing.
bool is_inside_unquoted_field(std::string_view line, size_t at, const Dialect& dialect) {
  const size_t before = line.substr(0, at).find_last_not_of(' ');
  return line[at] == dialect.quote && before != std::string_view::npos &&
         line[before] != dialect.quote && line[before] != dialect.delimiter;
}

std::string replaced(std::string_view text, const std::string& from, const std::string& to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

}  // namespace

std::string_view body_of(std::string_view line) {
  while (!line.empty() && is_line_break(line.back())) line.remove_suffix(1);
  return line;
}

bool has_inner_break(std::string_view line) {
  line = body_of(line);
  return line.find('\r') != std::string_view::npos || line.find('\n') != std::string_view::npos;
}

Splitter::Outcome Splitter::feed(std::string_view line) {
  const auto on_field = [](void* field, size_t size, void* self) {
    static_cast<Splitter*>(self)->record_.add({static_cast<const char*>(field), size});
  };
  const auto on_end = [](int /*terminator*/, void* self) {
    static_cast<Splitter*>(self)->has_ended_ = true;
  };
  const auto take = [&](size_t from, size_t count) {
    return from + csv_parse(&parser_, line.data() + from, count, on_field, on_end, this);
  };
  for (size_t at = take(0, line.size()); at < line.size(); at = take(at, line.size() - at)) {
    if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    record_.marks.has_stray_quotes = true;
    if (!is_inside_unquoted_field(line, at, dialect_)) return Outcome::broken;
    const int options = csv_get_opts(&parser_);
    csv_set_opts(&parser_, options & ~CSV_STRICT);
    at = take(at, 1);
    csv_set_opts(&parser_, options);
  }
  // The last line may have no line end.
  if (line.empty() || !is_line_break(line.back())) return feed("\n");
  return has_ended_ ? Outcome::ended : Outcome::in_quotes;
}

Splitter::Outcome Splitter::parse(std::string_view line) {
  has_ended_ = false;
  Outcome outcome = Outcome::broken;
  if (has_inner_break(line)) {
    std::string hidden(line);
    for (char& c : std::span(hidden.data(), body_of(line).size())) {
      if (is_line_break(c)) c = c == '\r' ? hidden_return : hidden_line_feed;
    }
    outcome = feed(hidden);
    hides_breaks_ = true;
  } else {
    outcome = feed(line);
  }
  if (outcome == Outcome::ended && hides_breaks_) {
    record_.replace(hidden_return, '\r');
    record_.replace(hidden_line_feed, '\n');
  }
  is_ready_ = outcome == Outcome::ended && quotes_ == Quotes::strict;
  return outcome;
}

Splitter::Outcome Splitter::read(std::string_view line, Quotes quotes) {
  if (!is_ready_ || quotes != Quotes::strict) {
    quotes_ = quotes;
    csv_free(&parser_);
    csv_init(&parser_, CSV_REPALL_NL | (quotes == Quotes::strict ? CSV_STRICT : 0));
    csv_set_delim(&parser_, dialect_.delimiter);
    csv_set_quote(&parser_, quotes == Quotes::ordinary_text ? no_quote : dialect_.quote);
    csv_set_blk_size(&parser_, 64 << 10);
    // Spaces are part of a value, unless they stand in the way of its quotes.
    if (quotes == Quotes::lenient) {
      csv_set_space_func(&parser_, [](unsigned char c) -> int { return c == ' '; });
    } else {
      csv_set_space_func(&parser_, [](unsigned char /*c*/) { return 0; });
    }
  }
  hides_breaks_ = false;
  record_.clear();
  record_.marks.has_quotes = line.find(dialect_.quote) != std::string_view::npos;
  return parse(line);
}

Splitter::Outcome Splitter::start(std::string_view line) {
  const Outcome outcome = read(line, Quotes::strict);
  if (!record_.marks.has_stray_quotes) return outcome;
  const char quote = dialect_.quote;
  const char delimiter = dialect_.delimiter;
  const std::string closed_up = replaced(line, {delimiter, ' ', quote}, {delimiter, quote});
  // As MySQL and many scripts write it.
  const std::string doubled = replaced(closed_up, {'\\', quote}, {quote, quote});
  if (doubled != closed_up && read(doubled, Quotes::strict) == Outcome::ended &&
      !record_.marks.has_stray_quotes) {
    return Outcome::ended;
  }
  return read(closed_up, Quotes::strict);
}

bool Splitter::read_with_a_quote_as_text(std::string_view line, size_t width) {
  constexpr int max_tries = 64;
  std::string hidden(line);
  int tries = 0;
  for (size_t at = 0; at < hidden.size() && tries < max_tries; ++at) {
    if (hidden[at] != dialect_.quote || (at > 0 && hidden[at - 1] != dialect_.delimiter)) continue;
    ++tries;
    hidden[at] = hidden_quote;
    if (read(hidden, Quotes::strict) == Outcome::ended && (width == 0 || record_.size() == width)) {
      record_.replace(hidden_quote, dialect_.quote);
      return true;
    }
    hidden[at] = dialect_.quote;
  }
  return false;
}

void Splitter::read_alone(std::string_view line, size_t width) {
  const auto fits = [&](Outcome outcome, size_t fields) {
    return outcome == Outcome::ended && (fields == 0 || record_.size() == fields);
  };
  if (start(line) == Outcome::ended) return;
  const auto read_as = [&](size_t fields) {
    return fits(read(line, Quotes::lenient), fields) || read_with_a_quote_as_text(line, fields) ||
           fits(read(line, Quotes::ordinary_text), fields);
  };
  if (!read_as(width)) read_as(0);
  record_.marks.has_quotes = record_.marks.has_stray_quotes = true;
}

}  // namespace rinse::client
