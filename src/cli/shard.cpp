#include "cli/shard.h"

#include <sstream>

#include <fmt/core.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest {

Shard parse_shard(const std::string& text) {
  constexpr std::size_t max_shards = 10'000;
  std::istringstream stream(text);
  Shard shard;
  char slash = 0;
  if (!(stream >> shard.index >> slash >> shard.count) || !stream.eof() || slash != '/' ||
      shard.index == 0 || shard.index > shard.count || shard.count > max_shards) {
    throw InputError(fmt::format("--shard takes I/N with I from 1 to N, and N up to {}; not {}",
                                 max_shards, quote(text)));
  }
  return shard;
}

}  // namespace sogtest
