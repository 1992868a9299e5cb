#include "proto/url.hpp"

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/grammar/alnum_chars.hpp>
#include <boost/url/grammar/lut_chars.hpp>
#include <boost/url/parse.hpp>
#include <charconv>

namespace tilebout::wire {
namespace {

namespace urls = boost::urls;

constexpr urls::grammar::lut_chars letters_and_digits{urls::grammar::alnum_chars};

// Removes an IPv6 address, with or without brackets, if `rest` begins with one.
std::string_view take_ipv6(std::string_view& rest, BareIpv6 bare) {
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?#"));
  std::string_view host;
  if (const auto end = authority.find(']'); authority.starts_with('[') && end < authority.size()) {
    host = authority.substr(1, end - 1);
    rest.remove_prefix(end + 1);
  } else if (std::ranges::count(authority, ':') > 1) {
    host = bare == BareIpv6::has_port ? authority.substr(0, authority.rfind(':')) : authority;
    rest.remove_prefix(host.size());
  }
  return host;
}

}  // namespace

std::optional<std::uint16_t> Url::port_number() const {
  const std::string digits = port.value_or("");
  std::uint16_t number = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return read.ec == std::errc{} ? std::optional{number} : std::nullopt;
}

// People type more than RFC 3986 allows: IPv6 without brackets or with a zone, and any sign in a
// path. So all but the delimiters are escaped for Boost.URL, which gives them back as they were.
std::optional<Url> read_url(std::string_view text, BareIpv6 bare) {
  std::string escaped = "//";
  if (const std::size_t mark = text.find("://"); mark != std::string_view::npos) {
    escaped = text.substr(0, mark + 3);
    text.remove_prefix(mark + 3);
  }
  const std::string_view ipv6 = take_ipv6(text, bare);
  if (!ipv6.empty() && !text.empty() && text.find_first_of(":/?#") != 0) return std::nullopt;
  escaped += percent_encoded(ipv6);
  const std::size_t more = text.find_first_of("?#");
  escaped += urls::encode(text.substr(0, more), letters_and_digits + ":/");

  const auto parsed = urls::parse_uri_reference(escaped);
  if (!parsed || !parsed->has_authority()) return std::nullopt;
  Url url{.host = parsed->host(), .path = parsed->path(), .has_more = more < text.size()};
  // Boost 1.81 lets the rest of a port that is no number pass for a path.
  if (!url.path.empty() && !url.path.starts_with('/')) return std::nullopt;
  if (url.host.find_first_of("[]") != std::string::npos) return std::nullopt;
  if (parsed->has_scheme()) url.scheme = std::string{parsed->scheme()};
  if (parsed->has_port()) url.port = std::string{parsed->port()};
  return url;
}

std::optional<std::string> percent_decoded(std::string_view text) {
  const auto escaped = urls::make_pct_string_view(text);
  return escaped ? std::optional{escaped->decode()} : std::nullopt;
}

std::string percent_encoded(std::string_view text) {
  return urls::encode(text, letters_and_digits);
}

}  // namespace tilebout::wire
