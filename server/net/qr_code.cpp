#include "server/net/qr_code.hpp"

#include <qrencode.h>

#include <memory>
#include <span>

#include "engine/check.hpp"

namespace tilebout::server::net {

v1::QrCode qr_code_of(std::string_view text) {
  constexpr int smallest_that_fits = 0;
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code{
      QRcode_encodeData(static_cast<int>(text.size()),
                        reinterpret_cast<const unsigned char*>(text.data()), smallest_that_fits,
                        QR_ECLEVEL_M),
      QRcode_free};
  TILEBOUT_CHECK(code != nullptr);
  const auto width = static_cast<std::size_t>(code->width);
  const std::span modules{code->data, width * width};
  v1::QrCode shown;
  for (std::size_t first = 0; first < modules.size(); first += width) {
    std::string& row = *shown.add_rows();
    // The other bits say what the module is for.
    for (const unsigned char module : modules.subspan(first, width))
      row += module % 2 != 0 ? '1' : '0';
  }
  return shown;
}

}  // namespace tilebout::server::net
