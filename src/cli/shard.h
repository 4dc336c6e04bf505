#pragma once

#include <cstddef>
#include <string>

namespace sogtest {

/// Part `index` of `count`, from 1.
struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

/// Reads the `I/N` of `--shard`. Throws InputError.
Shard parse_shard(const std::string& text);

}  // namespace sogtest
