// The flow parser and the planner. The server's lexer is not at hand, so spaces part the tokens.
#include "core/base/ascii.h"
#include "core/flow/planner.h"
#include "core/flow/program.h"
#include "core/parse/plain.h"
#include "harness.h"

using namespace rinse;
using flow::Token;

namespace {

// Every flow is the one being read.
class Library final : public flow::Library {
 public:
  explicit Library(std::string_view program) : program_(program) {}

  flow::Tokens tokens_of(std::string_view text) const override {
    flow::Tokens tokens;
    parse::for_each_piece(text, " \n", [&](std::string_view piece) {
      Token token{Token::Kind::symbol, std::string(piece), std::string(piece),
                  static_cast<size_t>(piece.data() - text.data())};
      if (ascii::is_letter(piece[0])) token.kind = Token::Kind::word;
      if (ascii::is_digit(piece[0])) token.kind = Token::Kind::constant;
      if (piece.size() > 2 && (piece[0] == '\'' || piece[0] == '"')) {
        token.kind = piece[0] == '"' ? Token::Kind::quoted_word : Token::Kind::string;
        token.value = piece.substr(1, piece.size() - 2);
      }
      tokens.push_back(token);
    });
    return tokens;
  }

  std::string program_of(const Token& /*flow_name*/) const override { return program_; }

 private:
  std::string program_;
};

}  // namespace

void fuzz(std::string_view input) {
  input = input.substr(0, input.find('\0'));
  try {
    const flow::Program program = flow::parse(input, {}, Library(input));
    for (const flow::Step& step : program.steps) {
      if (step.kind == flow::Kind::repeat) flow::round_of(step, 2);
      if (step.kind != flow::Kind::matching) continue;
      const flow::MatchingFacts facts{.sides = {}, .descriptions = program.descriptions};
      flow::describe(flow::plan_matching(step, facts), facts);
    }
  } catch (const flow::ProgramError& error) {
    error.located_in(input);
  } catch (const Error& error) {
    require(error.code() != sqlstate::internal_error, "a refusal is a proper error");
  }
}
