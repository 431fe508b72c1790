#pragma once

#include <type_traits>
#include <utility>

namespace rinse {

template <typename Signature>
class FunctionRef;

// A callback parameter that neither owns nor allocates: C++26's std::function_ref. Having no
// destructor, it may also sit in a frame that PostgreSQL's longjmp crosses.
template <typename Result, typename... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <typename Callable>
  requires std::is_invocable_r_v<Result, const Callable&, Arguments...> FunctionRef(
      const Callable& callable)
      : callable_(&callable), invoke_([](const void* erased, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(erased))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const {
    return invoke_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Arguments...);
};

}  // namespace rinse
