#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "engine/check.hpp"
#include "proto/text.hpp"

namespace tilebout::wire {
namespace {

// What is not a character is left out, such as the lone byte that `echo >>` adds to UTF-16.
std::string converted(std::string_view bytes, const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter{ucnv_open(encoding, &status)};
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_SKIP, nullptr, nullptr, nullptr,
                      &status);
  std::string text;
  icu::UnicodeString{bytes.data(), static_cast<int>(bytes.size()), converter.getAlias(), status}
      .toUTF8String(text);
  TILEBOUT_CHECK(status <= U_ZERO_ERROR);
  return text;
}

std::string with_line_feeds(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

}  // namespace

// A file has one encoding. ICU's statistical detector takes UTF-8 with few accents for Latin-1, and
// reading only the stray bytes as Windows-1252 turns the end of „Spaß“ into one foreign letter.
std::string plain_text(std::string_view saved, Legacy legacy) {
  UErrorCode status = U_ZERO_ERROR;
  int mark_size = 0;
  const char* marked = ucnv_detectUnicodeSignature(saved.data(), static_cast<int>(saved.size()),
                                                   &mark_size, &status);
  // ICU also knows the marks of encodings that no editor saves, and cannot convert all of those.
  const std::string_view encoding = marked == nullptr ? "" : marked;
  if (encoding.starts_with("UTF-16") || encoding.starts_with("UTF-32")) {
    return with_line_feeds(converted(saved.substr(mark_size), marked));
  }
  if (encoding == "UTF-8") saved.remove_prefix(mark_size);
  if (legacy == Legacy::kept || is_utf8(saved)) return with_line_feeds(saved);
  return with_line_feeds(converted(saved, "windows-1252"));
}

std::string folded(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
  TILEBOUT_CHECK(status <= U_ZERO_ERROR);
  std::string plain;
  folding
      ->normalize(icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())}),
                  status)
      .toUTF8String(plain);
  return plain;
}

}  // namespace tilebout::wire
