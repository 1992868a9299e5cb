#include "engine/lanes/kernel.hpp"

#include <vector>

namespace tilebout::lanes {

std::span<const Kernel> usable_kernels() {
  static const std::vector<Kernel> usable = [] {
    std::vector<Kernel> found;
#ifdef TILEBOUT_X86_KERNELS
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512bw")) found.push_back(avx512_kernel);
    if (__builtin_cpu_supports("avx2")) found.push_back(avx2_kernel);
    if (__builtin_cpu_supports("ssse3")) found.push_back(ssse3_kernel);
#endif
    const auto nothing = [](const auto& /*arrays*/, std::size_t first) { return first; };
    found.push_back({"portable", nothing, nothing});
    return found;
  }();
  return usable;
}

}  // namespace tilebout::lanes
