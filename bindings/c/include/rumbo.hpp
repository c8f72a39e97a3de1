// Ownership and ranges for rumbo.h, in C++17.
//
// Each helper takes a C function and its arguments, less the ones for the result. A handle stands for
// its pointer, a std::string for its text, and a contiguous range for an array and its length.
//
//   rumbo::Walls walls = rumbo::get(rumbo_walls_polygon, corners);
//   if (auto hit = rumbo::find(rumbo_walls_cast, walls, RUMBO_ALL_LAYERS, 0, 0, 500, 0)) ...
//   for (RumboShip ship : rumbo::list(rumbo_run_ships, run, 1)) ...
//
// An error throws rumbo::Error. Where exceptions are switched off, it prints its message and aborts.

#ifndef RUMBO_HPP
#define RUMBO_HPP

#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "rumbo.h"

namespace rumbo {

class Error : public std::runtime_error {
public:
  Error(RumboStatus status, const char *message) : std::runtime_error(message), status_(status) {}
  RumboStatus status() const noexcept { return status_; }

private:
  RumboStatus status_;
};

template <class T> struct Free;
template <class T> using Handle = std::unique_ptr<T, Free<T>>;

#define RUMBO_HANDLE(Name, name) \
  template <> struct Free<Rumbo##Name> { \
    void operator()(Rumbo##Name *handle) const noexcept { rumbo_##name##_free(handle); } \
  }; \
  using Name = Handle<Rumbo##Name>

RUMBO_HANDLE(Circles, circles);
RUMBO_HANDLE(Clock, clock);
RUMBO_HANDLE(Crowd, crowd);
RUMBO_HANDLE(Field, field);
RUMBO_HANDLE(Follower, follower);
RUMBO_HANDLE(Level, level);
RUMBO_HANDLE(Loader, loader);
RUMBO_HANDLE(Loading, loading);
RUMBO_HANDLE(Mover, mover);
RUMBO_HANDLE(Route, route);
RUMBO_HANDLE(Router, router);
RUMBO_HANDLE(Run, run);
RUMBO_HANDLE(Search, search);
RUMBO_HANDLE(Servo, servo);
RUMBO_HANDLE(Shots, shots);
RUMBO_HANDLE(Stage, stage);
RUMBO_HANDLE(Turret, turret);
RUMBO_HANDLE(Walls, walls);
RUMBO_HANDLE(Wander, wander);

#undef RUMBO_HANDLE

namespace detail {

[[noreturn]] inline void fail(RumboStatus status, const char *message) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  throw Error(status, message);
#else
  std::fprintf(stderr, "rumbo: %s (status %d)\n", message, static_cast<int>(status));
  std::abort();
#endif
}

inline RumboStatus check(RumboStatus status) {
  if (status < RUMBO_OK) fail(status, rumbo_message());
  return status;
}

template <class T, class = void> inline constexpr bool is_range = false;
template <class T>
inline constexpr bool is_range<T, std::void_t<decltype(std::data(std::declval<T &>()))>> =
    !std::is_convertible_v<T &, const char *>;

template <class T> inline constexpr bool is_handle = false;
template <class T> inline constexpr bool is_handle<Handle<T>> = true;

// The C arguments that one C++ argument stands for.
template <class T> auto expand(T &value) {
  if constexpr (is_handle<std::remove_const_t<T>>) {
    return std::make_tuple(value.get());
  } else if constexpr (std::is_same_v<std::remove_const_t<T>, std::string>) {
    return std::make_tuple(value.c_str());
  } else if constexpr (is_range<T>) {
    const auto length = static_cast<uint32_t>(std::size(value));
    if (length != std::size(value)) fail(RUMBO_ERROR_TOO_LARGE, "a range has 2^32 items or more");
    return std::make_tuple(std::data(value), length);
  } else {
    return std::make_tuple(value);
  }
}

template <class... P, class... A> RumboStatus invoke(RumboStatus (*function)(P...), A &&...arguments) {
  auto expanded = std::tuple_cat(expand(arguments)...);
  static_assert(std::tuple_size_v<decltype(expanded)> == sizeof...(P), "wrong number of arguments");
  return std::apply(function, expanded);
}

// What the parameter that is `Back` from the end points at.
template <std::size_t Back, class... P>
using Output = std::remove_pointer_t<std::tuple_element_t<sizeof...(P) - Back, std::tuple<P...>>>;

// A handle that a function makes is owned. The one from rumbo_run_shots stays the run's.
template <class... P> auto own(Output<1, P...> result) {
  constexpr bool is_lent = std::is_same_v<RumboStatus(P...), RumboStatus(RumboRun *, RumboShots **)>;
  if constexpr (std::is_pointer_v<decltype(result)> && !is_lent) {
    return Handle<std::remove_pointer_t<decltype(result)>>(result);
  } else {
    return result;
  }
}

} // namespace detail

// Calls a function with all of its arguments, and gives any status that is not an error.
template <class... P, class... A> RumboStatus call(RumboStatus (*function)(P...), A &&...arguments) {
  return detail::check(detail::invoke(function, arguments...));
}

// The result of a function, as a std::optional that is empty if there is no answer.
template <class... P, class... A> auto find(RumboStatus (*function)(P...), A &&...arguments) {
  detail::Output<1, P...> result{};
  const bool is_found = rumbo::call(function, arguments..., &result) == RUMBO_OK;
  return is_found ? std::make_optional(detail::own<P...>(result)) : std::nullopt;
}

// The result of a function. To have no answer is an error.
template <class... P, class... A> auto get(RumboStatus (*function)(P...), A &&...arguments) {
  detail::Output<1, P...> result{};
  const RumboStatus status = rumbo::call(function, arguments..., &result);
  if (status == RUMBO_NONE || status == RUMBO_PENDING) detail::fail(status, "there is no answer");
  if (status != RUMBO_OK) detail::fail(status, rumbo_message());
  return detail::own<P...>(result);
}

// Replaces the contents of `items` with a function's list. Keep it, and only its growth allocates.
template <class T, class... P, class... A>
void fill(std::vector<T> &items, RumboStatus (*function)(P...), A &&...arguments) {
  uint32_t count = 0;
  items.resize(items.capacity());
  RumboStatus status = detail::invoke(function, arguments..., items, &count);
  items.resize(count);
  if (status == RUMBO_ERROR_TOO_SMALL) status = detail::invoke(function, arguments..., items, &count);
  detail::check(status);
}

// A function's list, as a new std::vector. It takes two calls, one to measure.
template <class... P, class... A> auto list(RumboStatus (*function)(P...), A &&...arguments) {
  std::vector<detail::Output<3, P...>> items;
  rumbo::fill(items, function, arguments...);
  return items;
}

// A function's text. It is empty if there is no answer.
template <class... P, class... A> std::string text(RumboStatus (*function)(P...), A &&...arguments) {
  const std::vector<char> bytes = rumbo::list(function, arguments...);
  return bytes.empty() ? std::string() : std::string(bytes.data(), bytes.size() - 1);
}

} // namespace rumbo

#endif // RUMBO_HPP
