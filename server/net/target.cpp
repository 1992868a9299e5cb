#include "server/net/target.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/pchars.hpp>

namespace tilebout::server::net {
namespace {

namespace urls = boost::urls;

// Browsers leave characters such as | and a lone % as they are, which RFC 3986 does not allow.
std::string escaped(std::string_view text) {
  constexpr auto allowed = urls::pchars + urls::grammar::lut_chars{"/?"};
  std::string strict;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool begins_an_escape = text[i] == '%' && urls::make_pct_string_view(text.substr(i, 3));
    strict += begins_an_escape ? "%" : urls::encode(text.substr(i, 1), allowed);
  }
  return strict;
}

}  // namespace

std::optional<Target> Target::parse(std::string_view text) {
  const bool is_path = text.starts_with('/');
  const std::string strict = is_path ? escaped(text) : std::string{text};
  const auto url = is_path ? urls::parse_origin_form(strict) : urls::parse_absolute_uri(strict);
  if (!url || (!is_path && !url->has_authority())) return std::nullopt;

  Target target{.path = url->encoded_path().empty() ? "/" : url->path()};
  for (const std::string& segment : url->segments()) target.segments.push_back(segment);
  if (!target.segments.empty() && target.segments.back().empty()) target.segments.pop_back();
  for (const auto& parameter : url->params()) {
    if (!parameter.value.empty()) target.query[parameter.key] = parameter.value;
  }
  return target;
}

}  // namespace tilebout::server::net
