#include "support/large_vector.h"

#include <sys/mman.h>

namespace sogtest {

void prefer_huge_pages(void* block, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  if (std::align(huge_page, huge_page, block, bytes) != nullptr) {
    madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
}

}  // namespace sogtest
