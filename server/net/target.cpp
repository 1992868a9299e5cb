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
  std::string percents_escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    percents_escaped += text[i];
    if (text[i] == '%' && !urls::make_pct_string_view(text.substr(i, 3))) percents_escaped += "25";
  }
  return urls::encode(percents_escaped, urls::pchars + urls::grammar::lut_chars{"/?%"});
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
