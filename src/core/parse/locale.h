#pragma once

#include <string_view>

#include "core/parse/calendar_words.h"
#include "core/parse/date.h"
#include "core/parse/number.h"

namespace rinse::parse {

// How a language and region write dates and numbers, by ICU. It takes a millisecond to make.
class Locale {
 public:
  // Takes "de", "pt-BR" or "fr_CH.UTF-8". Throws when ICU lacks the language.
  explicit Locale(std::string_view name);

  const CalendarWords& words() const { return words_; }
  DateOrder date_order() const { return date_order_; }
  // "pt" for "pt-BR".
  std::string_view language() const { return std::string_view(id_).substr(0, id_.find('_')); }
  NumberOptions numbers() const { return numbers_; }

 private:
  std::string id_;
  CalendarWords words_;
  DateOrder date_order_;
  NumberOptions numbers_;
};

}  // namespace rinse::parse
