#include "client/console/terminal.hpp"

#define NCURSES_NOMACROS
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <map>
#include <vector>

#include "client/core/failure.hpp"

namespace tilebout::console {
namespace {

constexpr int quick_frame_ms = 16;
constexpr int slow_frame_ms = 50;
constexpr int escape_delay_ms = 25;
constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
constexpr std::array crash_signals{SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL};

// All that a signal handler can reach.
std::atomic<bool> told_to_stop;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
termios usual_modes;             // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void on_stop_signal(int /*number*/) { told_to_stop = true; }

// ncurses cannot be called from here. These are plain colours, the cursor, the usual keys and the
// first screen, in the codes that every terminal of today knows.
void on_crash(int number) {
  constexpr std::string_view reset = "\033[0m\033[?25h\033[?1l\033>\033[?1049l";
  ::tcsetattr(STDIN_FILENO, TCSANOW, &usual_modes);
  [[maybe_unused]] const auto written = ::write(STDOUT_FILENO, reset.data(), reset.size());
  static_cast<void>(std::signal(number, SIG_DFL));
  static_cast<void>(std::raise(number));
}

std::optional<Key> key_of_function(wint_t code) {
  switch (code) {
    case KEY_LEFT: return Key::left;
    case KEY_RIGHT: return Key::right;
    case KEY_UP: return Key::up;
    case KEY_DOWN: return Key::down;
    case KEY_HOME: return Key::home;
    case KEY_END: return Key::end;
    case KEY_ENTER: return Key::enter;
    case KEY_BACKSPACE: return Key::backspace;
    default: break;
  }
  return std::nullopt;
}

std::optional<Key> key_of_character(wint_t code) {
  switch (code) {
    case '\n':
    case '\r': return Key::enter;
    case '\b':
    case '\x7f': return Key::backspace;
    case '\033': return Key::escape;
    default: break;
  }
  return key_of_letter(code);
}

class Terminal {
 public:
  Terminal() {
    require_terminal();
    abilities_.unicode = locale_has_unicode();
    ::tcgetattr(STDIN_FILENO, &usual_modes);
    for (const int number : stop_signals) handlers_[number] = std::signal(number, on_stop_signal);
    for (const int number : crash_signals) handlers_[number] = std::signal(number, on_crash);

    screen_ = ::newterm(nullptr, stdout, stdin);
    if (screen_ == nullptr || ::tigetstr("cup") == nullptr) {
      give_back();
      throw client::Failure{"this terminal cannot draw a board; is TERM set right?"};
    }
    ::cbreak();
    ::noecho();
    ::curs_set(0);
    ::keypad(stdscr, TRUE);
    ::nodelay(stdscr, TRUE);
    ::set_escdelay(escape_delay_ms);
    const char* no_colour = ::secure_getenv("NO_COLOR");
    if ((no_colour == nullptr || *no_colour == '\0') && ::has_colors()) {
      ::start_color();
      ::use_default_colors();
      abilities_.colours = COLORS == 256 ? 256 : 8;
    }
  }

  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal() { give_back(); }

  [[nodiscard]] Canvas blank_canvas() const { return {{COLS, LINES}, abilities_}; }

  void show(const Canvas& canvas) {
    for (int y = 0; y < canvas.height(); ++y) {
      for (int x = 0; x < canvas.width(); ++x) {
        const auto& [letter, style, marks] = canvas.at({x, y});
        if (letter == Canvas::Glyph::covered) continue;
        std::array<wchar_t, CCHARW_MAX + 1> text{static_cast<wchar_t>(letter)};
        std::copy_n(marks.begin(), std::min<std::size_t>(marks.size(), CCHARW_MAX - 1), &text[1]);
        const attr_t attributes =
            (style.bold ? A_BOLD : 0) | (style.dim ? A_DIM : 0) | (style.reverse ? A_REVERSE : 0);
        cchar_t glyph;
        ::setcchar(&glyph, text.data(), attributes, pair_for(style), nullptr);
        ::mvadd_wchnstr(y, x, &glyph, 1);
      }
    }
    ::refresh();
  }

  // Returns early for a key, a signal, a new size, or input on `other`.
  static std::vector<Key> wait(int milliseconds, int other) {
    std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN}, {other, POLLIN}}};
    ::poll(watched.data(), watched.size(), milliseconds);
    if (told_to_stop || (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0) {
      return {Key::interrupt};
    }
    std::vector<Key> keys;
    wint_t code = 0;
    for (int kind = ::get_wch(&code); kind != ERR; kind = ::get_wch(&code)) {
      const auto pressed = kind == KEY_CODE_YES ? key_of_function(code) : key_of_character(code);
      // An escape with more behind it is Alt, or a key that ncurses does not know.
      if (pressed == Key::escape && ::getch() != ERR) {
        ::flushinp();
      } else if (pressed) {
        keys.push_back(*pressed);
      }
    }
    return keys;
  }

 private:
  [[nodiscard]] std::int16_t pair_for(const Style& style) const {
    if (abilities_.colours == 0 || (style.ink == Colour{} && style.paper == Colour{})) return 0;
    const auto shade = abilities_.colours == 256 ? &Colour::of_256 : &Colour::of_8;
    return static_cast<std::int16_t>(
        std::max(::alloc_pair(style.ink.*shade, style.paper.*shade), 0));
  }

  void give_back() {
    if (screen_ != nullptr) {
      ::flushinp();  // Or keys from the last second of a match would land in the shell.
      ::endwin();
      ::delscreen(screen_);
    }
    for (const auto& [number, handler] : handlers_) static_cast<void>(std::signal(number, handler));
  }

  SCREEN* screen_ = nullptr;
  Abilities abilities_;
  std::map<int, void (*)(int)> handlers_;
};

}  // namespace

void require_terminal() {
  if (::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0) {
    throw client::Failure{"this command needs a terminal; `tilebout bot` plays without one"};
  }
}

std::optional<int> columns_of_output() {
  winsize size{};
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-vararg)
  if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

bool locale_has_unicode() {
  static_cast<void>(std::setlocale(LC_CTYPE, ""));
  return std::string_view{::nl_langinfo(CODESET)} == "UTF-8";
}

void run(Screen& screen) {
  using Clock = std::chrono::steady_clock;
  Terminal terminal;
  while (!screen.finished()) {
    const Instant now = Clock::now();
    screen.update(now);
    Canvas canvas = terminal.blank_canvas();
    screen.draw(canvas, now);
    terminal.show(canvas);
    if (screen.take_bell()) ::beep();
    const int pause = screen.animating(now) ? quick_frame_ms : slow_frame_ms;
    for (const Key pressed : Terminal::wait(pause, screen.descriptor())) {
      if (!screen.finished()) screen.press(pressed, Clock::now());
    }
  }
}

}  // namespace tilebout::console
